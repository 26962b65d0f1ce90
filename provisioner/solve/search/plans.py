"""Which plan and which trial come next. Each step is taken only because of a typed failure."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from packaging.version import Version

from provisioner.lock.frameworks import builds_in, frameworks_arrived
from provisioner.model.builds import FRAMEWORKS, ChosenBuild, Framework
from provisioner.model.failures import BuildFailed, Failure, MissingPackage, PatchUnavailable, RuleBroken
from provisioner.model.findings import Finding, errors_in
from provisioner.model.host import Host
from provisioner.model.lock import LockedPackage
from provisioner.model.plan import Plan
from provisioner.model.request import Spec
from provisioner.model.versions import Dotted
from provisioner.model.wording import listed
from provisioner.resolve.installed import judge
from provisioner.resolve.names import framework_of, normalised
from provisioner.resolve.targets import RECENT_GLIBC
from provisioner.solve.backends.uv_process import OLDEST_PYTHON
from provisioner.solve.search.ancient import refuse_ancient_wheels
from provisioner.solve.search.held_back import may_gain_below
from provisioner.solve.search.ownership import with_one_owner
from provisioner.solve.search.trace import Outcome, Solution, Trial, describe
from provisioner.solve.search.trials import TrialSolver


@dataclass(frozen=True)
class Answer:
    solution: Solution
    packages: tuple[LockedPackage, ...]  # of both solvers, each distribution once
    builds: tuple[ChosenBuild, ...]
    arrived: tuple[Spec, ...]  # frameworks that only came in as dependencies


@dataclass
class Search:
    solver: TrialSolver
    hosts: Sequence[Host]
    rejected: list[tuple[Plan, Failure]] = field(default_factory=list)
    held: list[Finding] = field(default_factory=list)  # the frameworks that a dependant holds back
    is_steered: bool = False  # a package's binaries ruled out better plans
    stepped_back: frozenset[str] = frozenset()  # the packages whose newer binaries failed
    _ceilings: dict[Framework, Version] = field(default_factory=dict)
    _min_cuda: int = 0

    @property
    def own_packages(self) -> list[str]:
        specs = (normalised(spec, self.solver.matrix) for spec in self.solver.request.packages)
        return [spec.name for spec in specs if spec.name not in FRAMEWORKS]

    def newer_glibc(self, plan: Plan) -> Dotted | None:
        """Return the glibc that the hosts may have beyond the plan's, where theirs is not known."""
        glibcs = (host.glibc or RECENT_GLIBC for host in self.hosts if host.build_os == "linux")
        likely = min(glibcs, default=None)
        return likely if likely and plan.glibc and plan.glibc < likely else None

    def first_of(self, plans: Iterable[Plan]) -> Answer | None:
        """Return the answer of the best plan that the solvers accept."""
        fallback, before_it = None, 0
        for plan in filter(self._is_worth_trying, plans):
            try:
                answer = self._checked(self._best_of(self._try(plan)))
            except Failure as failure:
                self.rejected.append((plan, replace(failure, builds=plan.chosen)))
                if len(self.rejected) == 1 and failure.depends_on_python and failure.manager == "pip":
                    index = self.solver.solvers.index
                    refuse_ancient_wheels(failure.among(self.own_packages), plan, self.solver.request, index)
                if self.solver.trace.is_spent or not self._another_plan_may_do(plan, failure):
                    break
                continue
            if not (answer.solution.held_back and self._lower_ceilings(plan, answer.solution)):
                return answer
            if fallback is None:
                fallback, before_it = answer, len(self.rejected)
        if fallback:  # what happened on the way to a better answer is beside the point
            self.rejected, self.held = self.rejected[:before_it], []
        return fallback

    def _try(self, plan: Plan) -> list[Outcome]:
        outcomes: list[Outcome] = []
        # A trial that only lacks a source is finished in any case, so that its real failure is known.
        while not outcomes or not self.solver.trace.is_spent or (len(outcomes) == 1 and outcomes[0].retry):
            tried = {outcome.trial for outcome in outcomes}
            trial = next((each for each in self._trials_after(outcomes, plan) if each not in tried), None)
            if trial is None:
                break
            outcomes.append(self.solver.run(plan, trial))
        return outcomes

    def _trials_after(self, outcomes: Sequence[Outcome], plan: Plan) -> Iterator[Trial]:
        """Yield the trials that the outcomes so far call for, most promising first."""
        pythons = sorted(plan.pythons, key=lambda python: python != self._locked_python)
        if not outcomes:
            yield Trial(pythons[0], plan.glibc)
            return
        last = outcomes[-1]
        if last.retry and not last.compiles:
            yield last.retry
        if any(outcome.solution for outcome in outcomes):
            best = self._best_of(outcomes)
            # An older release may still gain from another Python, so a second one is always tried.
            solutions = (outcome.solution for outcome in outcomes if outcome.solution)
            held = {name: best.versions[name] for name in best.held_back}
            is_confirmed = sum(not each.behind(held) for each in solutions) > 1
            useless = best.no_better if is_confirmed else ()
            for python in (python for python in pythons if python >= OLDEST_PYTHON and python not in useless):
                if best.compiled or best.behind(best.offers.get(python, {})):
                    yield Trial(python, best.trial.glibc)
        elif last.failure and last.failure.depends_on_python:
            yield from (Trial(python, last.trial.glibc) for python in pythons)
            if any(outcome.compiles or _lacks_wheels(outcome) for outcome in outcomes):
                yield from (Trial(python, self.newer_glibc(plan) or plan.glibc) for python in pythons)
            yield from (each.retry for each in outcomes if each.retry and each.trial.glibc == plan.glibc)

    def _best_of(self, outcomes: Sequence[Outcome]) -> Solution:
        """Return the first solution that compiles and holds back least, or raise the telling failure."""
        solutions = [outcome.solution for outcome in outcomes if outcome.solution]
        if not solutions:
            raise _telling(outcomes)
        first = solutions[0]
        if first.trial.python == self._locked_python and not first.compiled:
            solutions = [first, *filter(self._keeps_pins, solutions[1:])]
        held = {name for solution in solutions for name in solution.held_back}

        def flaws(solution: Solution) -> tuple[int, int]:
            outdone = {name for other in solutions for name in solution.behind(other.versions)}
            return len(solution.compiled), len(outdone & held)

        best = min(solutions, key=flaws)
        passed = [outcome for outcome in outcomes if outcome.trial.python == outcomes[0].trial.python]
        if best.trial.python == passed[0].trial.python:
            return best
        reason = _telling(passed)
        first_choice = passed[0].trial.python
        lacking = (
            best.offers.get(best.trial.python, {}).keys()
            - best.offers.get(first_choice, best.versions).keys()
        )
        why = (
            f"{listed(sorted(lacking))}: no release that fits has a build for {first_choice}"
            if lacking
            else reason.summary
        )
        message = f"Python {best.trial.python} was taken, not {first_choice}\n{why or reason.explanation}"
        note = Finding("python-passed-over", "info", message)
        return replace(
            best, findings=(note,), failed_build=reason if isinstance(reason, BuildFailed) else None
        )

    def _checked(self, solution: Solution) -> Answer:
        """Run the rules again, on what was really solved."""
        solver, plan = self.solver, solution.plan
        packages = with_one_owner(solution, solver.request, solver.solvers.pypi, solver.matrix, solver.trace)
        arrived = frameworks_arrived(packages, solver.request, plan, solver.matrix)
        builds = builds_in(packages, plan, self.hosts[0], solver.matrix)
        on_gpu = [build for build in builds if build.cuda and plan.capabilities]
        if not arrived and (broken := errors_in(judge(on_gpu, self.hosts, solver.matrix))):
            failure = RuleBroken(explanation=broken[0].message, hint=broken[0].hint)
            solver.trace.record(f"  the rules on {describe(plan)}", failure, cost=0)
            raise failure
        return Answer(solution, packages, builds, arrived)

    def _another_plan_may_do(self, plan: Plan, failure: Failure) -> bool:
        if isinstance(failure, RuleBroken):
            self._min_cuda = max(self._min_cuda, failure.min_cuda)
            return True
        if isinstance(failure, PatchUnavailable):
            return failure.is_listed
        if isinstance(failure, BuildFailed):
            return False  # its cause may pass, and an older framework would hide that
        if isinstance(failure, MissingPackage):
            return failure.package not in self.own_packages or bool(
                framework_of(failure.package, self.solver.matrix)
            )
        if failure.manager == "conda":
            return True
        if failure.among(self.own_packages) and failure.among(build.framework for build in plan.builds):
            self._lower_ceilings(plan, None)
        return failure.depends_on_python or bool(failure.among(self._names_added(plan)))

    def _is_worth_trying(self, plan: Plan) -> bool:
        return all(
            build.version <= self._ceilings.get(build.framework, build.version)
            and not (build.cuda and build.cuda.major < self._min_cuda)
            for build in plan.builds
        )

    def _lower_ceilings(self, plan: Plan, solution: Solution | None) -> bool:
        """Learn which framework the user's other packages want, if it is older than the plan's.

        Pinning the newest torch would otherwise send vllm back to some release too old to pin one.
        """
        if all(self._ceilings.get(build.framework) == build.version for build in plan.builds):
            return False
        if solution and not may_gain_below(plan, solution, self.solver.solvers):
            return False
        try:
            free = self._best_of(self._try(self._without_builds(plan)))
        except Failure:
            return False
        found = {name: Version(each.public) for name, each in free.versions.items()}
        lower = {
            build.framework: found[build.framework]
            for build in plan.builds
            if found.get(build.framework, build.version) < build.version
        }
        if solution:
            gaining = [name for name in solution.behind(found) if name in solution.held_back]
            if not gaining:
                return False
            for framework, version in lower.items():
                message = (
                    f"{framework} is held at {version}: {gaining[0]} {found[gaining[0]]} takes no later one"
                )
                self.held.append(Finding("framework-held", "info", message))
        self._ceilings.update(lower)
        return bool(lower)

    def beyond_the_plans(self) -> Solution | None:
        """Return what the user's other packages take by themselves, if they conflict with the best plan."""
        plan, failure = self.rejected[0] if self.rejected else (None, None)
        if not (plan and failure and failure.among(self.own_packages) and failure.among(FRAMEWORKS)):
            return None
        try:
            return self._best_of(self._try(self._without_builds(replace(plan, builds=()))))
        except Failure:
            return None

    def _without_builds(self, plan: Plan) -> Plan:
        """Return the plan with its frameworks left to the solver, at the plan's releases or below."""
        request, matrix = self.solver.request, self.solver.matrix
        asked = {Spec.parse(line).name for line in plan.pypi}
        of_conda = set(request.built) - asked
        others = (
            spec
            for spec in request.packages
            if not (framework_of(spec.name, matrix) or spec.name in of_conda)
        )
        constrained = {normalised(spec, matrix).name for spec in request.constraints}
        return replace(
            plan,
            builds=(),
            chosen=(),
            pypi=tuple(normalised(spec, matrix).text for spec in others),
            pypi_constraints=(
                *(f"{build.framework}<={build.version}" for build in plan.builds),
                *(line for line in plan.pypi_constraints if Spec.parse(line).name in constrained),
            ),
            pytorch_variant=None,
            pytorch_packages=(),
            find_links=(),
            conda=request.conda,
        )

    def _names_added(self, plan: Plan) -> list[str]:
        """Return the PyPI names that are this plan's doing, and may differ in the next."""
        names, own = (
            (Spec.parse(line).name for line in (*plan.pypi, *plan.pypi_constraints)),
            self.own_packages,
        )
        return [name for name in names if name not in own] + [build.framework for build in plan.builds]

    @property
    def _locked_python(self) -> Dotted | None:
        previous = self.solver.previous
        return previous.python if previous and previous.conda else None

    def _keeps_pins(self, solution: Solution) -> bool:
        pins = self.solver.previous.pip if self.solver.previous else ()
        now = {package.name: package.version for package in solution.pip}
        return all(now.get(package.name, package.version) == package.version for package in pins)


def _lacks_wheels(outcome: Outcome) -> bool:
    failure = outcome.failure
    return bool(
        failure and failure.manager == "pip" and not outcome.retry and not isinstance(failure, BuildFailed)
    )


def _telling(outcomes: Sequence[Outcome]) -> Failure:
    """Return the failure that says most: a failed build, else one that no Python mends, else the first."""
    tried = {outcome.trial for outcome in outcomes}
    final = [each.failure for each in sorted(outcomes, key=lambda each: each.retry in tried) if each.failure]
    return min(final, key=lambda failure: (not isinstance(failure, BuildFailed), failure.depends_on_python))
