"""Holds the readings of well-known packages, so that a lock need not fetch their wheels."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct, structs
from packaging.version import Version

from provisioner.matrix import cells
from provisioner.matrix.loader import Matrix, Table
from provisioner.matrix.tables.libraries import is_extra
from provisioner.model.evidence import Evidence
from provisioner.model.reading import Part, Reading
from provisioner.model.versions import Dotted
from provisioner.storage.records import Spaced

FOLDER = "readings"


class PartRow(Struct, frozen=True, kw_only=True):
    file: str
    share: int
    sass: cells.Targets = ()
    ptx: cells.Targets = ()
    cubin: Dotted | None = None
    ptx_isa: Dotted | None = None
    few_kernels: bool = False
    makes_ptx: bool = False
    own_driver: bool = False
    glibc: Dotted | None = None
    links: Spaced[str] = ()
    opens: Spaced[str] = ()
    torch: Spaced[str] = ()


class ReadingRow(Struct, frozen=True, kw_only=True):
    platform: str  # conda's name
    version: cells.PublicVersion | None = None  # without one, the row stands for every release
    uploaded: cells.Day | None = None
    modules: Spaced[str] = ()
    libraries: Spaced[str] = ()
    parts: tuple[PartRow, ...] = ()
    evidence: Evidence

    @property
    def reading(self) -> Reading:
        parts = tuple(Part(**structs.asdict(part)) for part in self.parts)
        return Reading(parts=parts, modules=self.modules, libraries=self.libraries, uploaded=self.uploaded)


class PlainPackages(Struct, frozen=True, kw_only=True):
    """These need no GPU and no library from outside. Their modules show what they may overwrite."""

    modules: Mapping[str, str]
    evidence: Evidence

    def one_by_one(self) -> Iterator[tuple[str, str]]:
        return iter(self.modules.items())


PLAIN = Table[tuple[str, str]](
    "plain_packages.yaml", {"plain": PlainPackages}, lambda row: row[0], PlainPackages.one_by_one
)


@lru_cache(maxsize=1024)
def readings_table(package: str) -> Table[ReadingRow]:
    file = f"{FOLDER}/{package}.yaml"
    return Table(file, {"readings": ReadingRow}, lambda row: (row.platform, row.version), may_lack=True)


@lru_cache(maxsize=4)
def plain_packages(matrix: Matrix) -> Mapping[str, str]:
    return dict(matrix.rows(PLAIN))


def readings_of(matrix: Matrix, package: str, platform: str) -> dict[Version, Reading]:
    """Return the releases of a package on PyPI that have been read for a platform."""
    rows = matrix.rows(readings_table(package))
    return {row.version: row.reading for row in rows if row.version and row.platform == platform}


def known_reading(matrix: Matrix, package: str, version: Version, platform: str) -> Reading | None:
    if (modules := plain_packages(matrix).get(package)) is not None:
        return Reading(modules=tuple(modules.split()))
    rows = matrix.rows(readings_table(package))
    own = (row for row in rows if row.platform == platform and row.version in (version, None))
    # A package that has never needed a GPU is taken to be alike on the platforms that were not read.
    return next((row.reading for row in (*own, *(row for row in rows if not row.version))), None)


def has_gpu_releases(matrix: Matrix, package: str) -> bool:
    parts = (part for row in matrix.rows(readings_table(package)) for part in row.reading.parts)
    return any(part.has_kernels and not is_extra(matrix, package, part) for part in parts)
