"""Reads the wheels of a package on PyPI, and writes its rows of `matrices/readings/`."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from provisioner.lock.platforms import system_of
from provisioner.matrix import cells
from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.libraries import cuda_of, desktop_library, kind_of, providers_of
from provisioner.matrix.tables.readings import PLAIN, plain_packages, readings_table
from provisioner.matrix.tables.symbols import minors_defining, minors_read
from provisioner.model.index import PYPI
from provisioner.model.lock import LockedPackage
from provisioner.model.reading import Part, Reading
from provisioner.progress import Progress
from provisioner.registry.index import IndexFile, PackageIndex
from provisioner.resolve.rules.binaries.torch_symbols import abi_of, is_stable
from provisioner.solve.binaries.readings import Readings
from provisioner.solve.new_releases import Catalogue
from provisioner.storage.atomic import write_atomically

_WRITTEN_BY = "`provision matrix refresh` writes this file."
_Rows = dict[tuple[str, Version | None], Reading]


def lacking_releases(
    matrix: Matrix, index: PackageIndex, name: str, wanted: SpecifierSet, platform: str
) -> dict[Version, IndexFile]:
    """Return a wheel of each release to read: those asked for, or else those after the last that was read."""
    known = {row.version for row in matrix.rows(readings_table(name)) if row.platform == platform}
    releases = Catalogue(index, *system_of(platform)).releases(name)
    versions = sorted(wanted.filter(releases))
    if not wanted:
        last = max(filter(None, known), default=None)
        is_settled = None in known or name in plain_packages(matrix)
        versions = (
            [version for version in versions if version > last] if last else versions[-1:] * (not is_settled)
        )
    return {version: max(releases[version], key=_preference) for version in versions if version not in known}


def _preference(file: IndexFile) -> tuple[bool, bool, str]:
    """Prefer a wheel with binaries, for a usual Python."""
    return not file.filename.endswith("-any.whl"), "-cp312-cp312-" in file.filename, file.filename


def read_release(
    matrix: Matrix, index: PackageIndex, name: str, file: IndexFile, platform: str, progress: Progress
) -> Reading:
    package = LockedPackage(
        name=name, version=str(file.version), manager="pip", url=file.url, sha256=file.sha256, index=PYPI
    )
    readings = Readings(index, None, matrix, platform, progress, keeps_wheels=False)
    return _telling(readings.measured(package), matrix, platform)


def add_readings(matrix: Matrix, name: str, new: Mapping[tuple[str, Version], Reading], folder: Path) -> Path:
    """Write a package's rows. One that has never needed a GPU or torch gets one row for all its releases."""
    rows: _Rows = {(row.platform, row.version): row.reading for row in matrix.rows(readings_table(name))}
    varies = any(version for _, version in rows) or any(_varies(each, matrix) for each in new.values())
    if not (varies or rows or any(each.parts for each in new.values())):
        modules = {
            *plain_packages(matrix).get(name, "").split(),
            *(m for r in new.values() for m in r.modules),
        }
        return write_plain({**plain_packages(matrix), name: cells.spaced(sorted(modules))}, folder)
    rows |= {
        (platform, version if varies else None): each for (platform, version), each in sorted(new.items())
    }
    header = f"# What the wheels of {name} hold and need. {_WRITTEN_BY}\nreadings:\n"
    write_atomically(folder / readings_table(name).file, header + "".join(_lines(rows)))
    return folder / readings_table(name).file


def write_plain(modules: Mapping[str, str], folder: Path) -> Path:
    lines = [
        f"# Packages that need no GPU and no library from outside, with their modules. {_WRITTEN_BY}",
        "plain:",
        "  - evidence: measured, a recent wheel of each on PyPI; that the others are alike is inferred",
        "    modules:",
        *(f"      {name}: {_cell(modules[name])}" for name in sorted(modules)),
    ]
    write_atomically(folder / PLAIN.file, "\n".join(lines) + "\n")
    return folder / PLAIN.file


def _varies(reading: Reading, matrix: Matrix) -> bool:
    return any(part.has_kernels or part.torch or cuda_of(matrix, part) for part in reading.parts)


def _telling(reading: Reading, matrix: Matrix, platform: str) -> Reading:
    """Return as much of a reading as any rule can use."""
    is_linux = platform.startswith("linux")
    parts = (
        replace(
            part,
            links=tuple(name for name in part.links if is_linux and kind_of(matrix, name) != "system"),
            opens=tuple(name for name in part.opens if providers_of(matrix, name)),
            torch=_deciding(part.torch, matrix),
        )
        for part in reading.parts
    )
    kept = tuple(part for part in parts if part.has_kernels or part.links or part.torch or part.glibc)
    if not _varies(replace(reading, parts=kept), matrix):
        # This stands for every release, so what one takes from its own dependencies is left out.
        known = (
            replace(part, glibc=None, links=_known(part.links, matrix)) for part in kept if part.share >= 10
        )
        kept = tuple(part for part in known if part.links)
    return replace(reading, parts=kept, libraries=())


def _known(libraries: Iterable[str], matrix: Matrix) -> tuple[str, ...]:
    return tuple(name for name in libraries if providers_of(matrix, name) or desktop_library(matrix, name))


def _deciding(symbols: Collection[str], matrix: Matrix) -> tuple[str, ...]:
    """Return a few symbols that rule out the same releases of torch as all of them, and show the same ABI."""
    by_length = sorted(symbols, key=lambda symbol: (len(symbol), symbol))
    homes = {symbol: minors for symbol in by_length if (minors := minors_defining(matrix, symbol))}
    kept = [next((symbol for symbol in by_length if abi_of(symbol) is not None), None)]
    kept.append(next((symbol for symbol in homes if not is_stable(symbol)), None))
    # Those without a C++ string go first, since only they can judge a build that has the other ABI.
    for candidates in ([each for each in homes if abi_of(each) is None], list(homes)):
        while candidates:
            left = minors_read(matrix).intersection(*(homes[each] for each in kept if each in candidates))
            best = min(candidates, key=lambda symbol: len(left & homes[symbol]))
            if left <= homes[best]:
                break
            kept.append(best)
    return tuple(dict.fromkeys(filter(None, kept))) or tuple(by_length[:1])


def _lines(rows: _Rows) -> Iterator[str]:
    for platform in sorted({platform for platform, _ in rows}):
        own = {version: reading for (where, version), reading in rows.items() if where == platform}
        others = "" if any(own) else "; that the other releases are alike is inferred"
        yield f"  - platform: {platform}\n    evidence: measured, a wheel on PyPI{others}\n    rows:\n"
        for version in sorted(own, key=lambda each: each or Version("0"), reverse=True):
            reading = own[version]
            stated = {"version": version, "uploaded": reading.uploaded, "modules": reading.modules}
            entries = [f"{key}: {_cell(value)}" for key, value in stated.items() if value]
            entries += ["parts:", *(f"  - {_flow(part)}" for part in reading.parts)] if reading.parts else []
            yield "      - " + "\n        ".join(entries or ["{}"]) + "\n"


def _flow(part: Part) -> str:
    values = {field.name: getattr(part, field.name) for field in fields(part)}
    return "{" + ", ".join(f"{k}: {_cell(v)}" for k, v in values.items() if v or k == "share") + "}"


def _cell(value: object) -> str:
    text = cells.spaced(value) if isinstance(value, tuple) else str(value)
    return text if re.fullmatch(r"[0-9]+|[A-Za-z_][\w./+ -]*", text) else json.dumps(text)
