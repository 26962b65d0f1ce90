"""One run of uv's resolver for a target."""

from __future__ import annotations

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from packaging.specifiers import SpecifierSet

from provisioner.matrix.tables.packages import Misdeclared
from provisioner.model.addresses import public_url, tokens_in
from provisioner.model.errors import OperationFailed
from provisioner.model.failures import BuildFailed, Conflict, MissingPackage
from provisioner.model.index import Index, is_variant
from provisioner.model.lock import LockedPackage, filename_in
from provisioner.model.markers import extras_named
from provisioner.model.request import Spec
from provisioner.progress import Progress
from provisioner.project.local_packages import located
from provisioner.registry.gateway import Gateway
from provisioner.registry.index import PackageIndex
from provisioner.registry.settings import Registries
from provisioner.solve.backends.head_start import head_start
from provisioner.solve.backends.pypi_job import PypiJob
from provisioner.solve.backends.stub_wheel import stub_filename, stub_wheel
from provisioner.solve.backends.transfer_faults import transfer_fault
from provisioner.solve.backends.uv_build_tools import BuildSite, BuildTools
from provisioner.solve.backends.uv_process import date_flags, index_config, run_uv
from provisioner.solve.backends.uv_reports import (
    PROJECT,
    lacking_extras_in,
    may_hide_a_refusal,
    solve_failure,
    source_that_failed,
    yanked_in,
)
from provisioner.solve.file_details import package_of_file
from provisioner.solve.target import MACOS_VERSION, Target
from provisioner.storage.toml_text import dump_for_a_program, parse_toml

T = TypeVar("T")

EVERYTHING = (":all:",)
_ANNOTATED = re.compile(r"^([\w.-]+)(?:==\S+| @ ).*?(?:# via (.*))?$", re.MULTILINE)
# jemalloc in uv keeps freed pages for ten seconds by default, which is a third of a large solve's peak.
_FRUGAL_HEAP = {"_RJEM_MALLOC_CONF": "dirty_decay_ms:0"}


@dataclass
class PypiSolver:
    """Each method raises a Failure when uv proves that there is no solution, or a package does not build."""

    registries: Registries
    progress: Progress
    gateway: Gateway
    is_plain: bool  # there is one open index and always was, so uv can go past the gateway, which is faster
    announce_sources: Callable[[Iterable[str]], None]
    build_tools: BuildTools
    # A search often asks again, with one more conda package or a pin that the last answer has.
    _solved: list[tuple[PypiJob, object, tuple[LockedPackage, ...]]] = field(default_factory=list)
    _dependants: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    _conflicts: dict[str, Conflict] = field(default_factory=dict)

    def solve(
        self, job: PypiJob, only_wheels: Sequence[str] = EVERYTHING, builder: Path | None = None
    ) -> tuple[LockedPackage, ...]:
        """Return packages without their `dependencies`. `builder` is the Python that runs an sdist's code."""
        way = tuple(only_wheels), builder
        for earlier, its_way, packages in self._solved:
            if its_way == way and job.is_answered_by(earlier, packages):
                return packages
        packages = self._unless_refuted(repr((job, way)), lambda: self._solve(job, only_wheels, builder))
        self._solved.append((job, way, packages))
        return packages

    def _unless_refuted(self, question: str, ask: Callable[[], T]) -> T:
        if question in self._conflicts:
            raise self._conflicts[question]
        try:
            return ask()
        except Conflict as conflict:
            self._conflicts[question] = conflict
            raise

    def _preferences(self, job: PypiJob) -> Mapping[str, str]:
        solved = (package for _, _, packages in self._solved for package in packages)
        graphs = self._dependants.values()
        pairs = {(user, each) for each in solved for graph in graphs for user in graph.get(each.name, ())}
        return {**head_start(job, pairs, self.index_for(job)), **job.prefer} if pairs else job.prefer

    def _solve(
        self, job: PypiJob, only_wheels: Sequence[str], builder: Path | None
    ) -> tuple[LockedPackage, ...]:
        is_direct = self._goes_direct(job)
        with _workspace(job, self.registries) as folder:
            # uv keeps the versions that it finds in its output file.
            preferred = [
                {"name": name, "version": version} for name, version in self._preferences(job).items()
            ]
            output = folder / "pylock.toml"
            output.write_text(
                dump_for_a_program({"lock-version": "1.0", "created-by": "uv", "packages": preferred}),
                "utf-8",
            )
            flags = [f"--output-file={output.name}", *(f"--only-binary={name}" for name in only_wheels)]
            report = self._compile(job, flags, self.registries, builder, folder)
            yanked = yanked_in(report)
            entries = parse_toml(output.read_text("utf-8"), output.name).get("packages", ())
            if is_direct and any(map(_needs_our_client, entries)):
                self.is_plain = False
                return self.solve(job, only_wheels, builder)
            wanted = (entry for entry in entries if entry["name"] not in job.provided)
            packages = (self._package(entry, job.target, folder) for entry in wanted)
            return tuple(
                replace(each, yanked=yanked.get(each.name), lacks_extras=lacking_extras_in(report, each.name))
                for each in packages
            )

    def index_for(self, job: PypiJob) -> PackageIndex:
        """Return the indexes as this job sees them."""
        return self.gateway.view(build_indexes(job, self.registries))

    def dependants(
        self, job: PypiJob, solved: Sequence[LockedPackage], builder: Path | None
    ) -> dict[str, list[str]]:
        """Return each package that is needed or provided, with those that need it.

        Every version is held, so what the cache happens to hold cannot sway the result.
        """
        pins = [
            f"{package.name}=={package.version}"
            for package in solved
            if package.name not in job.provided and not package.asked_url
        ]
        job = replace(job, constraints=(*job.constraints, *pins))
        question = repr((job, builder))
        if question not in self._dependants:
            self._dependants[question] = self._unless_refuted(question, lambda: self._annotated(job, builder))
        return self._dependants[question]

    def _annotated(self, job: PypiJob, builder: Path | None) -> dict[str, list[str]]:
        flags = ("--output-file=solved.txt", "--annotation-style=line")
        with _workspace(job, self.registries) as folder:
            # `solve` has just fetched all this. Only what the cache lacks is asked again online.
            if self._goes_direct(job):
                try:
                    self._compile(job, flags, replace(self.registries, offline=True), builder, folder)
                except (BuildFailed, OperationFailed):
                    pass
                except Conflict as conflict:
                    # After a release a mirror's servers may differ, and a later solve cache the older page.
                    if not conflict.absent:
                        raise
            if not (folder / "solved.txt").exists():
                self._compile(job, flags, self.registries, builder, folder)
            lines = _ANNOTATED.findall((folder / "solved.txt").read_text("utf-8"))
        return {name: via.split(", ") for name, via in lines}

    def _goes_direct(self, job: PypiJob) -> bool:
        return self.is_plain and not build_indexes(job, self.registries)

    def _compile(
        self, job: PypiJob, flags: Sequence[str], registries: Registries, builder: Path | None, folder: Path
    ) -> str:
        """Run uv, and return what it printed."""
        # A local package's `[tool.uv.sources]` were read with the project, and may name what is left out.
        command = ["pip", "compile", "pyproject.toml", "--no-sources", "--no-header"]
        command += [
            f"--python={builder or sys.executable}",
            *job.target.uv_flags,
            *flags,
            *date_flags(job.as_of),
        ]
        command += [f"--{kind}={kind}.txt" for kind in ("constraints", "overrides") if getattr(job, kind)]
        command += [f"--exclude-newer-package={name}=false" for name in job.undated if job.as_of]
        gateway = None if self._goes_direct(job) else self.gateway
        config = index_config(
            registries, gateway, build_indexes(job, registries), wheels_only=builder is None
        )
        corrections = {"dependency-metadata": list(map(_metadata, job.corrections))}
        retried: set[Spec] = set()
        while True:
            finished = run_uv(
                command,
                registries,
                cwd=folder,
                variables={
                    **_FRUGAL_HEAP,
                    **os.environ,
                    "MACOSX_DEPLOYMENT_TARGET": ".".join(map(str, MACOS_VERSION)),
                },
                on_build=(lambda name: self.announce_sources([name])) if builder else None,
                config=config | corrections | self.build_tools.settings(builder),
                through_gateway=gateway is not None,
            )
            if finished.ok:
                return finished.stdout
            source = None if registries.offline else source_that_failed(finished.stdout)
            if not (builder and source) or source in retried:
                break
            retried.add(source)
            site = BuildSite(
                builder=builder,
                python=job.target.python,
                index=self.index_for(job),
                config=config,
                through_gateway=gateway is not None,
            )
            if not self.build_tools.hold_back(source := _as_asked(source, job, registries), site):
                break
        failure = solve_failure(finished.stdout, job.asked_about)
        if builder and source and isinstance(failure, BuildFailed):
            failure = self.build_tools.remaining_failure(source, builder, failure)
        if registries.offline:
            raise (None if self.registries.offline else transfer_fault(finished.stdout)) or failure
        for line in () if job.asked_about else finished.stdout.splitlines():
            self.progress.detail(line)
        if gateway is None and may_hide_a_refusal(failure, finished.stdout):
            self.is_plain = False  # our own client may be able to name the cause
            return self._compile(job, flags, self.registries, builder, folder)
        # Our own client tells a sign-in page or a refusal from a missing package.
        if isinstance(failure, MissingPackage):
            self.index_for(job).files(failure.package)
        elif (
            isinstance(failure, Conflict)
            and failure.unlisted
            and not self.index_for(job).files(failure.unlisted)
        ):
            failure = MissingPackage(
                explanation=failure.explanation, packages=failure.packages, package=failure.unlisted
            )
        raise self.gateway.fault_behind(finished.stdout) or failure

    def _package(self, entry: dict[str, Any], target: Target, folder: Path) -> LockedPackage:
        name, version = entry["name"], entry.get("version", "0")
        wheels = {filename_in(_address(wheel, folder)): wheel for wheel in entry.get("wheels", ())}
        named = entry.get("vcs") or entry.get("archive") or entry.get("directory")
        file = named or wheels.get(target.best_wheel(wheels) or "") or entry.get("sdist")
        if not file:
            explanation = f"{name}=={version} has no wheels for Python {target.python} on {target.platform}"
            raise Conflict(explanation=explanation, packages=frozenset([name]), depends_on_python=True)
        if listed := self.gateway.file_behind(_address(file, folder)):
            return package_of_file(name, listed, self.registries)
        url = public_url(_address(file, folder))
        if "vcs" in entry:
            url = f"git+{url}@{file['commit-id']}"
        if named and file.get("subdirectory"):
            url += f"#subdirectory={file['subdirectory']}"
        return LockedPackage(
            name=name,
            version=version,
            manager="pip",
            url=url,
            sha256=file.get("hashes", {}).get("sha256"),
            size=file.get("size"),
            asked_url=url if named else None,
            index=None if named else self.registries.label_of(self.registries.default_index),
        )


def build_indexes(job: PypiJob, registries: Registries) -> list[Index]:
    """Return the indexes from which a plan takes the builds that are not PyPI's."""
    labelled = tuple(Spec.parse(line).name for line in job.requirements if job.find_links and "+cu" in line)
    indexes = [Index(url=page, packages=labelled, explicit=True, flat=True) for page in job.find_links]
    if job.pytorch_variant:
        url = registries.pytorch_index(job.pytorch_variant)
        indexes.append(Index(url=url, packages=job.pytorch_packages, explicit=True))
    return [*indexes, *job.prebuilt]


def _as_asked(source: Spec, job: PypiJob, registries: Registries) -> Spec:
    """Return a package at an address as the job names it, since uv's report leaves out the login."""
    lines = (*job.overrides, *job.requirements, *job.constraints) if source.requirement.url else ()
    same = (spec for spec in map(Spec.parse, lines) if spec.name == source.name and spec.requirement.url)
    return next((Spec.parse(located(spec.text, registries.root)) for spec in same), source)


def _needs_our_client(entry: Mapping[str, Any]) -> bool:
    """Tell whether a mirror turns out to sign its links, or to hold a build for some device beside PyPI's."""
    files = [*entry.get("wheels", ()), *filter(None, [entry.get("sdist")])]
    is_labelled = is_variant(entry.get("version", "").partition("+")[2])
    return any(is_labelled or "?" in url or tokens_in(url) for url in (file.get("url", "") for file in files))


@contextmanager
def _workspace(job: PypiJob, registries: Registries) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="provision-") as scratch:
        folder = Path(scratch)
        stubs = [
            f"{name} @ {_stub(folder, name, version).as_uri()}" for name, version in job.provided.items()
        ]
        wanted = [*(located(line, registries.root) for line in job.requirements), *stubs]
        project = {"project": {"name": PROJECT, "version": "0", "dependencies": wanted}}
        (folder / "pyproject.toml").write_text(dump_for_a_program(project), "utf-8")
        for kind, lines in (("constraints", job.constraints), ("overrides", _at_their_addresses(job, stubs))):
            text = "".join(
                f"{located(line, registries.root, is_limit=kind == 'constraints')}\n" for line in lines
            )
            (folder / f"{kind}.txt").write_text(text, "utf-8")
        yield folder


def _at_their_addresses(job: PypiJob, stubs: Sequence[str]) -> Iterator[str]:
    """Yield the overrides. One that only bounds a version would otherwise replace a package's address too."""
    lines = (*job.constraints, *job.requirements, *stubs) if job.overrides else ()
    addresses = {spec.name: spec.requirement.url for spec in map(Spec.parse, lines) if spec.requirement.url}
    for spec in map(Spec.parse, job.overrides):
        requirement = copy(spec.requirement)
        if spec.name in addresses and not requirement.url:
            requirement.specifier, requirement.url = SpecifierSet(), addresses[spec.name]
        yield str(requirement)


def _metadata(release: Misdeclared) -> dict[str, object]:
    extras = sorted(extras_named(" ".join(release.requires)))
    return {
        "name": release.name,
        "version": release.version,
        "requires-dist": list(release.requires),
        "provides-extra": extras,
    }


def _stub(folder: Path, name: str, version: str) -> Path:
    """Write an empty wheel in a conda package's place: uv checks its version, and takes nothing for it."""
    path = folder / stub_filename(name, version)
    path.write_bytes(stub_wheel(name, version))
    return path


def _address(file: dict[str, Any], folder: Path) -> str:
    """uv gives a local package by its path."""
    return file.get("url") or Path(os.path.normpath(folder / file["path"])).as_uri()
