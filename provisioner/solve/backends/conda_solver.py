"""The conda side of a plan: Python, pip and native libraries, solved for the target."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import Version

from provisioner.host.platform import detect_platform
from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.cuda_libraries import TOOLKITS
from provisioner.matrix.tables.packages import CONDA_NAMES, pypi_name
from provisioner.model.conda_spec import conda_name
from provisioner.model.failures import Conflict, PatchUnavailable
from provisioner.model.findings import Finding
from provisioner.model.lock import LockedPackage
from provisioner.model.markers import LAST_PATCH, applies
from provisioner.model.plan import Plan
from provisioner.model.request import Request
from provisioner.model.versions import Dotted
from provisioner.progress import Progress
from provisioner.resolve.pythons import patches_in
from provisioner.solve.backends.rattler_client import CondaClient, CondaRecord, NoCondaSolution
from provisioner.solve.backends.transfer_faults import excerpt
from provisioner.solve.target import MACOS_VERSION, Target
from provisioner.storage.atomic import exclusive
from provisioner.storage.locations import cache_folder

# Packages bound the kernel only from below, and no host profile tells it.
_LINUX_KERNEL = "5.10"
_SUMMARY_LINES = 6


@dataclass(frozen=True)
class CondaSolution:
    packages: tuple[LockedPackage, ...]
    findings: tuple[Finding, ...]

    @property
    def python(self) -> Dotted:
        version = next(package.version for package in self.packages if package.name == "python")
        return Dotted.parse(".".join(map(str, Version(version).release)))


def solve_conda(
    client: CondaClient,
    plan: Plan,
    target: Target,
    request: Request,
    prefer: Sequence[LockedPackage],
    matrix: Matrix,
) -> CondaSolution:
    """Solve conda's side. A channel forgets old builds, so the date may give way; Python never does."""
    virtual = _virtual_packages(target)
    if plan.driver_cuda:
        virtual["__cuda"] = plan.driver_cuda.text
    if plan.capabilities:
        virtual["__cuda_arch"] = str(plan.capabilities[0])
    as_of, constraints = request.as_of, [*plan.conda_constraints, *_bounds(request, target, matrix)]
    constraints += () if "cuda-version" in request.allow else _cuda_for_the_gpus(plan, matrix)
    wanted, kept = _python_spec(target.python, request), list(map(record_of, prefer))

    def solve(python: str, day: date | None, undated: Sequence[CondaRecord] = ()) -> CondaSolution:
        specs = [python, "pip", *plan.conda]
        preferred = [record for record in kept if all(record.name != each.name for each in undated)]
        records = client.solve(
            specs,
            target.platform,
            virtual,
            constraints=constraints,
            prefer=preferred,
            as_of=day,
            undated=undated,
        )
        return CondaSolution(tuple(map(package_of, records)), ())

    if as_of:
        with suppress(NoCondaSolution):
            # An early patch release can hang on today's systems, so the date does not hold Python itself.
            alone = client.solve([wanted], target.platform, virtual, constraints=constraints, prefer=kept)
            last = next(record.version for record in alone if record.name == "python")
            runtime = [record for record in alone if "python" not in map(conda_name, record.depends)]
            with suppress(NoCondaSolution):
                return solve(f"python =={last}", as_of, runtime)
            dated = solve(wanted, as_of)
            message = f"Python {dated.python} was taken: {last} does not go with conda's packages of {as_of}"
            notes = [Finding("python-substituted", "warning", message)] if dated.python.text != last else []
            return replace(dated, findings=tuple(notes))
    try:
        solution = solve(wanted, None)
    except NoCondaSolution as error:
        if target.python.parts[2:]:
            with suppress(NoCondaSolution):
                other = solve(f"python {target.python.first(2)}.*", None).python
                listed = [record.version for record in client.listing("python", target.platform)]
                beside = " beside the other conda packages" * (target.python.text in listed)
                raise PatchUnavailable(
                    explanation=f"the channel cannot supply Python {target.python}{beside}",
                    hint=f"ask for Python {target.python.first(2)}, which gives {other}",
                    manager="conda",
                    is_listed=bool(beside),
                ) from error
        raise _conflict(error) from error
    message = f"conda's packages are newer than {as_of}: the channel no longer has a set from that day"
    return replace(solution, findings=(Finding("date-relaxed", "info", message),) if as_of else ())


def _conflict(error: NoCondaSolution) -> Conflict:
    """Read rattler's proof."""
    report = str(error)
    return Conflict(
        explanation=excerpt(report),
        summary=excerpt(report, _SUMMARY_LINES),
        manager="conda",
        packages=frozenset(map(canonicalize_name, re.findall(r"[A-Za-z0-9][\w.-]*[A-Za-z0-9]", report))),
        depends_on_python="python" in report,
    )


def _python_spec(python: Dotted, request: Request) -> str:
    """Spell a range out patch by patch, since conda and PEP 440 read `<=3.11` and `~=` differently."""
    patches = patches_in(request.python_range, python) if request.python_range else ()
    if not patches or len(patches) > LAST_PATCH:
        return f"python {python}.*"
    gaps = "".join(f",!={python}.{patch}" for patch in range(patches[0], patches[-1]) if patch not in patches)
    return f"python >={python}.{patches[0]},<={python}.{patches[-1]}{gaps}"


def _cuda_for_the_gpus(plan: Plan, matrix: Matrix) -> list[str]:
    """Keep out a CUDA that has dropped a GPU, which the driver may run all the same."""
    oldest = min(plan.capabilities, default=None)
    dropped = [row.cuda for row in matrix.rows(TOOLKITS) if oldest and oldest < min(row.capabilities)]
    return [f"cuda-version <{min(dropped)}"] if dropped else []


def _bounds(request: Request, target: Target, matrix: Matrix) -> Iterator[str]:
    """Yield the request's constraints and overrides, under each name that conda may have for them."""
    renamed = matrix.rows(CONDA_NAMES)
    for spec in (*request.constraints, *request.overrides):
        if spec.versions and applies(spec.requirement.marker, target.os, target.arch, target.python):
            spellings = (spec.name.replace("-", mark) for mark in "-_.")
            names = {*spellings, *(row.conda for row in renamed if row.pypi == spec.name)}
            versions = ",".join(sorted(re.sub(r"^==(?=.*\*)", "", str(part)) for part in spec.versions))
            yield from (
                f"{name} {versions}" for name in sorted(names) if pypi_name(matrix, name) == spec.name
            )


def builder_python(client: CondaClient, python: Dotted, progress: Progress) -> Path:
    """Return that Python for this machine, kept in the cache, for running an sdist's `setup.py`."""
    here = detect_platform()
    target = Target(python.first(2), here.conda_platform, here.glibc)
    prefix = cache_folder() / "pythons" / f"{target.platform}-{target.python}"
    finished = prefix / ".finished"
    prefix.mkdir(parents=True, exist_ok=True)
    with exclusive(prefix / ".busy", progress, f"another command that is fetching Python {target.python}"):
        if not finished.exists():
            specs = [f"python {target.python}.*", "pip", "setuptools", "wheel"]
            try:
                records = client.solve(specs, target.platform, _virtual_packages(target))
            except NoCondaSolution as error:
                raise _conflict(error) from error
            client.install(records, prefix, lambda name: progress.detail(f"Downloading {name}"))
            finished.touch()
    return prefix / ("python.exe" if sys.platform == "win32" else "bin/python")


def _virtual_packages(target: Target) -> dict[str, str]:
    """Return each as `VERSION` or `VERSION BUILD`."""
    # The plainest processor of its kind, so that the lock runs on any.
    processor = {"__archspec": f"1 {target.arch}"}
    if target.platform.startswith("win"):
        return {**processor, "__win": "10"}
    if target.platform.startswith("osx"):
        return {**processor, "__unix": "0", "__osx": ".".join(map(str, MACOS_VERSION))}
    return {
        **processor,
        "__unix": "0",
        "__linux": _LINUX_KERNEL,
        **({"__glibc": target.glibc.text} if target.glibc else {}),
    }


def package_of(record: CondaRecord) -> LockedPackage:
    dependencies: dict[str, str] = {}
    for spec in record.depends:
        name = conda_name(spec)
        wanted = spec[len(name) :].strip()
        # A package may be named twice, with and without a bound.
        dependencies[name] = max(dependencies.get(name, ""), wanted, key=len)
    return LockedPackage(
        name=record.name,
        version=record.version,
        manager="conda",
        url=record.url,
        sha256=record.sha256,
        md5=record.md5,
        size=record.size,
        dependencies=dependencies,
    )


def record_of(package: LockedPackage) -> CondaRecord:
    return CondaRecord(
        name=package.name,
        version=package.version,
        url=package.url,
        sha256=package.sha256,
        md5=package.md5,
        size=package.size,
        depends=tuple(f"{name} {wanted}".strip() for name, wanted in package.dependencies.items()),
    )
