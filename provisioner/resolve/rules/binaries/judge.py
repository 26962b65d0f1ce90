"""Applies the rules to one package."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.libraries import PROVIDERS, is_numbered_after_cuda, providers_of
from provisioner.model.builds import ChosenBuild
from provisioner.model.cuda_tags import cuda_tagged_in
from provisioner.model.reading import Reading
from provisioner.model.versions import Dotted
from provisioner.resolve.rules.binaries.glibc import breach_of_glibc
from provisioner.resolve.rules.binaries.libraries import Libraries
from provisioner.resolve.rules.binaries.on_gpu import breaches_on
from provisioner.resolve.rules.binaries.package import Breach, Package, Surroundings
from provisioner.resolve.rules.binaries.with_torch import OTHER_CUDA, breach_with_torch
from provisioner.resolve.rules.builds import Objection, toolkit_objections
from provisioner.resolve.targets import Targets


def breaches(name: str, reading: Reading, around: Surroundings, matrix: Matrix) -> tuple[Breach, ...]:
    """Return the rules that a package fails, those that nothing beside it can mend first."""
    package, gpus = Package(name, reading, around, matrix), around.targets.gpus
    found = [breach for gpu in gpus for breach in breaches_on(gpu, package)] if reading.parts else []
    found += filter(None, [_breach_of_number(package)])
    if not reading.parts or around.targets.os != "linux":
        return tuple(found)
    if gpus and package.is_another_makers:
        reason = "it is built for another maker's devices, and has nothing for NVIDIA's"
        objection = Objection("other-makers-build", "warning", reason)
        found.append(Breach(rule="kernels", objection=objection, hint="look for a build of it for CUDA"))
    if gpus and package.entry and all(part.own_driver for part in package.entry):
        reason = "its wheel holds a copy of the driver's libcuda, which fails under any other driver release"
        objection = Objection("driver-in-wheel", "warning", reason)
        found.append(Breach(rule="driver", objection=objection, hint="if it fails, build it from its source"))
    found += filter(None, [breach_of_glibc(package), breach_with_torch(package)])
    is_off_gpu = any(
        each.steers and (each.objection.gpu or each.objection.code == OTHER_CUDA) for each in found
    )
    return (*found, *Libraries(package, () if is_off_gpu else gpus).breaches())


def breaches_beside(
    name: str, reading: Reading, builds: Sequence[ChosenBuild], targets: Targets, matrix: Matrix
) -> list[Breach]:
    """Judge a package before anything is solved, beside builds with the libraries of their own CUDA."""
    majors = {build.cuda.major for build in builds if build.cuda}

    def has_library(library: str) -> bool:
        return any(row.cuda and row.cuda.major in majors for row in providers_of(matrix, library))

    found = breaches(name, reading, Surroundings(targets, builds, has_library), matrix)
    return [breach for breach in found if breach.rule != "library"]


def breach_of_name(name: str, targets: Targets, matrix: Matrix) -> Breach | None:
    """Judge a package that has a CUDA in its name, such as cudf-cu13, which saves reading it."""
    cuda = cuda_tagged_in(name)
    found = toolkit_objections(Dotted.parse(f"{cuda}.0").first(2), targets, matrix) if cuda else ()
    # For a later GPU there may be PTX, or code from a later minor.
    objection = next((each for each in found if each.code != "arch-too-new"), None)
    if objection is None:
        return None
    return Breach(
        rule="driver",
        objection=replace(objection, reason=f"it is for CUDA {cuda}, and {objection.reason}"),
        steers=True,
    )


def _breach_of_number(package: Package) -> Breach | None:
    """Judge a release such as cuda-bindings 13.0, unless the framework's own verdict covers that CUDA."""
    around, matrix = package.around, package.matrix
    major = around.wheels.get(package.name, "").partition(".")[0]
    if not is_numbered_after_cuda(matrix, package.name) or (around.cuda and str(around.cuda.major) == major):
        return None
    breach = breach_of_name(f"cu{major}", around.targets, matrix)
    return replace(breach, older_may_pass=True, below=major) if breach else None


def unused_twins(names: Collection[str], around: Surroundings, matrix: Matrix) -> set[str]:
    """Return the packages whose twin is the one for the CUDA in use, as nixl-cu13's is nixl-cu12."""
    twins: dict[str, dict[int, str]] = {}
    for name in names:
        if cuda := cuda_tagged_in(name):
            twins.setdefault(re.sub(r"[0-9]+", "", name), {})[cuda.major] = name
    unused: set[str] = set()
    for by_major in twins.values():
        runs = [major for major, name in by_major.items() if not breach_of_name(name, around.targets, matrix)]
        used = around.cuda.major if around.cuda and around.cuda.major in runs else max(runs or by_major)
        unused.update(name for major, name in by_major.items() if major != used)
    return unused


def breach_of_dependencies(
    name: str, wheels: Mapping[str, str], targets: Targets, matrix: Matrix
) -> Breach | None:
    """Judge a package by NVIDIA's wheels that it depends on, which tell its CUDA where no binary does."""
    majors = {
        row.cuda for row in matrix.rows(PROVIDERS) if row.cuda and row.wheel and row.is_among(wheels, {})
    }
    breach = breach_of_name(f"cu{min(majors)}", targets, matrix) if majors else None
    if breach is None:
        return None
    reason = f"by NVIDIA's wheels that it depends on, {breach.objection.reason}"
    objection = replace(breach.objection, severity="warning", reason=reason)
    return replace(breach, objection=objection, older_may_pass=not cuda_tagged_in(name))
