"""Lists the courses that may mend a breach: a further package, another torch, or an older release."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from provisioner.matrix.tables.readings import readings_of
from provisioner.model.lock import LockedPackage
from provisioner.model.markers import extras_named
from provisioner.model.request import Spec
from provisioner.model.specifiers import is_exact
from provisioner.model.versions import Dotted
from provisioner.resolve.names import Dependency
from provisioner.resolve.rules.binaries.package import Breach
from provisioner.solve.binaries.course import Course, Kind, Step
from provisioner.solve.binaries.verdict import Verdict
from provisioner.solve.search.trace import Trace
from provisioner.solve.target import Target

# A step back to a release that nobody has read costs this much of the budget, whether or not it is cached.
_COST_OF_A_READING = 4
_BYTES_TO_A_SOLVE = 50 * 10**6
_LARGE = 50 * 10**6
_MOST_BY_PATCH = 6  # steps back, after which a package goes by minors


@dataclass(frozen=True)
class Remedies:
    course: Course
    package: LockedPackage
    breach: Breach
    verdict: Verdict
    trace: Trace

    def best_first(self, *, keeps_torch: bool) -> Iterator[Course]:
        """Yield the courses lazily. A torch that is locked already moves only if nothing else helps."""
        yield from self._framework()
        for wheels in self._from_its_extras() if self.breach.libraries else [self.breach.wheels]:
            yield from self._supplied(replace(self.breach, wheels=wheels))
        for remedy in (self._older, self._other_torch) if keeps_torch else (self._other_torch, self._older):
            yield from remedy()
        yield from self._kept_out()

    def _after(self, kind: Kind, breach: Breach | None = None) -> Course:
        reading = self.verdict.readings[self.package]
        return self.course.after(Step(kind, self.package, breach or self.breach, reading))

    def _framework(self) -> Iterator[Course]:
        name, framework, request = self.package.name, self.breach.framework, self.course.request
        if framework and not any(spec.name == framework for spec in request.packages):
            wanted = Dependency.parse(framework, f"a dependency of {name}")
            yield replace(
                self._after("added"), request=replace(request, packages=(*request.packages, wanted))
            )

    def _supplied(self, breach: Breach) -> Iterator[Course]:
        if not {*breach.wheels, *breach.conda} <= {*self.course.wheels, *self.course.conda}:
            yield self._after("added", breach)

    def _from_its_extras(self) -> Iterator[tuple[str]]:
        """Yield each requirement of the package's extras that is named after a library which it lacks."""
        package, index = self.package, self.verdict.source.index
        stems = {name.partition(".so")[0].removeprefix("lib").lower() for name in self.breach.libraries}
        files = (
            (file for file in index.files(package.name) if file.filename == package.filename)
            if not package.asked_url
            else ()
        )
        lines = {
            line.partition(";")[0]
            for file in files
            for line in index.facts.requires_dist(file)
            if extras_named(line)
        }
        for line in sorted(lines, reverse=True):
            with suppress(ValueError):
                spec = Spec.parse(line)
                is_other = spec.name != package.name and not spec.requirement.url
                if is_other and spec.name.removeprefix("lib").partition("-")[0] in stems:
                    yield (spec.text,)

    def _other_torch(self) -> Iterator[Course]:
        tied = ((each.name, each.version, reading) for each, reading in self.course.tied.items())
        tie = self.package.name, self.package.version, self.verdict.readings[self.package]
        if self.breach.rule == "torch" and tie not in tied:
            yield self._after("torch")

    def _older(self) -> Iterator[Course]:
        package, course, request = self.package, self.course, self.course.request
        own = [
            spec
            for spec in (*request.packages, *request.constraints, *request.overrides)
            if spec.name == package.name
        ]
        if (
            not self.breach.steers
            or package.asked_url
            or any(is_exact(spec.requirement.specifier) for spec in own)
        ):
            return
        after = self._after("older")
        if package.manager == "conda":
            if self._may_look_further():
                bound = f"{package.name} <{package.version}"
                yield replace(after, conda_constraints=(*course.conda_constraints, bound))
        elif bounds := f"<{self.breach.below}" if self.breach.below else self._bounds(own):
            yield replace(after, constraints=(*course.constraints, f"{package.name}{bounds}"))

    def _kept_out(self) -> Iterator[Course]:
        """Forbid a dependency that no release of its own can mend, so that its dependant steps back."""
        package, course = self.package, self.course
        is_named = any(spec.name == package.name for spec in course.request.packages)
        if package.manager == "pip" and self.breach.objection.severity == "error" and not is_named:
            after = self._after("older")
            yield replace(after, constraints=(*course.constraints, f"{package.name}<0"))

    def _bounds(self, own: list[Spec]) -> str | None:
        """Return a range without this release, those known to fail alike, and those with no wheel to read."""
        package, source = self.package, self.verdict.source
        version = Version(Version(package.version).public)
        known = (
            readings_of(source.matrix, package.name, source.platform) if source.is_from_pypi(package) else {}
        )
        for older in sorted((each for each in known if each < version), reverse=True):
            found = self.verdict.breaches_of(package, known[older])
            fails = any(each.steers and each.rule == self.breach.rule for each in found)
            if not fails and all(older in spec.versions for spec in own):
                return f"<{version}"
            version = older
        # The patch releases of one minor are mostly built alike, and large wheels are costly to compare.
        steps = sum(step.kind == "older" and step.package.name == package.name for step in self.course.steps)
        is_costly = (package.size or 0) > _LARGE or steps >= _MOST_BY_PATCH
        by_minor = is_costly and (version.major or version.minor)
        ceiling = f"{version.major}.{version.minor}" if by_minor else str(version)
        files = source.index.matching(package.name, SpecifierSet(f"<{ceiling}"), self.course.request.as_of)
        target = Target(Dotted.parse("3"), source.platform, None)
        built = {file.version for file in files if target.suits_another_python(file.filename)}
        if not (built and self._may_look_further()):
            return None
        skipped = sorted({file.version for file in files if file.version > min(built)} - built)
        return ",".join([f">={min(built).public}", f"<{ceiling}", *(f"!={each}" for each in skipped)])

    def _may_look_further(self) -> bool:
        """Tell whether a release that nobody has read is worth reading, and pay for it."""
        breach = self.breach
        if breach.older_may_pass:
            doubt = 4 if breach.is_long_shot else 1 if breach.objection.severity == "error" else 2
            self.trace.spend(doubt * (_COST_OF_A_READING + (self.package.size or 0) // _BYTES_TO_A_SOLVE))
        return breach.older_may_pass
