"""Judges the binaries of an installation by the rules that `lock` follows."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from packaging.version import Version

from provisioner.check.frameworks import Fault, Stack
from provisioner.check.installation import Choice
from provisioner.matrix.tables.packages import families
from provisioner.matrix.tables.readings import readings_of
from provisioner.model.conda_spec import build_in
from provisioner.model.cuda_tags import cuda_tagged_in
from provisioner.model.lock import LockedPackage
from provisioner.model.wording import listed
from provisioner.progress import Progress
from provisioner.registry.index import PackageIndex
from provisioner.resolve.names import framework_of
from provisioner.resolve.rules.binaries.package import Breach
from provisioner.resolve.targets import targets_of
from provisioner.solve.binaries.readings import Readings
from provisioner.solve.binaries.verdict import Verdict


def binary_faults(
    choices: Sequence[Choice], stack: Stack, index: PackageIndex, allow: Collection[str], progress: Progress
) -> Iterator[Fault]:
    targets = targets_of(stack.hosts, stack.matrix)
    # No `sync` of ours follows, so a large wheel is not worth keeping.
    readings = Readings(index, None, stack.matrix, targets.platform, progress, keeps_wheels=False)
    verdict = Verdict(list(map(_as_read, choices)), stack.builds, targets, readings)
    breaches = {
        breach.about(f"{each.name} {each.version}"): (each, breach) for each, breach in verdict.breaches
    }
    has_conda = any(choice.pin.manager == "conda" for choice in choices)
    # A framework that was not read may bring any library, or be any build.
    is_blind = any(choice.gap and choice.pin.name in families(stack.matrix) for choice in choices)
    for finding in verdict.findings(allow):
        package, breach = (
            breaches.get(replace(finding, severity="error")) or breaches.get(finding) or (None, None)
        )
        if not (package and breach):
            yield Fault(finding, ())
        elif breach.rule != "library" and stack.builds and framework_of(package.name, stack.matrix):
            yield Fault(finding, (package.name,), needs_other_build=True)  # it moves with its framework
        elif breach.rule != "library":
            yield Fault(
                finding,
                (package.name,),
                cure=_nearest_release(package, breach, verdict),
                needs_other_release=breach.steers,
            )
        elif breach.conda and not has_conda:
            message = f"{finding.message}\nthe system must have that, which was not checked"
            hint = f"install it there: {listed(breach.conda)}"
            yield Fault(replace(finding, severity="warning", message=message, hint=hint), (package.name,))
        elif added := (*breach.wheels, *filter(None, [breach.framework])) or breach.conda:
            finding = replace(finding, hint=None, severity="warning" if is_blind else finding.severity)
            yield Fault(
                finding,
                (package.name,),
                cure=added,
                is_cure_conda=added == breach.conda,
                adds_libraries=bool(breach.wheels),
            )
        else:
            is_doubtful = is_blind and finding.severity == "error"
            yield Fault(replace(finding, severity="warning") if is_doubtful else finding, (package.name,))


def _as_read(choice: Choice) -> LockedPackage:
    """Return the package as the rules are to see it. One that is not to be read still counts by its name."""
    package = choice.package
    if package.manager == "pip":
        return replace(package, url="") if choice.gap else package
    if choice.gap:
        return replace(package, dependencies={})
    # An explicit list has no dependencies, by which the rules know a package for the GPU.
    is_for_gpu = choice.pin.dependencies is None and cuda_tagged_in(build_in(package.filename))
    return replace(package, dependencies={"__cuda": ""}) if is_for_gpu else package


def _nearest_release(package: LockedPackage, breach: Breach, verdict: Verdict) -> tuple[str, ...]:
    """Return the pin of the closest release that the matrices show to pass, an older one first."""
    source = verdict.source
    if not (breach.steers and source.is_from_pypi(package)):
        return ()
    if breach.below:
        return (f"{package.name}<{breach.below}",)
    known, own = readings_of(source.matrix, package.name, source.platform), Version(package.version)
    ordered = [
        *sorted((each for each in known if each < own), reverse=True),
        *sorted(each for each in known if each > own),
    ]
    passing = (
        each
        for each in ordered
        if not any(
            other.steers and other.rule != "library" for other in verdict.breaches_of(package, known[each])
        )
    )
    return next(((f"{package.name}=={each}",) for each in passing), ())
