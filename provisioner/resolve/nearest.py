"""The smallest change to a refused request that runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from provisioner.matrix.builds import Build
from provisioner.resolve.candidates import Candidate, ranked_candidates
from provisioner.resolve.catalogue import bound_of, published
from provisioner.resolve.companions import companion_for, goes_with
from provisioner.resolve.conditions import conditions_of, is_asked_for
from provisioner.resolve.problem import Problem
from provisioner.resolve.request import Request, Spec
from provisioner.resolve.stacks import Stack, combined, stacks_for
from provisioner.resolve.wishes import Wish


@dataclass(frozen=True)
class Nearest:
    request: Request  # resolves to `stack`
    specs: tuple[Spec, ...]  # those of `request` that are about frameworks
    stack: Stack


def nearest_to(problem: Problem) -> Nearest | None:
    """Versions, CUDA, Python and the date may change. The sources and the other packages do not."""
    wishes = problem.wishes.frameworks
    if not wishes:
        return None
    unpinned = [spec for wish in wishes for spec in _specs(wish, None, problem)]
    loose = problem.asking(
        replace(_with_specs(problem, unpinned), cuda=None, python=None, python_range=None, as_of=None)
    )
    rankings = [
        _by_distance(list(ranked_candidates(free, loose)), wish, problem)
        for wish, free in zip(wishes, loose.wishes.frameworks, strict=True)
    ]
    stack = next(combined(rankings, loose), None)
    if stack is None:
        return None
    builds = [member.build for member in stack.members]
    specs = tuple(spec for pair in zip(wishes, builds, strict=True) for spec in _specs(*pair, problem))
    for request in _loosened(_with_specs(problem, specs), builds):
        if found := next(stacks_for(problem.asking(request)), None):
            return Nearest(request, specs, found)
    return None


def _with_specs(problem: Problem, specs: Sequence[Spec]) -> Request:
    wishes = problem.wishes
    replaced = {spec for wish in wishes.frameworks for spec in wish.specs}
    return replace(
        problem.request,
        packages=(*specs, *wishes.others),
        constraints=tuple(spec for spec in wishes.constraints if spec not in replaced),
        overrides=tuple(spec for spec in wishes.overrides if spec not in replaced),
    )


def _specs(wish: Wish, build: Build | None, problem: Problem) -> Iterator[Spec]:
    """The wish again, for `build`, or for any release."""
    apart = wish.cpu and problem.targets.gpus and not problem.request.cpu
    extras = ",".join([*wish.extras, "cpu"] if apart else wish.extras)
    yield Spec.parse(
        wish.framework + (f"[{extras}]" if extras else "") + (f"=={build.version}" if build else "")
    )
    for package, versions in wish.companions.items():
        if build is None or not versions:
            yield Spec.parse(package)
            continue
        if not goes_with(build, package, versions, problem.matrix):
            row = companion_for(build, package, SpecifierSet(), problem.matrix)
            versions = SpecifierSet(f"=={row.version}" if row else "")
        yield Spec.parse(f"{package}{versions}")


def _by_distance(running: Sequence[Candidate], wish: Wish, problem: Problem) -> list[Candidate]:
    builds = published(wish, problem)
    anchor = _anchor(builds, wish, problem)
    releases = sorted({build.version for build in builds} | {anchor})
    place = {version: index for index, version in enumerate(releases)}

    def distance(found: Candidate) -> tuple[object, ...]:
        version = found.build.version
        steps = abs(place[version] - place[anchor])
        return not is_asked_for(found.build, wish), found.verdict.needs_ptx, steps, version < anchor

    return sorted(running, key=distance)


def _anchor(builds: Sequence[Build], wish: Wish, problem: Problem) -> Version:
    """The release that the request would have had, if it ran."""
    asked = [build for build in builds if is_asked_for(build, wish)]
    for condition in conditions_of(wish, problem):
        if condition.name not in ("source", "confirmed"):
            asked = [build for build in asked if condition.holds(build)] or asked
    return asked[0].version if asked else bound_of(wish) or Version("0")


def _loosened(request: Request, builds: Sequence[Build]) -> Iterator[Request]:
    """The request with its other constraints eased, the fewest first."""
    moved = request.as_of and max(request.as_of, *(build.released for build in builds))
    choices = product(
        (request.cuda, None), (request.python or request.python_range, None), (request.as_of, moved, None)
    )
    for cuda, python, as_of in sorted(
        dict.fromkeys(choices),
        key=lambda eased: (
            eased[2] is None,
            (eased[0] is None) + (eased[1] is None) + (eased[2] != request.as_of),
        ),
    ):
        yield replace(
            request if python else replace(request, python=None, python_range=None), cuda=cuda, as_of=as_of
        )
