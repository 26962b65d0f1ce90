"""Judges each package with GPU code by the rules of `lock`, against the installed torch and the loader."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from provisioner.doctor.checks.libraries import against_glibc
from provisioner.doctor.checks.setup import Choose, Defect, Install, Rebuild, Remedy, Restack, Setup, Supply
from provisioner.doctor.checks.versions import mismatch_code
from provisioner.doctor.commands import assignment
from provisioner.doctor.installed.installation import PythonPackage
from provisioner.matrix.tables.libraries import cuda_of, providers_of
from provisioner.matrix.tables.readings import has_gpu_releases, readings_of
from provisioner.model.builds import ChosenBuild
from provisioner.model.findings import Finding
from provisioner.model.reading import Part, Reading
from provisioner.model.wording import listed
from provisioner.resolve.rules.binaries import torch_symbols
from provisioner.resolve.rules.binaries.judge import breaches
from provisioner.resolve.rules.binaries.package import Breach, Surroundings

# Extensions name the torch that they were built for in their version: +pt21cu121, +cu12torch2.4cxx11abi.
_BUILT_FOR = re.compile(r"pt(\d)(\d{1,2})(?=cu|cpu)|torch\.?(\d)\.(\d{1,2})")


def check_packages(setup: Setup) -> Iterator[Defect]:
    for package, reading in setup.readings.items():
        yield from _Judged(setup, package, reading).defects()


@dataclass(frozen=True)
class _Judged:
    setup: Setup
    package: PythonPackage
    reading: Reading

    def defects(self) -> Iterator[Defect]:
        found = breaches(self.package.name, self.reading, self._surroundings, self.setup.matrix)
        # conda's own metadata answers for its packages' libraries.
        by_conda = self.setup.installation.from_conda(self.package)
        is_own_build = bool(self.reading.parts) and not self._is_published
        left_out = {"library"} if by_conda else set()
        if is_own_build or not any(host.glibc for host in self.setup.hosts):
            left_out.add("glibc")
        yield from (self._defect(each) for each in found if each.rule not in left_out)
        if not any(breach.steers for breach in found):
            yield from self._labelled_for_another_torch()
            yield from self._out_of_reach()
            yield from self._without_gpu_code()
        # What was built here is judged with all that it loads.
        if is_own_build and any(host.glibc for host in self.setup.hosts):
            loads = self.setup.loader.closure(self._libraries)
            yield from against_glibc(self.setup, self.package, loads, self._rebuild or self._choose)

    @cached_property
    def _surroundings(self) -> Surroundings:
        builds = [framework.build for framework in self.setup.frameworks]
        own = {self.package.name: str(self.package.version)}
        return Surroundings(self.setup.targets, builds, self._has_library, self._lacking_symbols, own)

    @cached_property
    def _libraries(self) -> list[Path]:
        return [path for path in self.package.binaries if path.is_file()]

    def _has_library(self, name: str) -> bool:
        """Tell whether it is there. Packages load another wheel's library by its path, so those count."""
        return bool(self.setup.installation.library_named(name) or self._loader_finds(name))

    def _loader_finds(self, name: str) -> bool:
        return self.setup.loader.finds(name, self._libraries)

    def _lacking_symbols(self, part: Part, torch: ChosenBuild) -> str | None:
        if not (absent := self.setup.torch_symbols.first_lacking(part.torch)):
            return None
        known = torch_symbols.misfit(part.torch, torch, self.setup.installation.arch, self.setup.matrix)
        evidence = f"{part.file} needs {absent[:120]}, which is not there"
        return f"{known or 'it was built against another torch'}\n{evidence}"

    def _defect(self, breach: Breach) -> Defect:
        finding = breach.about(str(self.package))
        if breach.rule == "torch":
            finding = replace(finding, code=mismatch_code(self.package))
        if breach.rule == "library" and not (breach.wheels or breach.framework) and (doubt := self._doubt):
            finding = replace(finding, severity="warning", message=f"{finding.message}\n{doubt}")
        if breach.wheels and finding.severity == "warning":
            # A lock would add the wheel, and its activation put the folder on the path.
            then = f"run doctor again afterwards, as it may have to be on {self.setup.loader.variable}"
            finding = replace(finding, severity="error", message=f"{finding.message}\n{then}")
        remedy = self._remedy(breach) if breach.steers else None
        if breach.conda and not remedy:
            finding = replace(finding, hint=self._from_the_system(breach.conda))
        return Defect(finding, remedy, self.package.name)

    @property
    def _doubt(self) -> str | None:
        """Return why a library that the system lacks may do no harm."""
        if not self.setup.here:
            return "unless the other machine has its own"
        installation = self.setup.installation
        users = (
            user
            for user in installation.packages.values()
            if any(map(installation.needs, user.requires.get(self.package.name, ())))
        )
        return next((f"it came with {user}, which may need it for one feature alone" for user in users), None)

    def _remedy(self, breach: Breach) -> Remedy | None:
        installation = self.setup.installation
        if breach.framework:
            return Choose(self.package.name, framework=breach.framework)
        if breach.below:
            return Install(self.package.name, f"<{breach.below}", self.package.name)
        if breach.rule == "library":
            can_install = not breach.conda or installation.conda
            return Supply(self.package.name, breach.wheels, breach.conda) if can_install else None
        if any(self.package in framework.companions for framework in self.setup.frameworks):
            return Restack((self.package.name,))
        return self._other_release or (self._rebuild if breach.rule != "driver" else None) or self._choose

    def _from_the_system(self, specs: Sequence[str]) -> str:
        wanted = listed(spec.replace(".*", "").replace("|", " or ") for spec in specs)
        return (
            f"install the system's shared libraries of {wanted}; `provision init` takes them from conda-forge"
        )

    @cached_property
    def _other_release(self) -> Install | None:
        """Return the nearest release that the matrices have read, and that passes here."""
        name, matrix, own = self.package.name, self.setup.matrix, self.package.version
        if not self.package.is_from_index or self.setup.installation.from_conda(self.package):
            return None
        passing = [
            version
            for version, reading in readings_of(matrix, name, self.setup.targets.platform).items()
            if version != own and reading.has_kernels >= self.reading.has_kernels
            if not any(
                each.steers and each.rule != "library"
                for each in breaches(name, reading, self._surroundings, matrix)
            )
        ]
        nearest = min((each for each in passing if each > own), default=max(passing, default=None))
        return Install(name, f"=={nearest}", name, alone=self.reading.takes_torch) if nearest else None

    @property
    def _rebuild(self) -> Rebuild | None:
        """Return a new build, unless it is a publisher's wheel, whose source PyPI seldom has."""
        source = self.package.source
        return Rebuild(self.package.name, source) if source and not self._is_published else None

    @cached_property
    def _is_published(self) -> bool:
        """Tell whether it is a publisher's wheel. Some are renamed to manylinux, and keep their own tag."""
        is_known = readings_of(self.setup.matrix, self.package.name, self.setup.targets.platform)
        return self.package.is_manylinux or bool(is_known and self.package.is_from_index)

    @property
    def _choose(self) -> Choose:
        return Choose(self.package.name)

    def _labelled_for_another_torch(self) -> Iterator[Defect]:
        torch, label = self.setup.framework("torch"), _BUILT_FOR.search(self.package.version.local or "")
        series = ".".join(filter(None, label.groups())) if label else None
        is_stable = self.reading.takes_torch and all(
            torch_symbols.is_stable(symbol) for part in self.reading.parts for symbol in part.torch
        )
        if torch and series and not is_stable and not f"{torch.build.version}.".startswith(f"{series}."):
            message = f"{self.package} was built for torch {series}, and {torch.build.version} is installed"
            finding = Finding(mismatch_code(self.package), "warning", message)
            yield Defect(finding, self._rebuild or self._choose, self.package.name)

    def _out_of_reach(self) -> Iterator[Defect]:
        """Report the libraries that it opens by name, and that only lie in a wheel's folder."""
        setup, matrix = self.setup, self.setup.matrix
        majors = {framework.build.cuda.major for framework in setup.frameworks if framework.build.cuda}
        copies = {
            name: copy
            for part in (self.reading.parts if setup.has_gpu else ())
            # A framework of the same CUDA has loaded them, and so has whatever links one of CUDA's.
            if (cuda := cuda_of(matrix, part)) and cuda.major not in majors
            if not any(providers_of(matrix, name) for name in part.links)
            for name in part.opens
            if any(not row.seldom for row in providers_of(matrix, name))
            if (copy := setup.installation.library_named(name)) and not self._loader_finds(name)
        }
        if copies:
            message = f"{self.package} does not find {listed(copies)}, though the environment has the files"
            message += "\nit fails on the GPU, unless the program has loaded them by their paths"
            folders = [*dict.fromkeys(copy.parent for copy in copies.values()), *setup.loader.search_path]
            hint = assignment(setup.loader.variable, folders, setup.installation.os)
            yield Defect(Finding("cuda-library-missing", "warning", message, hint))

    def _without_gpu_code(self) -> Iterator[Defect]:
        setup = self.setup
        is_wanted = setup.has_gpu and all(framework.build.cuda for framework in setup.stack)
        is_cpus = self.package.binaries and not self.reading.has_kernels and setup.installation.os == "linux"
        if is_wanted and is_cpus and has_gpu_releases(setup.matrix, self.package.name):
            message = f"{self.package} has no GPU code, although other builds of it have"
            hint = "if its GPU code is wanted, take another release or its maker's own build"
            yield Defect(Finding("cpu-build", "warning", message, hint))
