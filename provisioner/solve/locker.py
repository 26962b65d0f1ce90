"""Turns a request and its hosts into a lock."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.packages import framework_packages
from provisioner.model.builds import FRAMEWORKS, Build, Framework
from provisioner.model.errors import NoCompatibleStack
from provisioner.model.findings import Finding, errors_in, ranked
from provisioner.model.host import Host
from provisioner.model.lock import Lock, LockedPackage
from provisioner.model.plan import Plan
from provisioner.model.request import Request, Spec
from provisioner.model.specifiers import is_exact
from provisioner.project.local_packages import local_package, within_local_pythons
from provisioner.resolve.names import Dependency, normalised
from provisioner.resolve.resolver import Refused, plans, resolve
from provisioner.resolve.targets import targets_of
from provisioner.resolve.unstated_needs import unmet_needs
from provisioner.solve.backends.pypi_job import PypiJob
from provisioner.solve.binaries.course import Course
from provisioner.solve.binaries.readings import Readings
from provisioner.solve.binaries.refusal import refusal_of_binaries, refuse_by_name
from provisioner.solve.binaries.steering import Amend, Failed, Passed, Steering
from provisioner.solve.categories import Categories
from provisioner.solve.compilations import with_compilations
from provisioner.solve.extensions import pin_extension
from provisioner.solve.file_details import completed, with_both_hashes
from provisioner.solve.installers import pin_installers
from provisioner.solve.new_releases import newer_builds
from provisioner.solve.prebuilt.beside_pypi import best_of_both
from provisioner.solve.prebuilt.checking import reject_if_unfit, with_hashes
from provisioner.solve.prebuilt.choice import Choice
from provisioner.solve.prebuilt.needs import NeedFinder, may_be_built
from provisioner.solve.prebuilt.report import Account, newest_releases
from provisioner.solve.prebuilt.route import Route
from provisioner.solve.previous_pins import asked_urls, with_locked_commits, with_locked_files
from provisioner.solve.provenance import refuse_namesake
from provisioner.solve.search.ancient import refuse_ancient_wheels
from provisioner.solve.search.plans import Answer, Search
from provisioner.solve.search.report import (
    explained_plan,
    failed_build,
    needs_other_framework,
    notes_on,
    refusal,
)
from provisioner.solve.search.trace import Trace
from provisioner.solve.search.trials import TrialSolver
from provisioner.solve.solvers import Solvers
from provisioner.solve.steps_back import steps_back
from provisioner.solve.target import glibc_needed


@dataclass(frozen=True)
class Solved:
    plan: Plan
    lock: Lock  # without its content hash, which is the project's
    findings: tuple[Finding, ...]


class _ExtensionsArrived(Exception):
    def __init__(self, specs: Sequence[Spec]) -> None:
        self.specs = specs


def require_stack(request: Request, hosts: Sequence[Host], matrix: Matrix) -> Plan:
    """Return the best plan, found offline, or raise the resolver's refusal."""
    resolution = resolve(request, hosts, matrix)
    if resolution.plan is None:
        raise Refused.of(resolution)
    return resolution.plan


@dataclass(frozen=True)
class Locker:
    hosts: Sequence[Host]
    matrix: Matrix
    solvers: Solvers
    previous: Lock | None  # its pins stay where they still fit
    groups: Mapping[str, Sequence[Spec]] = field(default_factory=dict)  # what `main` and each group name
    replaced: Lock | None = None  # the lock that the new one is compared with

    def lock(self, request: Request) -> Solved:
        urls, request = asked_urls(request), with_locked_commits(_with_wheel_sources(request), self.previous)
        request = within_local_pythons(request, self.solvers.registries.root)
        while True:
            try:
                return self._with_makers_builds(request, urls)
            except _ExtensionsArrived as arrived:
                request = replace(request, packages=(*request.packages, *arrived.specs))

    def _with_makers_builds(self, request: Request, urls: Mapping[str, str]) -> Solved:
        """Lock, and again with a maker's own builds where PyPI's newest wheels do not run, as with vllm."""
        finder = NeedFinder(
            request, self.hosts[0].conda_platform, self.solvers, self.matrix, self.previous, self.replaced
        )

        def best(beside_pypi: Collection[str] = ()) -> Solved:
            return Choice(finder, self.hosts, partial(self._lock, urls), self._plans, beside_pypi).best()

        return best_of_both(best, finder, lambda solved: solved.lock, _with_findings)

    def _lock(self, urls: Mapping[str, str], route: Route, account: Account) -> Solved:
        request = route.request
        installers = pin_installers(self.hosts[0].conda_platform, self.solvers, self.previous)
        self._refuse_namesakes(
            spec.name for spec in request.packages if not (spec.requirement.url or spec.name in request.built)
        )
        first = require_stack(request, self.hosts, self.matrix)
        earlier = self.previous.pip if self.previous else ()
        extensions = [
            pin_extension(spec, self.solvers.index, request.as_of, earlier) for spec in first.extensions
        ]
        built = [extension.package for extension in extensions]
        needs = [spec for extension in extensions for spec in extension.needs]
        names = {package.name for package in built}
        request = replace(
            request, packages=(*request.packages, *(spec for spec in needs if spec.name not in names))
        )
        passed = self._steered(replace(route, request=request), {each.name: each.version for each in built})
        search, best = passed.search, passed.answer
        search.held += account.cost(best.solution.plan)
        request, plan = search.solver.request, explained_plan(search, best.solution)
        plan = replace(
            plan, min_driver=max(filter(None, (plan.min_driver, passed.verdict.min_driver)), default=None)
        )
        notes = [*notes_on(search, best.solution), *passed.findings]
        chosen = route.chosen_in(best.packages)
        notes += account.origins(chosen, newest_releases(route, self.solvers.index))
        notes += account.without_binaries(
            plan, {*names, *(each.name for each in best.packages if each.is_source)}
        )
        conda = [package for package in best.packages if package.manager == "conda"]
        pip = [
            replace(package, asked_url=urls.get(package.name, package.asked_url))
            for package in best.packages
            if package.manager == "pip" and package.name not in names and not package.is_local
        ]
        self._refuse_namesakes(package.name for package in pip if package.index and package not in chosen)
        ordered = [*conda, *sorted([*pip, *built], key=lambda package: package.name)]
        packages = self._with_files(ordered, request, best.solution.job)
        local = [package for package in best.packages if package.is_local]
        categories = Categories(
            self.groups,
            best.solution,
            (*packages, *local),
            self.solvers,
            self.matrix,
            request,
            passed.supplied,
        )
        root = self.solvers.registries.root
        lock = Lock(
            platform=plan.platform,
            content_hash="",
            channels=self.solvers.conda.channels,
            packages=tuple(replace(package, groups=categories.groups_of(package)) for package in packages),
            builds=best.builds,
            capabilities=plan.capabilities,
            min_driver=plan.min_driver,
            min_glibc=max(filter(None, (glibc_needed(packages), passed.verdict.min_glibc)), default=None),
            as_of=request.as_of,
            extensions=tuple(sorted(names)),
            prebuilt={binary.name: source for source, binary in chosen.values()},
            nvcc=request.nvcc or bool(built or plan.compiling),
            installers=tuple(installers),
            local=tuple(
                replace(local_package(each, request, root), groups=categories.groups_of(each))
                for each in local
            ),
            groups=categories.locked(),
        )
        lock, compiled = with_compilations(lock, request, self.solvers, self.matrix, self.previous)
        notes += compiled
        notes += steps_back(self.replaced, lock, search, best.solution) if self.replaced else ()
        findings = (*plan.findings, *notes, *categories.holding_back(), *_yanked(packages))
        findings += tuple(_lacking_extras(best.solution.pip, request))
        versions = {package.name: package.version for package in packages}
        findings += tuple(unmet_needs(versions, self.matrix, request.allow))
        return Solved(plan, lock, ranked(findings))

    def _refuse_namesakes(self, names: Iterable[str]) -> None:
        if self.solvers.registries.folders:
            others = set(names) - framework_packages(self.matrix)
            list(
                self.solvers.background.map(
                    partial(refuse_namesake, index=self.solvers.index), sorted(others)
                )
            )

    def _with_files(
        self, packages: Sequence[LockedPackage], request: Request, job: PypiJob
    ) -> tuple[LockedPackage, ...]:
        """Keep the previous lock's files where they still serve, and fill in the hashes that a lock needs."""
        index = self.solvers.pypi.index_for(job)

        def complete(package: LockedPackage) -> LockedPackage:
            if package.manager == "conda":
                return with_both_hashes(package, self.solvers.conda, index.http)
            return completed(package, request.hashes.get(package.name, ()), job.target, index)

        return tuple(
            self.solvers.background.map(complete, with_locked_files(packages, self.previous, job.target))
        )

    def _steered(self, route: Route, compiled: Mapping[str, str]) -> Passed:
        """Search until the binaries pass too. `compiled` has the version of each extension with no binary."""
        request = route.request
        solvers, trace, targets = (
            self.solvers,
            Trace(self.solvers.progress),
            targets_of(self.hosts, self.matrix),
        )
        builds = require_stack(request, self.hosts, self.matrix).builds
        if request.cpu or (builds and not any(build.cuda for build in builds)):
            targets = replace(targets, gpus=())
        readings = Readings(solvers.index, solvers.conda, self.matrix, targets.platform, solvers.progress)
        steering = Steering(
            partial(self._search, trace, route, compiled), readings, self.hosts, targets, trace
        )
        refuse_by_name(request, steering)
        found = steering.follow(Course(request))
        reject_if_unfit(found, route)
        if isinstance(found, Failed):
            raise refusal_of_binaries(found, request, steering)
        if errors := errors_in(found.findings):
            raise NoCompatibleStack.from_findings(errors, {"status": "refused"})
        if found.search.is_steered:
            tied = [
                package.name for package, reading in found.verdict.readings.items() if reading.takes_torch
            ]
            refuse_ancient_wheels(
                tied, require_stack(request, self.hosts, self.matrix), request, solvers.index, tied=True
            )
        return found

    def _search(
        self, trace: Trace, route: Route, compiled: Mapping[str, str], request: Request, amend: Amend
    ) -> tuple[Search, Answer]:
        """Search, and start over with any framework that timm, vllm or the like brought in.

        That one is the build that pip would take, not the one for this GPU.
        """
        while True:
            watch = partial(self._start_over_for_extensions, request, compiled)
            # One from git has no version until it is built.
            known = {name: version for name, version in compiled.items() if version != "0"}
            solver = TrialSolver(request, self.matrix, self.solvers, self.previous, trace, watch, known)
            search = Search(solver, self.hosts)
            answer = search.first_of(route.amended(amend(self._plans(request))))
            if answer is None:
                raise needs_other_framework(search) or refusal(search)
            if not answer.arrived:
                return search, with_hashes(answer, route, self.solvers)
            self._refuse_a_step_back_for_a_build(request, answer)
            request = replace(request, packages=(*request.packages, *answer.arrived))

    def _start_over_for_extensions(
        self, request: Request, compiled: Collection[str], sources: Mapping[str, SpecifierSet]
    ) -> None:
        """Raise where another package brings in an extension, which must then be chosen as a named one is."""
        known = {*compiled, *request.built, *(spec.name for spec in (*request.packages, *request.extensions))}
        specs = [
            Dependency.parse(f"{name}{versions}", "a dependency")
            for name, versions in sorted(sources.items())
            if name not in known and may_be_built(name, versions, self.solvers.index, self.matrix)
        ]
        if specs:
            raise _ExtensionsArrived(specs)

    def _refuse_a_step_back_for_a_build(self, request: Request, answer: Answer) -> None:
        """Refuse where a failed build led to a Python that the best build of an arriving framework lacks."""
        failure, python = answer.solution.failed_build, answer.solution.trial.python
        free = (*request.packages, *(Spec.parse(spec.name) for spec in answer.arrived))
        best = (
            next(plans(replace(request, packages=free), self.hosts, self.matrix), None) if failure else None
        )
        if failure and best and python not in best.pythons:
            raise failed_build(failure, best, python)

    def _newer(self, framework: Framework, request: Request) -> Sequence[Build]:
        specs = (normalised(spec, self.matrix) for spec in request.packages)
        wanted = SpecifierSet(
            ",".join(str(spec.requirement.specifier) for spec in specs if spec.name == framework)
        )
        locked = self.previous and any(build.framework == framework for build in self.previous.builds)
        if locked or is_exact(wanted) or "pypi" not in request.sources:
            return ()
        host = self.hosts[0]
        return newer_builds(self.matrix, framework, host.build_os, host.arch, self.solvers.index, wanted)

    def _plans(self, request: Request) -> Iterator[Plan]:
        """Yield the plans, best first. Builds that are locked already lead, if they still suit the hosts."""
        frameworks = [build.framework for build in require_stack(request, self.hosts, self.matrix).builds]
        locked = self.previous.builds if self.previous else ()
        kept = [build for build in locked if build.framework in frameworks]
        if kept:
            pins = [Spec.parse(f"{build.framework}=={build.version}") for build in kept]
            wanted = {(build.framework, build.cuda, build.source) for build in kept}
            for plan in plans(replace(request, packages=(*request.packages, *pins)), self.hosts, self.matrix):
                if wanted <= {(build.framework, build.cuda, build.source) for build in plan.chosen}:
                    yield plan
                    break
        newer = [build for framework in frameworks for build in self._newer(framework, request)]
        yield from plans(request, self.hosts, self.matrix, newer=newer)


def _with_findings(solved: Solved, findings: Iterable[Finding]) -> Solved:
    return replace(solved, findings=ranked([*solved.findings, *findings]))


def _with_wheel_sources(request: Request) -> Request:
    """Rule conda-forge's builds out where the user holds a framework to an index or to hashes."""
    held = {*request.hashes, *(name for index in request.indexes for name in index.packages)}
    if held.isdisjoint(FRAMEWORKS):
        return request
    return replace(request, sources=tuple(source for source in request.sources if source != "conda-forge"))


def _yanked(packages: Iterable[LockedPackage]) -> Iterator[Finding]:
    for package in packages:
        if package.yanked is not None:
            reason = f": {package.yanked}" if package.yanked else ""
            message = f"{package.name} {package.version} was withdrawn (yanked) by its publisher{reason}"
            hint = f"loosen its pin, then run `provision lock --upgrade-package {package.name}`"
            yield Finding("release-yanked", "warning", message, hint)


def _lacking_extras(packages: Iterable[LockedPackage], request: Request) -> Iterator[Finding]:
    lacking = {package.name: package.lacks_extras for package in packages}
    for spec in request.packages:
        for extra in sorted(
            set(map(canonicalize_name, spec.requirement.extras)).intersection(lacking.get(spec.name, ()))
        ):
            message = f"{spec.quoted}: the locked {spec.name} has no extra named {extra}"
            yield Finding(
                "extra-unknown", "warning", message, "correct the name, or ask for a release that has it"
            )
