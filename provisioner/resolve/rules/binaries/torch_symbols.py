"""Judges whether a build of torch can load a binary, by the symbols that the binary takes from it."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from packaging.version import Version

from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.builds import releases_of
from provisioner.matrix.tables.symbols import has_cxx11_abi, minors_defining, minors_read
from provisioner.model.builds import ChosenBuild
from provisioner.model.versions import Dotted
from provisioner.model.wording import SOURCE_NAMES

_OLD_STRING = re.compile(r"(RK|[ERO])Ss(?![a-z]{3})|Ss$")
_STABLE = ("aoti_torch_", "torch_")
# Publishers build against a release candidate, and may upload a few days before torch does.
_AHEAD_OF_TORCH = timedelta(days=7)


def is_stable(symbol: str) -> bool:
    return symbol.startswith(_STABLE)


def abi_of(symbol: str) -> bool | None:
    """Tell whether a symbol has the C++11 ABI's string, the older one, or (None) no string."""
    return True if "cxx11" in symbol else False if _OLD_STRING.search(symbol) else None


def minor_of(version: str) -> Dotted:
    return Dotted.parse("{0.major}.{0.minor}".format(Version(version)))


def fitting_minors(symbols: Collection[str], matrix: Matrix) -> frozenset[Dotted]:
    """Return the minor releases on PyPI that define all the symbols."""
    return minors_read(matrix).intersection(
        *filter(None, (minors_defining(matrix, each) for each in symbols))
    )


def misfit(symbols: Collection[str], torch: ChosenBuild, arch: str, matrix: Matrix) -> str | None:
    """Return why this torch cannot load a binary that takes these symbols, or None if it can."""
    read, minor = minors_read(matrix), minor_of(torch.version)
    if not read or minor < min(read):
        return None
    abi, wanted = has_cxx11_abi(matrix, torch, arch), {abi_of(symbol) for symbol in symbols} - {None}
    if abi is not None and wanted == {not abi}:
        source = SOURCE_NAMES[torch.source]
        return f"it is built {'without' if abi else 'with'} the C++11 ABI, unlike that build from {source}"
    if abi != has_cxx11_abi(matrix, replace(torch, source="pypi"), "x86_64"):
        symbols = [
            symbol for symbol in symbols if abi_of(symbol) is None
        ]  # the table spells the others otherwise
    fitting = fitting_minors(symbols, matrix)
    if min(minor, max(read)) in fitting:
        return None
    if not fitting:
        return "it needs symbols that no one release of torch has, as a build for a nightly does"
    first, last = min(fitting), max(fitting)
    span = first if first == last else f"{first} or later" if last == max(read) else f"{first} to {last}"
    return f"it needs symbols of torch {span}"


def built_for(symbols: Collection[str], uploaded: date | None, matrix: Matrix) -> list[Dotted]:
    """Return the minors that a binary was probably built for: the newest that fitted when it was published.

    Other minors may define its symbols too, and still lay their objects out otherwise. There are none for a
    binary with the stable ABI.
    """
    if not uploaded or all(is_stable(each) or not minors_defining(matrix, each) for each in symbols):
        return []
    fitting, releases = fitting_minors(symbols, matrix), releases_of(matrix, "torch")
    found: set[Dotted] = set()
    for day in (uploaded, uploaded + _AHEAD_OF_TORCH):
        minors = (minor_of(str(row.version)) for row in releases if row.released <= day)
        found.update(islice(filter(fitting.__contains__, minors), 1))
    return sorted(found)
