"""Packages that are released in step with a framework: torchvision, torchaudio, xformers and Keras 2."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from provisioner.matrix import cells
from provisioner.matrix.builds import FRAMEWORKS, Framework
from provisioner.matrix.evidence import Evidence
from provisioner.matrix.tables import Matrix, Table
from provisioner.storage.fields import Fields, one_of
from provisioner.versions import Dotted, KernelTarget

_COLUMNS = (
    "package",
    "framework",
    "version",
    "for",
    "accepts",
    "cuda",
    "sass",
    "ptx",
    "last_python",
    "conda_forge",
    "evidence",
)


@dataclass(frozen=True, kw_only=True)
class Companion:
    package: str
    version: Version
    framework: Framework
    made_for: SpecifierSet  # the releases that it is chosen for
    accepts: SpecifierSet  # the releases that it works with
    cuda: Dotted | None  # of its Linux wheel on PyPI
    sass: tuple[KernelTarget, ...]  # empty when it follows the framework's
    ptx: tuple[KernelTarget, ...]
    last_python: Dotted | None  # of its wheels, where the framework has a newer one
    on_conda_forge: SpecifierSet | None  # no release outside this range is there
    evidence: Evidence


def companions_of(matrix: Matrix, package: str) -> tuple[Companion, ...]:
    """Every release of `package`, newest first; none if it is no companion."""
    rows = (row for row in matrix.rows(COMPANIONS) if row.package == package)
    return tuple(sorted(rows, key=lambda row: row.version, reverse=True))


def companion_of(matrix: Matrix, package: str, release: Version, cuda: Dotted | None) -> Version | None:
    """The version of `package` that goes with a framework's `release`, built for `cuda` if there is one."""
    paired = [row for row in companions_of(matrix, package) if release in row.made_for]
    same_cuda = [row for row in paired if cuda and row.cuda == cuda]
    return next((row.version for row in same_cuda or paired), None)


def releases_accepted_by(matrix: Matrix, package: str, version: Version) -> SpecifierSet | None:
    """The reverse: the framework's releases that this version of `package` works with."""
    public = Version(version.public)
    return next((row.accepts for row in companions_of(matrix, package) if row.version == public), None)


def _parse(document: Fields) -> Iterator[Companion]:
    for row in cells.block_rows(document.allow("companions"), "companions", _COLUMNS):
        at = row.holding
        made_for = at("for").required("for", cells.specifier)
        yield Companion(
            package=at("package").required("package", str),
            version=at("version").required("version", cells.version),
            framework=at("framework").required("framework", one_of(FRAMEWORKS)),
            made_for=made_for,
            accepts=at("accepts").optional("accepts", cells.specifier) or made_for,
            cuda=at("cuda").optional("cuda", cells.dotted),
            sass=at("sass").optional("sass", cells.kernel_targets) or (),
            ptx=at("ptx").optional("ptx", cells.kernel_targets) or (),
            last_python=at("last_python").optional("last_python", cells.dotted),
            on_conda_forge=at("conda_forge").optional("conda_forge", cells.specifier),
            evidence=at("evidence").required("evidence", cells.evidence),
        )


COMPANIONS = Table("companions.yaml", _parse, lambda row: f"{row.package} {row.version}")
