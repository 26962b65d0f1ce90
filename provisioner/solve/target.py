"""The Python and platform that a lock is for, and the files that they can install."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from packaging import tags
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version

from provisioner.model.lock import LockedPackage
from provisioner.model.versions import Dotted
from provisioner.registry.index import IndexFile

MACOS_VERSION = (14, 0)
# Where a package has several wheels, one that runs on this glibc is taken, so that the lock travels.
_PORTABLE_GLIBC = 28
_UV_GLIBCS = (17, 28, *range(31, 41))
_OLD_MANYLINUX = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class Target:
    python: Dotted  # major.minor, and the patch if the user named one
    platform: str  # conda's name
    glibc: Dotted | None
    is_portable: bool = True  # False ranks wheels as pip and uv do: the newest glibc first

    @property
    def arch(self) -> str:
        return "x86_64" if self.platform.endswith("-64") else "aarch64"

    @property
    def os(self) -> str:
        return {"win": "windows", "osx": "macos"}.get(self._system, self._system)

    @property
    def uv_flags(self) -> list[str]:
        # uv reads a bare 3.9 as 3.9.0, whereas conda will bring the newest patch.
        python = self.python.text if len(self.python.parts) > 2 else f"{self.python}.99"
        glibc = max((minor for minor in _UV_GLIBCS if minor <= self._glibc_minor), default=_UV_GLIBCS[0])
        system = {"linux": f"manylinux_2_{glibc}", "win": "pc-windows-msvc", "osx": "apple-darwin"}[
            self._system
        ]
        return [f"--python-version={python}", f"--python-platform={self.arch}-{system}"]

    def best_wheel(self, filenames: Iterable[str]) -> str | None:
        ranked = [
            (self._ranks[tag], -_build_number(filename), filename)
            for filename in filenames
            for tag in _tags_of(filename)
            if tag in self._ranks
        ]
        return min(ranked)[-1] if ranked else None

    def suits_another_python(self, filename: str) -> bool:
        """Tell whether a wheel is for this system and architecture, whatever its Python and glibc."""
        linux = re.compile(rf"manylinux_2_[0-9]+_{self.arch}") if self._system == "linux" else None
        platforms = (tag.platform for tag in _tags_of(filename))
        return any(
            name in ("any", *self._platforms) or (linux and linux.fullmatch(name)) for name in platforms
        )

    @property
    def _system(self) -> str:
        return self.platform.partition("-")[0]

    @property
    def _glibc_minor(self) -> int:
        return self.glibc.parts[1] if self.glibc and len(self.glibc.parts) > 1 else _PORTABLE_GLIBC

    @cached_property
    def _platforms(self) -> list[str]:
        if self._system == "win":
            return ["win_amd64" if self.arch == "x86_64" else "win_arm64"]
        if self._system == "osx":
            return list(tags.mac_platforms(MACOS_VERSION, self.arch.replace("aarch64", "arm64")))
        best = _PORTABLE_GLIBC if self.is_portable else self._glibc_minor
        minors = sorted(
            range(5, self._glibc_minor + 1),
            key=lambda minor: (self.is_portable and minor > _PORTABLE_GLIBC, abs(minor - best)),
        )
        names = [
            name for minor in minors for name in (f"manylinux_2_{minor}", _OLD_MANYLINUX.get(minor)) if name
        ]
        return [f"{name}_{self.arch}" for name in (*names, "linux")]

    @cached_property
    def _ranks(self) -> dict[tags.Tag, int]:
        version = self.python.parts[:2]
        interpreter = f"cp{version[0]}{version[1]}"
        wide = "u" if version < (3, 3) and self._system == "linux" else ""
        abi = f"{interpreter}m{wide}" if version < (3, 8) else interpreter
        ordered = [
            *tags.cpython_tags(version, [abi], self._platforms),
            *tags.compatible_tags(version, interpreter, self._platforms),
        ]
        return {tag: rank for rank, tag in reversed(list(enumerate(ordered)))}


def glibc_needed(packages: Iterable[LockedPackage]) -> Dotted | None:
    return max(filter(None, map(_glibc_of, packages)), default=None)


def _glibc_of(package: LockedPackage) -> Dotted | None:
    if package.manager == "conda":
        floor = re.search(r">=([0-9]+\.[0-9]+)", package.dependencies.get("__glibc", ""))
        return Dotted.parse(floor[1]) if floor else None
    return glibc_of_wheel(package.filename)


def glibc_of_wheel(filename: str) -> Dotted | None:
    minors = [int(minor) for minor in re.findall(r"manylinux_2_([0-9]+)_", filename)]
    minors += [minor for minor, name in _OLD_MANYLINUX.items() if f"{name}_" in filename]
    return Dotted.parse(f"2.{min(minors)}") if minors else None


def _build_number(filename: str) -> int:
    """Return the number of a wheel that was built again under the same version, which installers prefer."""
    found = re.fullmatch(r"[^-]+-[^-]+-([0-9]+)[^-]*(-[^-]+){3}", filename)
    return int(found[1]) if found else -1


def _tags_of(filename: str) -> frozenset[tags.Tag]:
    parts = filename.removesuffix(".whl").split("-")
    # Old indexes accepted wheels with tags such as `py36+`, which no installer takes.
    with suppress(ValueError):
        if filename.endswith(".whl") and len(parts) >= 5:
            return tags.parse_tag("-".join(parts[-3:]))
    return frozenset()


def usable_files(files: Iterable[IndexFile], target: Target) -> list[IndexFile]:
    """Return one file for each release that has any: the target's best wheel, else the source."""
    releases: dict[Version, dict[str, IndexFile]] = {}
    for file in files:
        if _accepts(file.requires_python, target):
            releases.setdefault(file.version, {})[file.filename] = file
    usable = []
    for release in releases.values():
        sources = (name for name, file in release.items() if not file.is_wheel)
        if best := target.best_wheel(release) or min(sources, default=None):
            usable.append(release[best])
    return usable


def _accepts(requires_python: str | None, target: Target) -> bool:
    try:
        # conda brings the last patch release.
        return SpecifierSet(requires_python or "").contains(f"{target.python.first(2)}.99")
    except InvalidSpecifier:
        return True  # as pip does
