"""Judges a package's kernels against a GPU, and its CUDA against the driver."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from provisioner.matrix.tables.libraries import providers_of
from provisioner.model.cuda_tags import cuda_tagged_in
from provisioner.model.reading import Part
from provisioner.model.request import Spec
from provisioner.model.versions import Dotted
from provisioner.model.wording import listed
from provisioner.resolve.rules.binaries.old_libraries import LibraryTooOld, library_too_old
from provisioner.resolve.rules.binaries.package import Breach, Family, Package
from provisioner.resolve.rules.builds import (
    Objection,
    code_for,
    driver_fit,
    driver_needed,
    driver_too_old,
    nearest_toolkit,
    no_kernels,
)
from provisioner.resolve.targets import TargetGpu


def breaches_on(gpu: TargetGpu, package: Package) -> Iterator[Breach]:
    """Judge the parts with kernels, or where there are none, the parts that call CUDA."""
    with_kernels = (tuple(part for part in family if part.has_kernels) for family in package.families)
    families = list(filter(None, with_kernels))
    families = families or [family for family in package.families if all(map(package.cuda_of, family))]
    verdicts = {family: _best_of(family, gpu, package) for family in families}
    failed = {family: each for family, each in verdicts.items() if each and each.severity == "error"}
    is_off_gpu = bool(failed) and len(failed) == len(families)
    if is_off_gpu and (package.is_main(families) or package.says_gpu):
        yield _cannot_use(gpu, failed, package)
        return
    yield from islice(_ptx_too_new(gpu, package), 1)
    names: dict[Objection, set[str]] = {}
    for family, objection in verdicts.items():
        # Beside parts that run, a small one is not worth a word, nor one for a later card's features.
        is_all_it_has = is_off_gpu and family[0].has_kernels and not package.is_extra(family[0])
        if objection and (is_all_it_has or (objection.code != "arch-dropped" and package.is_notable(family))):
            names.setdefault(objection, set()).add(family[0].name)
    for objection, alike in names.items():
        verb = "will not work:" if objection.severity == "error" else "have" if len(alike) > 1 else "has"
        reason = f"{listed(sorted(alike))} {verb} {objection.reason}"
        yield Breach(rule="kernels", objection=replace(objection, severity="warning", reason=reason))


def oldest_driver(package: Package) -> Dotted | None:
    """Return the oldest driver under which a package's main GPU code runs."""
    gpus, matrix = package.around.targets.gpus, package.matrix

    def driver_for(part: Part) -> Dotted | None:
        cuda = package.cuda_of(part)
        is_ptx = all(code_for(part.sass, part.ptx, gpu.capability, matrix) == "ptx" for gpu in gpus)
        return driver_needed(cuda, gpus[0].numbering, matrix, for_ptx=is_ptx) if cuda and gpus else None

    def is_served(part: Part) -> bool:
        return all(package.around.has_library(name) for name in part.links if providers_of(matrix, name))

    main = [part for family in package.families if package.is_main([family]) for part in family]
    return min(filter(None, map(driver_for, list(filter(is_served, main)) or main)), default=None)


def _ptx_too_new(gpu: TargetGpu, package: Package) -> Iterator[Breach]:
    """Judge the NVRTC of a package that makes PTX as it runs, which must not be newer than the driver."""
    parts = (
        part for family in package.families if package.is_notable(family) for part in family if part.makes_ptx
    )
    libraries = (name for part in parts for name in part.links if name.startswith("libnvrtc."))
    for row in (row for name in libraries for row in providers_of(package.matrix, name) if row.wheel):
        wheel = Spec.parse(row.wheel or "").name
        version = package.around.wheels.get(wheel)
        cuda = Dotted.parse(".".join(version.split(".")[:2])) if version else None
        if cuda and gpu.ceiling and driver_fit(gpu, cuda, package.matrix) == "floor":
            objection = driver_too_old(
                cuda, gpu, package.matrix, f"the PTX that it makes with NVRTC {cuda}", for_ptx=True
            )
            older = f"{wheel}<{gpu.ceiling.major}.{gpu.ceiling.parts[1] + 1}"
            objection = replace(objection, severity="error" if package.says_gpu else "warning")
            yield Breach(
                rule="driver", objection=objection, hint=f"or take {older}", steers=True, wheels=(older,)
            )


def runs_on(gpu: TargetGpu, part: Part, package: Package) -> bool:
    objection = _objection_to(part, gpu, package)
    return objection is None or objection.severity != "error"


def _cannot_use(gpu: TargetGpu, failed: Mapping[Family, Objection], package: Package) -> Breach:
    parts = [part for family in failed for part in family]
    of_driver = next((each for each in failed.values() if each.code == "driver-too-old"), None)
    of_library = next((each for each in failed.values() if isinstance(each, LibraryTooOld)), None)
    kernels = [each for part in parts for each in part.sass or part.ptx]
    of_code = no_kernels(kernels, gpu, "its ") if kernels else next(iter(failed.values()))
    objection = of_driver or of_library or of_code
    # Code that loads without CUDA was built to be optional, and so are kernels outside the largest part.
    needs_cuda = (
        package.is_for_the_gpu(name) for part in parts if not part.few_kernels for name in part.links
    )
    is_beside_the_point = not of_driver and not any(part.has_kernels for part in package.families[0])
    is_fatal = package.says_gpu or (any(needs_cuda) and not is_beside_the_point)
    if not is_fatal:
        objection = replace(
            objection, severity="warning", reason=f"it will not use the GPU: {objection.reason}"
        )
    # Publishers drop old cards, and sometimes their PTX. The second is rare, so it is a last resort.
    is_dropped = objection.code == "arch-dropped" or is_fatal
    return Breach(
        rule="driver" if of_driver else "kernels",
        objection=objection,
        steers=True,
        older_may_pass=not cuda_tagged_in(package.name) if of_driver else is_dropped,
    )


def _best_of(family: Family, gpu: TargetGpu, package: Package) -> Objection | None:
    objections = list(filter(None, (_objection_to(part, gpu, package) for part in family)))
    if len(objections) < len(family):
        return None
    return min(objections, key=lambda each: (each.severity == "error", each.code != "driver-too-old"))


def _objection_to(part: Part, gpu: TargetGpu, package: Package) -> Objection | None:
    matrix, cuda = package.matrix, package.cuda_of(part)
    code = code_for(part.sass, part.ptx, gpu.capability, matrix) if part.has_kernels else "sass"
    fit = driver_fit(gpu, cuda, matrix) if cuda else "own"
    if code is None:
        return no_kernels(part.sass or part.ptx, gpu, "its ")
    oldest = min(nearest_toolkit(matrix, cuda).capabilities) if cuda and not part.has_kernels else None
    if cuda and oldest and gpu.capability < oldest:
        return Objection(
            "arch-dropped", "error", f"it is for CUDA {cuda.major}, which starts at {oldest.sm}", gpu
        )
    if cuda and fit == "none":
        return driver_too_old(cuda, gpu, matrix, f"its CUDA {cuda.major}", for_ptx=code == "ptx")
    if cuda and (fit, code) == ("floor", "ptx"):
        return driver_too_old(cuda, gpu, matrix, f"compiling its PTX of CUDA {cuda}", for_ptx=True)
    if too_old := library_too_old(part, gpu, matrix):
        return too_old
    reason = f"only PTX for {gpu.capability.sm}, which the driver compiles at first use"
    return Objection("ptx-only", "warning", reason, gpu) if code == "ptx" else None
