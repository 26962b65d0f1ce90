"""The search in words: the notes that go with its answer, or its refusal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from packaging.version import Version

from provisioner.matrix.tables.packages import families
from provisioner.model.builds import FRAMEWORKS
from provisioner.model.conda_spec import conda_name
from provisioner.model.errors import BadInput, NoCompatibleStack, ProvisionError
from provisioner.model.failures import BuildFailed, Failure, MissingPackage, PatchUnavailable
from provisioner.model.findings import Finding
from provisioner.model.markers import applying
from provisioner.model.plan import Plan
from provisioner.model.request import Spec
from provisioner.model.versions import Dotted
from provisioner.model.wording import listed
from provisioner.resolve.explanation.refusal import NextSteps
from provisioner.resolve.names import framework_of
from provisioner.resolve.planning import python_limits
from provisioner.resolve.resolver import Refused, resolve
from provisioner.resolve.rules.builds import needs_newest_drivers
from provisioner.solve.search import held_back
from provisioner.solve.search.plans import Search
from provisioner.solve.search.trace import Solution, describe
from provisioner.solve.search.trials import MOST_EXAMINED, TrialSolver
from provisioner.solve.target import glibc_needed, glibc_of_wheel, usable_files

_MOST_REPORTED = 3
_ANY_GLIBC = Dotted.parse("2.99")
_HELD_BACK = "release-held-back"
_HINTS = {
    "pip": "loosen or remove one of the requirements named above",
    "conda": "check the conda packages named above; one that your channel lacks needs --channel",
}
_BUILD_HINT = (
    "if the cause has passed, run the command again; else pin a version or a --python that has a wheel, "
    "or take conda's build with `provision add --conda`"
)


def explained_plan(search: Search, solution: Solution) -> Plan:
    """Return the solution's plan, with the resolver's findings that still hold."""
    # The resolver's account of the newer releases holds down to the first plan that the solvers rejected,
    # and not at all where a dependant's pin or binaries decided.
    plan, first = solution.plan, search.rejected[0][0] if search.rejected else solution.plan
    findings = [found for found in plan.findings if found.code not in (_HELD_BACK, "python-limits-feature")]
    findings += python_limits(plan.builds, plan.python, search.solver.matrix)
    findings += [
        found
        for found in first.findings
        if found.code == _HELD_BACK and not (search.held or search.is_steered)
    ]
    if needs_newest_drivers(plan, search.solver.matrix):
        # A guess at the driver becomes a warning in a lock that only the newest drivers can run.
        findings = [
            replace(each, severity="warning") if each.code == "driver-assumed" else each for each in findings
        ]
    return replace(plan, findings=tuple(findings))


def notes_on(search: Search, solution: Solution) -> Iterator[Finding]:
    """Yield a finding for each way in which the solution falls short of the best plan's newest releases."""
    for plan, failure in search.rejected[:_MOST_REPORTED]:
        message = f"{_name(plan)} was passed over\n{failure.summary or failure.explanation}"
        yield Finding("candidate-passed-over", "info", message)
    if rest := search.rejected[_MOST_REPORTED:]:
        yield Finding(
            "candidate-passed-over", "info", f"so were {len(rest)} more, down to {_name(rest[-1][0])}"
        )
    yield from search.held
    for foreign, own in solution.trial.kept_out:
        message = f"{foreign} would overwrite the library of {own}, so it is kept out"
        yield Finding("packages-overlap", "info", message)
    yield from (*solution.findings, *solution.conda.findings, *_why_held_back(solution, search))
    if (assumed := solution.plan.glibc) and (newer := search.newer_glibc(solution.plan)):
        if solution.trial.glibc == assumed:
            yield from _newer_glibc_would_give(newer, solution, search.solver)
        else:
            yield from _needs_newer_glibc(assumed, solution)
    elif assumed:
        yield from _held_by_glibc(solution, search.solver)


def refusal(search: Search) -> ProvisionError:
    if not search.rejected:
        return NoCompatibleStack("unsolvable", "no build suits the other packages", "loosen their pins")
    own = search.own_packages
    for _, failure in search.rejected:
        if isinstance(failure, MissingPackage) and failure.package in own:
            return BadInput(
                "package-not-found",
                f"the package index has no package named {failure.package}",
                f"check the spelling; for a conda package, use `provision add --conda {failure.package}`",
                details={"packages": [failure.package]},
                failure=failure,
            )
    plan, failure = search.rejected[0]
    if isinstance(failure, PatchUnavailable):
        return NoCompatibleStack(
            "python-unavailable",
            failure.explanation,
            failure.hint,
            details={"status": "refused"},
            failure=failure,
        )
    in_conda = list(map(conda_name, search.solver.request.conda)) if failure.manager == "conda" else []
    blamed = sorted(failure.packages) if isinstance(failure, BuildFailed) else failure.among(own + in_conda)
    others = len(search.rejected) - 1
    more = f", nor with {others} other build{'s' * (others > 1)}" if others else ""
    more += ", after which the search gave up" * search.solver.trace.is_spent
    advice = [finding for finding in plan.findings if finding.severity == "warning"]
    return NoCompatibleStack(
        "unsolvable",
        f"the request cannot be solved with {_name(plan)}{more}\n{failure.explanation}",
        next((found.hint for found in advice if found.code == "channel-needed"), None)
        or _hint(plan, failure, search.solver),
        also=advice,
        details={"status": "refused", "packages": blamed},
        failure=failure,
    )


def needs_other_framework(search: Search) -> ProvisionError | None:
    """Return the real cause where a package, such as vllm, pins a framework that the hosts cannot run."""
    solver, free = search.solver, search.beyond_the_plans()
    if free is None:
        return None
    blamed = search.rejected[0][1].among(search.own_packages)
    others = [spec for spec in solver.request.packages if not framework_of(spec.name, solver.matrix)]
    package = blamed[0]
    pins = list(_frameworks_needed(package, free, search))
    alone = resolve(replace(solver.request, packages=(*others, *pins)), search.hosts, solver.matrix)
    if alone.plan or not pins:
        return None
    is_pinned = any(spec.name == package and spec.versions for spec in (*others, *solver.request.constraints))
    step = (
        f"without its pin, the newest {package} that runs is taken"
        if is_pinned
        else f"no other release of {package} fits either"
    )
    # The pins are not the user's to edit.
    offers = tuple(
        replace(offer, request=replace(offer.request, packages=solver.request.packages))
        for offer in alone.next_steps.offers
        if not offer.edits
    )
    steps, cause = NextSteps((*alone.next_steps.advice, step), offers), alone.findings[0]
    message = f"{package} {free.versions.get(package, '')} needs {listed(pin.text for pin in pins)}"
    error = Refused(
        cause.code,
        f"{message}\n{cause.message}",
        steps.told_in([cause])[0].hint,
        details={"status": "refused", "packages": blamed},
        failure=search.rejected[0][1],
    )
    error.next_steps = steps
    return error


def _frameworks_needed(name: str, free: Solution, search: Search) -> Iterator[Spec]:
    """Yield the frameworks as a package states them, or else the releases that its dependencies led to."""
    solver = search.solver
    index, target = solver.solvers.pypi.index_for(free.job), free.job.target
    wheels = (each.filename for each in free.pip if each.name == name and each.index and not each.is_source)
    files = (file for wheel in wheels for file in index.files(name) if file.filename == wheel)
    lines = [line for file in files for line in index.facts.requires_dist(file)]
    stated = {
        each.name.lower(): each.specifier for each in applying(lines, target.os, target.arch, target.python)
    }
    for framework in (each for each in FRAMEWORKS if each in free.versions):
        wanted = Spec.parse(f"{framework}{stated.get(framework, '')}")
        request = replace(solver.request, packages=(wanted,))
        is_the_cause = resolve(request, search.hosts, solver.matrix).plan is None
        yield wanted if is_the_cause else Spec.parse(f"{framework}=={free.versions[framework].public}")


def failed_build(failure: Failure, best: Plan, python: Dotted) -> ProvisionError:
    return NoCompatibleStack(
        "unsolvable",
        f"the request cannot be solved with {_name(best)}\n{failure.explanation}",
        f"it builds on Python {python}, with an older framework: give --python {python}\n{_BUILD_HINT}",
        details={"status": "refused", "packages": sorted(failure.packages)},
        failure=failure,
    )


def _hint(plan: Plan, failure: Failure, solver: TrialSolver) -> str:
    known, in_conda = families(solver.matrix), (each for each in plan.builds if each.source == "conda-forge")
    lacking = failure.among(name for build in in_conda for name in known[build.framework].companions)
    if lacking and failure.manager == "conda" and "pytorch" not in solver.request.sources:
        return f"conda-forge has {lacking[0]} for only some builds; PyTorch's index has more, and is left out"
    return failure.hint or (_BUILD_HINT if isinstance(failure, BuildFailed) else _HINTS[failure.manager])


def _name(plan: Plan) -> str:
    return describe(plan) or f"Python {plan.python}"


def _why_held_back(solution: Solution, search: Search) -> Iterator[Finding]:
    """Explain each held package by pinning its newest release, which uv refuses in a few lines."""
    solver = search.solver
    held = [pair for pair in solution.held_back.items() if pair[0] not in search.stepped_back]
    for name, newest in held[:MOST_EXAMINED]:
        # Alone first, so that the other requirements are not blamed for a release that nobody can have.
        obstacles = (
            held_back.obstacle_to(solution, name, newest, solver.solvers, solver.trace, alone=alone)
            for alone in (True, False)
        )
        reason = next((f"\n{obstacle.summary}" for obstacle in obstacles if obstacle), "")
        message = f"{name} is held at {solution.versions[name]}, although {newest} is out{reason}"
        yield Finding("package-held-back", "info", message)


def _held_by_glibc(solution: Solution, solver: TrialSolver) -> Iterator[Finding]:
    """Name the packages whose newest release has wheels for a later glibc alone."""
    job, names = solution.job, solver.named - solution.held_back.keys()
    anywhere = replace(job.target, glibc=_ANY_GLIBC)
    for name, files in held_back.open_releases(job, names & solution.versions.keys(), solver.solvers).items():
        newest = max(usable_files(files, anywhere), key=lambda file: file.version, default=None)
        needed = newest and glibc_of_wheel(newest.filename)
        is_beyond = needed and job.target.glibc and needed > job.target.glibc
        if newest and is_beyond and solution.behind({name: newest.version}):
            message = (
                f"{name} is held at {solution.versions[name]}, although {newest.version} is out\n"
                f"that needs glibc {needed}, and the target has {job.target.glibc}"
            )
            yield Finding("package-held-back", "info", message)


def _needs_newer_glibc(assumed: Dotted, solution: Solution) -> Iterator[Finding]:
    if demanding := [package for package in solution.pip if (glibc_needed([package]) or assumed) > assumed]:
        names, needed = listed(f"{each.name} {each.version}" for each in demanding), glibc_needed(demanding)
        message = f"the target's glibc is not known, and {needed} is needed for {names}"
        hint = "`ldd --version` on the target shows its glibc; give that with --glibc"
        yield Finding("glibc-assumed", "warning", message, hint)


def _newer_glibc_would_give(newer: Dotted, solution: Solution, solver: TrialSolver) -> Iterator[Finding]:
    python, assumed = solution.trial.python, solution.trial.glibc
    job = replace(solution.job, target=replace(solution.job.target, glibc=newer))
    releases = held_back.open_releases(job, solver.named if solution.offers[python] else (), solver.solvers)
    if not solution.behind(held_back.offers_in(releases, job, [python])[python]):
        return
    packages = held_back.solve_variant(solution, job, f"with glibc {newer}", solver.solvers, solver.trace)
    if isinstance(packages, Failure):
        return
    gains = solution.behind({each.name: Version(each.version) for each in packages if each.name in releases})
    needed = glibc_needed(packages)
    if gains and needed and assumed and needed > assumed:
        held = listed(f"{name} {solution.versions[name]}" for name in gains)
        message = (
            f"the target's glibc is not known, so the lock is for {assumed}, with {held}\n"
            f"glibc {needed} would give {listed(f'{name} {version}' for name, version in gains.items())}"
        )
        hint = f"if the target has {needed} or later: provision lock --glibc {needed} --upgrade"
        yield Finding("glibc-holds-back", "warning", message, hint)
