"""The conda side of a plan: Python, pip and native libraries, solved for the target."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from provisioner.findings import Finding
from provisioner.host.platform import detect_platform
from provisioner.lock.conda_packages import package_of, record_of
from provisioner.lock.model import LockedPackage
from provisioner.lock.target import MACOS_VERSION, Target
from provisioner.lock.unsolvable import Unsolvable
from provisioner.matrix.packages import PACKAGES, CondaName, pypi_name
from provisioner.matrix.tables import Matrix
from provisioner.progress import Progress
from provisioner.registry.conda_client import CondaClient, NoCondaSolution
from provisioner.resolve.markers import LAST_PATCH, applies
from provisioner.resolve.plan import Plan
from provisioner.resolve.pythons import patches_in
from provisioner.resolve.request import Request
from provisioner.storage.locations import cache_folder
from provisioner.storage.mutex import exclusive
from provisioner.versions import Dotted

# Packages bound the kernel only from below, and no host profile tells it.
_LINUX_KERNEL = "5.10"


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
    """A channel forgets old builds, so the date and then Python's patch number give way when they must."""
    virtual = _virtual_packages(target)
    if plan.driver_cuda:
        virtual["__cuda"] = plan.driver_cuda.text
    if plan.capabilities:
        virtual["__cuda_arch"] = str(plan.capabilities[0])
    as_of, constraints = request.as_of, [*plan.conda_constraints, *_bounds(request, target, matrix)]
    pythons, days = dict.fromkeys([target.python, target.python.first(2)]), dict.fromkeys([as_of, None])
    for python, day in ((python, day) for python in pythons for day in days):
        try:
            records = client.solve(
                [_python_spec(python, request), "pip", *plan.conda],
                target.platform,
                virtual,
                constraints=constraints,
                prefer=map(record_of, prefer),
                as_of=day,
            )
        except NoCondaSolution as error:
            report = str(error)
            continue
        findings = []
        if day != as_of:
            message = (
                f"conda's packages are newer than {as_of}: the channel no longer has a set from that day"
            )
            findings.append(Finding("date-relaxed", "info", message))
        if python != target.python:
            message = f"the channel cannot supply Python {target.python}, so another {python} was taken"
            findings.append(Finding("python-substituted", "warning", message))
        return CondaSolution(tuple(map(package_of, records)), tuple(findings))
    raise Unsolvable("conda", report)


def _python_spec(python: Dotted, request: Request) -> str:
    """A range is spelt out patch by patch, since conda and PEP 440 read `<=3.11` and `~=` differently."""
    patches = patches_in(request.python_range, python) if request.python_range else ()
    if not patches or len(patches) > LAST_PATCH:
        return f"python {python}.*"
    gaps = "".join(f",!={python}.{patch}" for patch in range(patches[0], patches[-1]) if patch not in patches)
    return f"python >={python}.{patches[0]},<={python}.{patches[-1]}{gaps}"


def _bounds(request: Request, target: Target, matrix: Matrix) -> Iterator[str]:
    """The request's constraints and overrides, under each name that conda may have for the distribution."""
    renamed = [row for row in matrix.rows(PACKAGES) if isinstance(row, CondaName)]
    for spec in (*request.constraints, *request.overrides):
        if spec.versions and applies(spec.requirement.marker, target.os, target.arch, target.python):
            spellings = (spec.name.replace("-", mark) for mark in "-_.")
            names = {*spellings, *(row.conda for row in renamed if row.pypi == spec.name)}
            versions = ",".join(sorted(re.sub(r"^==(?=.*\*)", "", str(part)) for part in spec.versions))
            yield from (
                f"{name} {versions}" for name in sorted(names) if pypi_name(matrix, name) == spec.name
            )


def builder_python(client: CondaClient, python: Dotted, progress: Progress) -> Path:
    """That Python for this machine, kept in the cache, for running an sdist's `setup.py`."""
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
                raise Unsolvable("conda", str(error)) from error
            client.install(records, prefix, lambda name: progress.detail(f"Downloading {name}"))
            finished.touch()
    return prefix / ("python.exe" if sys.platform == "win32" else "bin/python")


def _virtual_packages(target: Target) -> dict[str, str]:
    if target.platform.startswith("win"):
        return {"__win": "10"}
    if target.platform.startswith("osx"):
        return {"__unix": "0", "__osx": ".".join(map(str, MACOS_VERSION))}
    return {
        "__unix": "0",
        "__linux": _LINUX_KERNEL,
        **({"__glibc": target.glibc.text} if target.glibc else {}),
    }
