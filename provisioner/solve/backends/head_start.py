"""Finds the release at which uv would end its backtracking, by reading many releases' metadata at once.

uv reads one release after another, and starts on the dependencies of each. Under an older torch, vllm has
dozens to go through. The answer is only a preference, so uv still checks it and may leave it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from provisioner.model.errors import ProvisionError
from provisioner.model.lock import LockedPackage
from provisioner.model.markers import applying
from provisioner.model.request import Spec
from provisioner.registry.index import IndexFile, PackageIndex
from provisioner.solve.backends.pypi_job import PypiJob
from provisioner.solve.target import usable_files
from provisioner.threads import side_by_side

_PARALLEL_READS = 8


def head_start(
    job: PypiJob, pairs: Iterable[tuple[str, LockedPackage]], index: PackageIndex
) -> dict[str, str]:
    """Return releases to prefer. `pairs` are from earlier solutions: a name, and a package that it needed."""
    asked = {spec.name: spec for spec in map(Spec.parse, job.requirements)}
    bounds = {
        spec.name: spec.versions
        for spec in (*map(Spec.parse, job.constraints), *asked.values())
        if not (spec.requirement.marker or job.overrides)
    }
    moving: dict[str, dict[str, SpecifierSet]] = {}
    for user, needed in pairs:
        is_open = user in asked and user not in job.prefer and not asked[user].requirement.url
        if is_open and not bounds.get(needed.name, SpecifierSet()).contains(needed.version, prereleases=True):
            moving.setdefault(user, {})[needed.name] = bounds[needed.name]
    found = {user: newest_within(asked[user], limits, job, index) for user, limits in moving.items()}
    return {user: str(file.version) for user, file in found.items() if file}


def newest_within(
    spec: Spec, limits: Mapping[str, SpecifierSet], job: PypiJob, index: PackageIndex
) -> IndexFile | None:
    """Return the first release that the limits leave, if it is known that they rule out the newest."""
    target = job.target

    def may_fit(file: IndexFile) -> bool:
        if not file.is_wheel:
            return True
        # Some packages have hundreds of lines, and parsing them all is slow.
        lines = (
            line
            for line in index.facts.requires_dist(file)
            if canonicalize_name(line).startswith(tuple(limits))
        )
        needs = applying(lines, target.os, target.arch, target.python)
        bounded = ((limits.get(canonicalize_name(each.name)), each.specifier) for each in needs)
        return not any(limit and limit.is_disjoint(versions) for limit, versions in bounded)

    try:
        files = usable_files(index.matching(spec.name, spec.versions, job.as_of), target)
        files.sort(key=lambda file: file.version, reverse=True)
        if len(files) < 2 or not index.facts.reads_in_part(files[0]) or may_fit(files[0]):
            return None
        with side_by_side(may_fit, files, _PARALLEL_READS) as fitting:
            return next((file for file, fits in zip(files, fitting, strict=True) if fits), None)
    except (ProvisionError, ValueError):  # uv will meet the same fault, and it is reported then
        return None
