"""What the binaries have asked of the search so far, and how that changes its plans."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from provisioner.matrix.loader import Matrix
from provisioner.model.conda_spec import conda_name
from provisioner.model.findings import Finding
from provisioner.model.lock import LockedPackage
from provisioner.model.plan import Plan
from provisioner.model.reading import Reading
from provisioner.model.request import Request, Spec
from provisioner.model.wording import listed, named
from provisioner.resolve.rules.binaries.judge import breaches_beside
from provisioner.resolve.rules.binaries.package import Breach
from provisioner.resolve.targets import Targets
from provisioner.solve.search.plans import Answer

Kind = Literal["added", "torch", "older"]


@dataclass(frozen=True)
class Step:
    """A Step is one remedy that was taken for a breach."""

    kind: Kind
    package: LockedPackage
    breach: Breach
    reading: Reading

    @property
    def added(self) -> tuple[str, ...]:
        """Return the names of the packages that it brings in."""
        breach = self.breach
        if self.kind != "added":
            return ()
        if breach.framework:
            return (breach.framework,)
        return (*(Spec.parse(line).name for line in breach.wheels), *map(conda_name, breach.conda))

    def note(self, answer: Answer) -> Finding:
        name, breach = self.package.name, self.breach
        why = breach.about(f"{name} {self.package.version}").message
        if self.kind == "added":
            added = listed([breach.framework] if breach.framework else (*breach.wheels, *breach.conda))
            return Finding("library-added", "info", f"{name} gets {added}\n{why}")
        if self.kind == "torch":
            torches = listed(named(build) for build in answer.builds if build.framework == "torch")
            return Finding("framework-held", "info", f"{torches} was taken to suit {name}\n{why}")
        taken = next((each.version for each in answer.packages if each.name == name), None)
        message = f"{name} is held at {taken}" if taken else f"{name} is kept out"
        return Finding("package-held-back", "info", f"{message}\n{why}")


@dataclass(frozen=True)
class Course:
    request: Request
    constraints: tuple[str, ...] = ()
    conda_constraints: tuple[str, ...] = ()
    settled: frozenset[tuple[str, str]] = frozenset()  # a package, and a breach that it is left with
    steps: tuple[Step, ...] = ()

    def after(self, step: Step) -> Course:
        """Take a step. One back drops what the later release was given, save a framework."""
        kept = (
            each
            for each in self.steps
            if step.kind != "older"
            or each.package.name != step.package.name
            or each.kind == "older"
            or each.breach.framework
        )
        return replace(self, steps=(*kept, step))

    @property
    def wheels(self) -> tuple[str, ...]:
        return tuple(line for step in self.steps if step.kind == "added" for line in step.breach.wheels)

    @property
    def conda(self) -> tuple[str, ...]:
        return tuple(spec for step in self.steps if step.kind == "added" for spec in step.breach.conda)

    @property
    def needs(self) -> tuple[tuple[str, str], ...]:
        """Return each package that was given another, with that one."""
        return tuple((step.package.name, name) for step in self.steps for name in step.added)

    @property
    def tied(self) -> dict[LockedPackage, Reading]:
        """Return the packages that torch has to suit."""
        return {step.package: step.reading for step in self.steps if step.kind == "torch"}

    def amended(self, plans: Iterable[Plan], targets: Targets, matrix: Matrix) -> Iterator[Plan]:
        pins = [f"{each.name}=={each.version}" for each in self.tied if not each.asked_url]
        for plan in plans:
            found = (
                each
                for package, reading in self.tied.items()
                for each in breaches_beside(package.name, reading, plan.chosen, targets, matrix)
            )
            if not any(breach.steers and breach.rule == "torch" for breach in found):
                yield replace(
                    plan,
                    pypi=(*plan.pypi, *self.wheels),
                    pypi_constraints=(*plan.pypi_constraints, *self.constraints, *pins),
                    conda=(*plan.conda, *self.conda),
                    conda_constraints=(*plan.conda_constraints, *self.conda_constraints),
                )

    def with_edges(self, answer: Answer) -> Answer:
        """Record each wheel that was added for a package among that package's dependencies."""
        wheels = {package.name for package in answer.packages if package.manager == "pip"}

        def with_needs(package: LockedPackage) -> LockedPackage:
            added = {need: "*" for name, need in self.needs if name == package.name and need in wheels}
            return replace(package, dependencies={**added, **package.dependencies}) if added else package

        return replace(answer, packages=tuple(map(with_needs, answer.packages)))

    def notes(self, answer: Answer) -> list[Finding]:
        """Tell each step. Of a package's steps back, only the one from its newest release is told."""
        told: dict[object, Step] = {}
        for step in self.steps:
            told.setdefault(step if step.kind == "added" else (step.package.name, step.kind), step)
        return [step.note(answer) for step in told.values()]
