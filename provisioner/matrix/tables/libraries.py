"""Tells where a library comes from, which packages are not read, and which toolkit made a binary."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from provisioner.matrix.loader import Matrix, Table
from provisioner.model.builds import Framework
from provisioner.model.conda_spec import CondaSpec
from provisioner.model.evidence import Evidence
from provisioner.model.lock import Manager
from provisioner.model.reading import RENAMED, Part
from provisioner.model.request import Spec
from provisioner.model.versions import Capability, Dotted
from provisioner.storage.records import Spaced

Kind = Literal["system", "driver", "foreign"]


class Given(Struct, frozen=True, kw_only=True):
    kind: Kind
    files: Spaced[str]
    evidence: Evidence


class FrameworkLibraries(Struct, frozen=True, kw_only=True):
    framework: Framework
    files: Spaced[str]
    gpu: Spaced[str] = ()
    evidence: Evidence


class Provider(Struct, frozen=True, kw_only=True):
    files: Spaced[str]
    cuda: Dotted | None = None
    wheel: str | None = None
    conda: Spaced[str] = ()
    seldom: bool = False
    apart: bool = False
    evidence: Evidence

    def is_among(self, wheels: Mapping[str, str], conda: Mapping[str, str]) -> bool:
        """Tell whether one of these packages, each a name with its version, is this provider."""
        specs: list[tuple[Spec | CondaSpec, Mapping[str, str]]] = [
            (CondaSpec.parse(each), conda) for each in self.conda
        ]
        specs += [(Spec.parse(self.wheel), wheels)] if self.wheel else []
        return any(
            spec.name in present and (not spec.versions or spec.versions.contains(present[spec.name], True))
            for spec, present in specs
        )


class DesktopLibrary(Struct, frozen=True, kw_only=True):
    files: Spaced[str]
    conda: str
    debian: str
    evidence: Evidence


class Unread(Struct, frozen=True, kw_only=True):
    manager: Manager
    names: Spaced[str]
    unless_alone: bool = False
    evidence: Evidence


class Numbered(Struct, frozen=True, kw_only=True):
    names: Spaced[str]
    evidence: Evidence


class Extra(Struct, frozen=True, kw_only=True):
    package: str
    files: Spaced[str]
    evidence: Evidence


class Unseen(Struct, frozen=True, kw_only=True):
    package: str
    files: Spaced[str]
    opens: Spaced[str]
    evidence: Evidence


class Toolchains(Struct, frozen=True, kw_only=True):
    ptx_isa: Mapping[Dotted, Dotted]
    cubin: Mapping[Dotted, Dotted]
    below: Capability
    evidence: Evidence


_KEYS = (
    "given",
    "frameworks",
    "providers",
    "desktop",
    "unread",
    "numbered",
    "extras",
    "unseen",
    "toolchains",
)


def _table(key: str, row: type, *identity: str) -> Table[Any]:
    return Table(
        "libraries.yaml",
        {key: row},
        lambda each: tuple(getattr(each, name) for name in identity),
        beside=_KEYS,
    )


GIVEN: Table[Given] = _table("given", Given, "files")
FRAMEWORK_LIBRARIES: Table[FrameworkLibraries] = _table("frameworks", FrameworkLibraries, "framework")
PROVIDERS: Table[Provider] = _table("providers", Provider, "files", "cuda")
DESKTOP: Table[DesktopLibrary] = _table("desktop", DesktopLibrary, "files")
UNREAD: Table[Unread] = _table("unread", Unread, "manager", "names")
NUMBERED: Table[Numbered] = _table("numbered", Numbered, "names")
EXTRAS: Table[Extra] = _table("extras", Extra, "package")
UNSEEN: Table[Unseen] = _table("unseen", Unseen, "package")
TOOLCHAINS: Table[Toolchains] = _table("toolchains", Toolchains)


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) if "*" in pattern else name == pattern for pattern in patterns)


@lru_cache(maxsize=1024)
def kind_of(matrix: Matrix, library: str) -> Kind | None:
    return next((row.kind for row in matrix.rows(GIVEN) if matches(library, row.files)), None)


@lru_cache(maxsize=1024)
def framework_owning(matrix: Matrix, library: str) -> tuple[Framework, bool] | None:
    """Return the framework that a library is part of, and whether only its GPU builds have it."""
    for row in matrix.rows(FRAMEWORK_LIBRARIES):
        if matches(library, (*row.files, *row.gpu)):
            return row.framework, matches(library, row.gpu)
    return None


@lru_cache(maxsize=1024)
def providers_of(matrix: Matrix, library: str) -> tuple[Provider, ...]:
    rows = () if RENAMED.search(library) else matrix.rows(PROVIDERS)
    return tuple(row for row in rows if matches(library, row.files))


def desktop_library(matrix: Matrix, library: str) -> DesktopLibrary | None:
    return next((row for row in matrix.rows(DESKTOP) if library in row.files), None)


def is_unread(matrix: Matrix, manager: Manager, name: str) -> bool:
    return any(row.manager == manager and matches(name, row.names) for row in matrix.rows(UNREAD))


def is_read_alone(matrix: Matrix, name: str) -> bool:
    return any(row.unless_alone and matches(name, row.names) for row in matrix.rows(UNREAD))


def is_numbered_after_cuda(matrix: Matrix, name: str) -> bool:
    return any(name in row.names for row in matrix.rows(NUMBERED))


def is_extra(matrix: Matrix, package: str, part: Part) -> bool:
    return any(row.package == package and matches(part.file, row.files) for row in matrix.rows(EXTRAS))


def with_unseen(matrix: Matrix, package: str, part: Part) -> Part:
    rows = (row for row in matrix.rows(UNSEEN) if row.package == package and matches(part.file, row.files))
    return replace(part, opens=(*part.opens, *(name for row in rows for name in row.opens)))


def cuda_of(matrix: Matrix, part: Part) -> Dotted | None:
    """Return the oldest CUDA that a part can have been built with, or None if it shows no sign of CUDA."""
    (signs,) = matrix.rows(TOOLCHAINS)
    has_old_code = bool(part.sass) and part.sass[0].capability < signs.below
    found = [cuda for isa, cuda in signs.ptx_isa.items() if part.ptx_isa and isa <= part.ptx_isa]
    found += [
        cuda for form, cuda in signs.cubin.items() if has_old_code and part.cubin and form <= part.cubin
    ]
    for library in part.links:
        majors = {row.cuda for row in providers_of(matrix, library) if row.cuda}
        found += [Dotted.parse(f"{min(majors)}.0")] if majors else []
    return max(found, default=None)
