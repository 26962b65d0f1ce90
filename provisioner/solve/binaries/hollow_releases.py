"""Notices a release that lacks what the later ones hold: any binary at all, or the GPU code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from provisioner.matrix.tables.libraries import cuda_of
from provisioner.matrix.tables.readings import has_gpu_releases
from provisioner.model.findings import Finding
from provisioner.model.lock import LockedPackage
from provisioner.model.request import Request
from provisioner.registry.index import IndexFile, PackageIndex
from provisioner.solve.binaries.course import Course
from provisioner.solve.binaries.verdict import Verdict

_EMPTY = 10_000  # bytes: metadata and a licence
_BUILT = 1_000_000
_MANY_TIMES = 10


def above_placeholders(
    packages: Sequence[LockedPackage], request: Request, index: PackageIndex
) -> Iterator[str]:
    """Yield a floor for each named package that is all but empty, while its later releases hold binaries.

    Such a release installs anywhere, so a solver falls back on it when the real ones need a newer system.
    """
    for package in packages:
        files = _allowed_files(package, request, index)
        own = (file for file in files if file.version == Version(package.version))
        sizes = [file.size or _BUILT for file in own] or [package.size or _BUILT]
        built = [file.version for file in _built_after(package, files) if (file.size or 0) > _BUILT]
        if built and max(sizes) < _EMPTY:
            yield f"{package.name}>={min(built).public}"


def without_gpu_code(verdict: Verdict, course: Course) -> Iterator[Finding]:
    """Warn of a release without kernels that was taken in place of one that has, or may well have."""
    source = verdict.source
    for package, reading in verdict.readings.items() if verdict.targets.gpus else ():
        if reading.has_kernels or has_gpu_releases(source.matrix, package.name):  # the verdict tells of these
            continue
        uses_cuda = any(cuda_of(source.matrix, part) for part in reading.parts)
        left = (step for step in course.steps if step.kind == "older" and step.reading.has_kernels)
        others = [f"unlike {step.package.version}" for step in left if step.package.name == package.name]
        others += [
            f"and is a fraction of the size of {file.version}, which may have"
            for file in _built_after(package, _allowed_files(package, course.request, source.index))
            if package.size and not uses_cuda and (file.size or 0) > _MANY_TIMES * max(package.size, _BUILT)
        ]
        if others:
            message = f"{package.name} {package.version} has no kernels, {others[0]}"
            yield Finding(
                "cpu-build", "warning", message, "ask for the later release to see what keeps it out"
            )


def _allowed_files(package: LockedPackage, request: Request, index: PackageIndex) -> Sequence[IndexFile]:
    """Return the files that the request allows of a package that it names, newest first."""
    is_named = any(spec.name == package.name for spec in request.packages)
    if not is_named or package.name in request.allow or not package.index or package.manager != "pip":
        return ()
    own = (spec for spec in (*request.packages, *request.constraints) if spec.name == package.name)
    wanted = SpecifierSet(",".join(str(spec.versions) for spec in own))
    return sorted(
        index.matching(package.name, wanted, request.as_of), key=lambda file: file.version, reverse=True
    )


def _built_after(package: LockedPackage, files: Sequence[IndexFile]) -> Iterator[IndexFile]:
    wheels = (file for file in files if file.is_wheel and not file.filename.endswith("-any.whl"))
    return (file for file in wheels if file.version > Version(package.version))
