"""Gathers the files of a bundle: the lock's own, the wheels built from them, and build tools."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from msgspec import structs

from provisioner.environment.built import is_portable, tools_of
from provisioner.environment.standalone.installer import day_made, unpacked
from provisioner.fleet.bundle.archive import Kind, Member
from provisioner.fleet.bundle.build_tools import ToolSurvey
from provisioner.fleet.bundle.git_archive import archive_commit
from provisioner.host.platform import detect_platform
from provisioner.lock.copies import kept_copy, place_of_copy
from provisioner.lock.links import with_indexes_of_sources
from provisioner.model.errors import OperationFailed
from provisioner.model.failures import BuildFailed, Failure
from provisioner.model.findings import Finding
from provisioner.model.lock import Lock, LockedPackage, download_size
from provisioner.model.wording import listed
from provisioner.progress import Meter, Progress, human_size
from provisioner.registry.gateway import Gateway
from provisioner.registry.index import PackageIndex
from provisioner.registry.settings import Registries
from provisioner.solve.backends.rattler_client import CondaClient
from provisioner.solve.backends.uv_process import OLDEST_BUILD_TOOLS, OLDEST_PYTHON
from provisioner.steps.built_wheels import built_wheel
from provisioner.storage.stamps import sha256_of
from provisioner.threads import side_by_side

_PARALLEL_DOWNLOADS = 8


@dataclass
class Cargo:
    """A Cargo is the files that go into one bundle."""

    lock: Lock
    registries: Registries
    scratch: Path
    progress: Progress
    files: dict[Member, Path] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def gather(self, *, builds: bool) -> None:
        packages, index = self.lock.packages, PackageIndex(self.registries)
        label = f"Fetching {len(packages)} packages, {human_size(download_size(packages))}"
        with self.progress.working(label):
            fetched = self._fetch_all(packages, index)
        for package, (path, sha256) in fetched.items():
            self._add(package.manager, package.name, path, sha256)
        for local in self.lock.local:
            if (path := self.registries.root / local.path).is_file():
                self._add("local", local.name, path)
        wheels = {each: self._built(each) if builds else None for each in packages if each.is_source}
        left = {}  # what the other machine may have to build
        for package, wheel in wheels.items():
            travels = wheel and is_portable(wheel, self.lock)
            if wheel:
                glibc = None if travels else detect_platform().glibc
                self._add("built", package.name, wheel, glibc=glibc and str(glibc))
            if not travels:
                left[package] = fetched[package][0]
        if unbuilt := [package for package, wheel in wheels.items() if not wheel]:
            message = f"the bundle holds the source of {listed(each.name for each in unbuilt)}, and no wheel"
            hint = "`sync --from` builds it there, which has not been tried"
            hint += "; a machine that can run the lock builds it as it packs" * builds
            self.findings.append(Finding("bundle-holds-source", "warning", message, hint))
        if any(package.name in self.lock.extensions for package in left):
            for tool, (path, sha256) in self._fetch_all(tools_of(self.lock), index).items():
                self._add("tool", tool.name, path, sha256)
        if self.lock.python >= OLDEST_PYTHON:  # older Pythons build in place, with what the lock holds
            self._add_tools(left)

    def _built(self, package: LockedPackage) -> Path | None:
        try:
            return built_wheel(package, self.lock, self.registries, self.progress)
        except OperationFailed as error:
            if isinstance(error.failure, BuildFailed):
                first, *rest = error.findings
                hint = f"{first.hint}\n--no-build leaves the building to the machine that installs the bundle"
                error.findings = (replace(first, hint=hint), *rest)
            raise

    def _add(self, kind: Kind, name: str, path: Path, sha256: str | None = None, **facts: object) -> None:
        member = structs.replace(Member.of(kind, name, path, sha256), **facts)
        self.files = {other: file for other, file in self.files.items() if other.path != member.path}
        self.files[member] = path

    def _add_tools(self, sources: dict[LockedPackage, Path]) -> None:
        local = [each for each in self.lock.local if not (each.linked or each.path.endswith(".whl"))]
        if self.lock.python.parts < (3, 7):  # which links a folder, and does not build it
            local = [each for each in local if (self.registries.root / each.path).is_file()]
        locked = {each.name for each in self.lock.compilations}  # their tools are in the lock
        sources = {package: path for package, path in sources.items() if package.name not in locked}
        if not (sources or local):
            return
        index = PackageIndex(with_indexes_of_sources(self.lock, self.registries))
        names = listed([*(each.name for each in sources), *(each.name for each in local)])
        self.progress.say(f"Finding the build tools of {names}, which runs their own code")
        with closing(Gateway(index)) as gateway:
            survey = ToolSurvey(self.lock, index, gateway, self.progress)
            for each in local:
                path = self.registries.root / each.path
                try:
                    survey.add_build(path if path.is_dir() else self._unpacked(path), editable=path.is_dir())
                except Failure as failure:
                    message = f"the build tools of {each.name} cannot be packed\n{failure.explanation}"
                    hint = (
                        "give its `build-system.requires` releases that have wheels for the lock's platform"
                    )
                    raise OperationFailed("build-tools-missing", message, hint) from failure
            for package, path in sources.items():
                folder = None
                if package.name not in self.lock.extensions:
                    folder = self._unpacked(path) / package.url.partition("#subdirectory=")[2]
                    with suppress(Failure):  # with a network too, it would be built in place
                        survey.add_build(folder, editable=False)
                made = None if package.is_git else day_made(str(path))
                survey.add_later_tries(
                    folder, max(date.fromisoformat(made), OLDEST_BUILD_TOOLS) if made else None
                )
        for tool, (path, sha256) in self._fetch_all(survey.found, index).items():
            self._add("tool", tool.name, path, sha256, day=survey.found[tool])

    def _unpacked(self, archive: Path) -> Path:
        return Path(unpacked(archive.as_uri(), str(self.scratch)))

    def _fetch_all(
        self, packages: Iterable[LockedPackage], index: PackageIndex
    ) -> dict[LockedPackage, tuple[Path, str]]:
        conda = CondaClient(self.registries, self.lock.channels)
        largest_first = sorted(packages, key=lambda package: -(package.size or 0))
        lacking = (package for package in largest_first if not place_of_copy(package).exists())
        meter = Meter(download_size(lacking), self.progress)

        def fetch(package: LockedPackage) -> tuple[Path, str]:
            url = conda.real_address(package.url) if package.manager == "conda" else package.url
            return self._fetch(replace(package, url=url), index, meter)

        with side_by_side(fetch, largest_first, _PARALLEL_DOWNLOADS) as fetched:
            return dict(zip(largest_first, fetched, strict=True))

    def _fetch(self, package: LockedPackage, index: PackageIndex, meter: Meter) -> tuple[Path, str]:
        """Return a checked file, and its SHA-256."""
        if package.sha256:
            if (copy := place_of_copy(package)).exists() and sha256_of(copy) != package.sha256:
                copy.unlink()
            return kept_copy(package, index, self.progress, meter), package.sha256
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        if package.is_git:
            path = archive_commit(package, self.registries, folder)
        else:
            with index.http.downloaded(package.url, {"md5": package.md5}) as download:
                path = Path(shutil.move(download.path, folder / package.filename))
        return path, sha256_of(path)
