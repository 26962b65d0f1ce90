"""Searches again, depth first, until every binary passes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from provisioner.model.errors import NoCompatibleStack
from provisioner.model.findings import Finding
from provisioner.model.host import Host
from provisioner.model.lock import LockedPackage
from provisioner.model.plan import Plan
from provisioner.model.request import Request
from provisioner.resolve.rules.binaries.package import Breach
from provisioner.resolve.targets import Targets
from provisioner.solve.binaries.conda_builds import conda_build_findings
from provisioner.solve.binaries.course import Course
from provisioner.solve.binaries.cpu_twins import without_cpu_twins
from provisioner.solve.binaries.glibc import refusals_for_glibc
from provisioner.solve.binaries.hollow_releases import above_placeholders, without_gpu_code
from provisioner.solve.binaries.readings import Readings
from provisioner.solve.binaries.remedies import Remedies
from provisioner.solve.binaries.verdict import Verdict
from provisioner.solve.search.plans import Answer, Search
from provisioner.solve.search.trace import Trace

Amend = Callable[[Iterable[Plan]], Iterator[Plan]]


@dataclass(frozen=True)
class Passed:
    search: Search
    answer: Answer
    verdict: Verdict
    findings: tuple[Finding, ...]
    supplied: tuple[tuple[str, str], ...]  # a package, and one that was added for it


@dataclass(frozen=True)
class Failed:
    package: LockedPackage
    breach: Breach
    oldest_read: str | None = None  # set where the budget ended before the package's releases did


@dataclass
class Steering:
    solve: Callable[[Request, Amend], tuple[Search, Answer]]  # raises NoCompatibleStack
    readings: Readings
    hosts: Sequence[Host]
    targets: Targets
    trace: Trace

    def follow(self, course: Course) -> Passed | Failed:
        """Return the first answer on this course whose binaries pass, or the breach that nothing mends."""
        request, targets, readings = course.request, self.targets, self.readings
        search, answer = self._solved(course)
        if floors := {*above_placeholders(answer.packages, request, readings.index)} - {*course.constraints}:
            return self.follow(replace(course, constraints=(*course.constraints, *sorted(floors))))
        answer, named = course.with_edges(answer), {spec.name for spec in request.packages}
        verdict = Verdict(answer.packages, answer.builds, targets, readings, named)
        packages, left_out = without_cpu_twins(answer.packages, verdict.overlaps, {*named, *request.allow})
        if left_out:
            answer, verdict = replace(answer, packages=packages), replace(verdict, packages=packages)
        wheels = {package.name for package in answer.packages} - _sources_in(answer)
        previous = search.solver.previous
        keeps_torch = bool(previous and any(build.framework == "torch" for build in previous.builds))
        # What is fatal goes first, so that the search for an optional part cannot use up its budget.
        for package, breach in sorted(
            verdict.breaches, key=lambda pair: pair[1].objection.severity != "error"
        ):
            key, is_fatal = (package.name, breach.objection.reason), breach.objection.severity == "error"
            if (
                not (breach.steers or breach.libraries)
                or package.name in request.allow
                or key in course.settled
            ):
                continue
            self.trace.note(f"  {breach.about(f'{package.name} {package.version}').message}")
            failed = Failed(package, breach)
            for remedy in Remedies(course, package, breach, verdict, self.trace).best_first(
                keeps_torch=keeps_torch
            ):
                found = self._outcome(remedy)
                if not isinstance(found, Passed):
                    failed = _told_better(failed, found)
                # Source passes only because there is nothing to read.
                elif _sources_in(found.answer).isdisjoint(wheels) and (
                    _is_mended(found, package, breach)
                    if is_fatal
                    else _is_worth_it(found, verdict, answer, package, breach)
                ):
                    return found
            if is_fatal:
                return failed
            course = replace(course, settled=course.settled | {key})
        search.is_steered = bool(course.tied)
        search.stepped_back = frozenset(step.package.name for step in course.steps if step.kind == "older")
        findings = (*verdict.findings(request.allow, named), *left_out, *course.notes(answer))
        findings += (*without_gpu_code(verdict, course), *conda_build_findings(verdict, request, self.hosts))
        return Passed(search, answer, verdict, findings, course.needs)

    def _solved(self, course: Course) -> tuple[Search, Answer]:
        targets, readings = self.targets, self.readings
        try:
            return self.solve(course.request, lambda plans: course.amended(plans, targets, readings.matrix))
        except NoCompatibleStack as error:
            if error.code != "unsolvable" or targets.os != "linux" or readings.index.registries.offline:
                raise
            raise next(
                refusals_for_glibc(course.request, course.constraints, targets, readings.index), error
            ) from None

    def attempt(self, course: Course) -> Passed | None:
        found = self._outcome(course)
        return found if isinstance(found, Passed) else None

    def _outcome(self, course: Course) -> Passed | Failed | NoCompatibleStack | None:
        """Return None, with no search, for a step back once the budget is spent. Other remedies are few."""
        is_step_back = bool(course.steps) and course.steps[-1].kind == "older"
        try:
            return None if is_step_back and self.trace.is_spent else self.follow(course)
        except NoCompatibleStack as error:
            return error


def _told_better(failed: Failed, after: Failed | NoCompatibleStack | None) -> Failed:
    """Return the failure with what a remedy for it came to."""
    breach = failed.breach
    if after is None:
        is_worth_going_on = breach.older_may_pass and not breach.is_long_shot
        return replace(failed, oldest_read=failed.package.version) if is_worth_going_on else failed
    if isinstance(after, NoCompatibleStack):
        if not breach.framework:
            return failed
        reason = f"it links {breach.framework}, which cannot be added: {after.findings[0].message}"
        return replace(failed, breach=replace(breach, objection=replace(breach.objection, reason=reason)))
    if after.package.name != failed.package.name:
        return failed
    # A missing framework was added, so what is wrong beside it is the real cause.
    is_cause = breach.framework and after.package.version == failed.package.version
    return after if is_cause else replace(failed, oldest_read=after.oldest_read or failed.oldest_read)


def _sources_in(answer: Answer) -> set[str]:
    return {package.name for package in answer.packages if package.is_source}


def _is_mended(after: Passed, package: LockedPackage, breach: Breach) -> bool:
    """Tell whether it now runs on the GPU. In an older release, the same fault may only be a warning."""
    left = (other for each, other in after.verdict.breaches if each.name == package.name)
    return not (breach.objection.gpu and any(other.steers and other.objection.gpu for other in left))


def _is_worth_it(after: Passed, was: Verdict, before: Answer, package: LockedPackage, breach: Breach) -> bool:
    """Tell whether an optional part now works, with no step back by another package that the user named."""
    verdict, name = after.verdict, package.name
    left = (other for each, other in verdict.breaches if each.name == name and other.rule == breach.rule)
    if any(other.steers or other.libraries for other in left):
        return False
    has_kernels = any(each.name == name and reading.has_kernels for each, reading in verdict.readings.items())
    if breach.objection.gpu and was.readings[package].has_kernels and not has_kernels:
        return False
    return (after.search.solver.named - {name}).isdisjoint(
        after.answer.solution.behind(before.solution.versions)
    )
