"""Judges the builds that conda's solver chose by itself: a framework, or the CPU build of a GPU package."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from provisioner.lock.frameworks import identified
from provisioner.matrix.tables.libraries import framework_owning, is_unread
from provisioner.model.builds import ChosenBuild
from provisioner.model.conda_spec import build_in, conda_name
from provisioner.model.findings import Finding, errors_in
from provisioner.model.host import Host
from provisioner.model.request import Request
from provisioner.model.wording import listed, named
from provisioner.resolve.installed import judge
from provisioner.solve.binaries.verdict import CUDA_IN_CONDA, Verdict

_FOR_GPU = ("arch-", "driver-", "no-kernel-")  # a build that the tables lack is not refused here


def conda_build_findings(verdict: Verdict, request: Request, hosts: Sequence[Host]) -> Iterator[Finding]:
    conda = [package for package in verdict.packages if package.manager == "conda"]
    if not (verdict.targets.gpus and request.conda):
        return
    chosen = {build.framework for build in verdict.builds}
    for build in identified(conda, hosts[0], verdict.source.matrix):
        for finding in () if build.framework in chosen else _of_framework(build, verdict, hosts):
            hint = f"add {build.framework} to `packages`, so that a build is chosen for the GPU"
            severity = "warning" if build.framework in request.allow else finding.severity
            yield replace(finding, severity=severity, hint=hint)
    yield from _for_the_cpu(verdict, request)


def _of_framework(build: ChosenBuild, verdict: Verdict, hosts: Sequence[Host]) -> Iterator[Finding]:
    matrix = verdict.source.matrix
    if build.cuda:
        yield from (
            each for each in errors_in(judge([build], hosts, matrix)) if each.code.startswith(_FOR_GPU)
        )
        return
    needing = [
        package.name
        for package, reading in verdict.readings.items()
        if any(
            framework_owning(matrix, library) == (build.framework, True)
            for part in reading.parts
            for library in part.links
        )
    ]
    message = f"a conda package brought {named(build)}, which does not use the GPU"
    if needing:
        yield Finding("cpu-build", "error", f"{message}\n{listed(needing)} will not load beside it")
    else:
        yield Finding("cpu-build", "warning", message)


def _for_the_cpu(verdict: Verdict, request: Request) -> Iterator[Finding]:
    """Yield a warning for each named package whose channel has a build for CUDA, unless the CPU was meant."""
    source = verdict.source
    names = {conda_name(spec) for spec in request.conda if "cpu" not in spec}
    for package in (each for each in verdict.packages if each.manager == "conda" and each.name in names):
        # One that is both is named by the verdict, and one that is neither is not worth its listing.
        is_likely = ("pytorch" in package.dependencies) != ("cpu" in build_in(package.filename))
        uses_cuda = CUDA_IN_CONDA & package.dependencies.keys()
        if not is_likely or uses_cuda or is_unread(source.matrix, "conda", package.name):
            continue
        listing = source.conda_client().listing(package.name, source.platform)
        other = next(
            (each for each in listing if CUDA_IN_CONDA.intersection(map(conda_name, each.depends))), None
        )
        if other:
            spec = f"{package.name}={other.version}={build_in(other.url.rpartition('/')[2])}"
            message = f"{package.name} {package.version} is a build for the CPU, and others are for CUDA"
            yield Finding("cpu-build", "warning", message, f"to use the GPU, ask for one, such as `{spec}`")
