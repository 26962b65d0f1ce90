"""Judges the binaries of a list of locked packages, ours or another tool's."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import TypeVar

from provisioner.binaries.reading import modules_in
from provisioner.matrix.tables.libraries import desktop_library, is_read_alone, is_unread, providers_of
from provisioner.matrix.tables.packages import families, framework_packages
from provisioner.matrix.tables.readings import has_gpu_releases
from provisioner.model.builds import ChosenBuild
from provisioner.model.conda_spec import build_in
from provisioner.model.errors import BadInput
from provisioner.model.findings import Finding, ranked
from provisioner.model.lock import LockedPackage, Manager, reached_from
from provisioner.model.reading import RENAMED, Reading
from provisioner.model.versions import Dotted
from provisioner.resolve.rules.binaries.glibc import unstated_glibc
from provisioner.resolve.rules.binaries.judge import (
    breach_of_dependencies,
    breaches,
    unused_twins,
)
from provisioner.resolve.rules.binaries.on_gpu import oldest_driver
from provisioner.resolve.rules.binaries.overlaps import Overlap, overlaps
from provisioner.resolve.rules.binaries.package import Breach, Package, Surroundings
from provisioner.resolve.targets import Targets
from provisioner.solve.binaries.readings import Readings
from provisioner.threads import side_by_side

T = TypeVar("T")

_PARALLEL_READS = 8
_MOST_LISTED = 8  # in search of one library
_LARGEST_UNINDEXED = 10**7
_IN_VAIN = "nothing within the request mends that; where {} or the framework is pinned, another release may"
CUDA_IN_CONDA = frozenset(("cuda-version", "cuda-cudart", "cudatoolkit", "__cuda"))


@dataclass(frozen=True)
class Verdict:
    packages: Sequence[LockedPackage]
    builds: Sequence[ChosenBuild]
    targets: Targets
    source: Readings
    named: Collection[str] = ()  # by the user

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.targets, self.builds, cache(self._has_library), wheels=self._versions("pip"))

    def _versions(self, manager: Manager) -> dict[str, str]:
        return {package.name: package.version for package in self.packages if package.manager == manager}

    @cached_property
    def readings(self) -> Mapping[LockedPackage, Reading]:
        return {package: each for package, each in self._read.items() if isinstance(each, Reading)}

    @cached_property
    def breaches(self) -> list[tuple[LockedPackage, Breach]]:
        return [
            (package, breach)
            for package, reading in self.readings.items()
            if package.name not in self._unused
            for breach in self.breaches_of(package, reading) or self._of_its_dependencies(package, reading)
        ]

    def breaches_of(self, package: LockedPackage, reading: Reading) -> list[Breach]:
        if package.manager == "pip":
            return list(breaches(package.name, reading, self.surroundings, self.source.matrix))
        # conda's own metadata answers for its packages' libraries.
        served = replace(self.surroundings, has_library=lambda _: True)
        return [
            each
            for each in breaches(package.name, reading, served, self.source.matrix)
            if each.rule != "library"
        ]

    def _of_its_dependencies(self, package: LockedPackage, reading: Reading) -> list[Breach]:
        """Judge the NVIDIA wheels of a package that has no kernels, and no framework beside it."""
        if (
            package.manager == "conda"
            or reading.has_kernels
            or self.surroundings.cuda
            or not self.targets.gpus
        ):
            return []
        matrix = self.source.matrix
        nvidias = [
            each for each in self.packages if each.manager == "pip" and is_unread(matrix, "pip", each.name)
        ]
        needed = reached_from(package.dependencies, nvidias)
        wheels = {each.name: each.version for each in nvidias if each.name in needed}
        breach = breach_of_dependencies(package.name, wheels, self.targets, matrix) if wheels else None
        return [breach] if breach else []

    @cached_property
    def overlaps(self) -> list[Overlap]:
        wheels = {package.name: package for package in self.readings if package.manager == "pip"}
        readings = {name: self.readings[package] for name, package in wheels.items()}
        return list(overlaps(readings, lambda name: self.source.files(wheels[name])))

    @property
    def min_driver(self) -> Dotted | None:
        """Return the oldest driver for the packages that are to use the GPU."""
        return max(filter(None, map(oldest_driver, self._working())), default=None)

    @property
    def min_glibc(self) -> Dotted | None:
        """Return the glibc that packages need beyond what their wheels' names say."""
        return max(filter(None, map(unstated_glibc, self._working())), default=None)

    def _working(self) -> Iterator[Package]:
        idle = {package.name for package, breach in self.breaches if breach.steers} | self._unused
        for package, reading in self.readings.items():
            if package.name not in idle:
                yield Package(package.name, reading, self.surroundings, self.source.matrix)

    def findings(self, allow: Collection[str], named: Collection[str] | None = None) -> tuple[Finding, ...]:
        """Return all that there is to say. The errors of the packages in `allow` become warnings.

        `named` are the packages of a request that was searched, so what a rule proposes was tried in vain.
        """

        def told(package: LockedPackage, breach: Breach) -> Finding:
            finding = breach.about(f"{package.name} {package.version}")
            if named is None or package.name in allow or breach.objection.driver:
                return finding
            if package.name not in named and finding.code == "arch-dropped":
                return replace(finding, severity="info")  # its dependant keeps it for later cards
            if not breach.steers:
                return finding
            return replace(finding, hint=_IN_VAIN.format(package.name))

        versions = self._versions("pip")
        about = [({each.name}, told(each, breach)) for each, breach in self.breaches]
        about += [
            ({each.first, each.second}, each.finding(versions, on_gpu=bool(self.targets.gpus)))
            for each in self.overlaps
        ]
        found = (
            each if names.isdisjoint(allow) else replace(each, severity="warning") for names, each in about
        )
        return ranked([*found, *self._cpu_builds(named), *self._damaged()])

    @cached_property
    def _unused(self) -> set[str]:
        return unused_twins([each.name for each in self.readings], self.surroundings, self.source.matrix)

    @cached_property
    def _read(self) -> dict[LockedPackage, Reading | BadInput]:
        def read(package: LockedPackage) -> Reading | BadInput:
            try:
                if self.targets.os == "linux" or self.targets.gpus:
                    return self.source.measured(package)
                return Reading(modules=modules_in(self.source.files(package)))  # no other rule applies
            except BadInput as error:
                if error.code != "damaged-wheel":
                    raise
                return error

        wanted = list(filter(self._is_read, self.packages))
        known = {package: reading for package in wanted if (reading := self.source.shipped(package))}
        others = [package for package in wanted if package not in known]
        fetched = dict(zip(others, _read_all(read, others), strict=True))
        return {package: known.get(package) or fetched[package] for package in wanted}

    def _is_read(self, package: LockedPackage) -> bool:
        matrix = self.source.matrix
        if is_unread(matrix, package.manager, package.name):
            return self._stands_alone(package)
        if package.manager == "conda":
            return bool(self.targets.gpus and CUDA_IN_CONDA & package.dependencies.keys())
        companions = (name for family in families(matrix).values() for name in family.companions)
        is_frameworks = package.name in framework_packages(matrix).difference(companions)
        return not (
            package.is_source or is_frameworks or package.name.removesuffix("-gpu") in families(matrix)
        )

    def _stands_alone(self, package: LockedPackage) -> bool:
        """Tell whether a library of NVIDIA's is neither the toolkit's nor there for another package."""
        return (
            package.manager == "pip"
            and bool(self.targets.gpus)
            and package.name in self.named
            and is_read_alone(self.source.matrix, package.name)
            and not any(package.name in other.dependencies for other in self.packages)
        )

    def _has_library(self, library: str) -> bool:
        """Ask the tables, then the readings, and last the listings of the packages that were not read."""
        matrix = self.source.matrix
        wheels, conda = self._versions("pip"), self._versions("conda")
        providers, desktop = providers_of(matrix, library), desktop_library(matrix, library)
        if any(row.is_among(wheels, conda) for row in providers) or (desktop and desktop.conda in conda):
            return True
        if any(library in reading.libraries for reading in self.readings.values()):
            return True
        unlisted = [] if desktop else self._unlisted(library)
        # The likeliest one usually has it.
        return any(
            library in libraries
            for some in (unlisted[:1], unlisted[1:])
            for libraries in _read_all(self.source.libraries, some)
        )

    def _unlisted(self, library: str) -> list[LockedPackage]:
        """Return the packages with binaries whose libraries no reading names, the likeliest first."""
        matrix = self.source.matrix
        built = [
            each
            for each in self.packages
            if not (each.is_source or each.filename.endswith("-any.whl") or "/noarch/" in each.url)
        ]
        if providers_of(matrix, library):  # besides its providers, only a framework's wheel carries a copy
            return [each for each in built if each.manager == "pip" and each.name in families(matrix)]
        # conda's older format has no index, so a large package would be fetched whole.
        unlisted = (
            each
            for each in built
            if (each not in self._read or each.manager == "conda" or self.source.shipped(each))
            and not (each.filename.endswith(".tar.bz2") and (each.size or 0) > _LARGEST_UNINDEXED)
        )
        stem = library.partition(".so")[0].removeprefix("lib").lower().replace("_", "-")
        needed = {
            name
            for package, reading in self.readings.items()
            if any(library in part.links for part in reading.parts)
            for name in package.dependencies
        }

        def likeness(each: LockedPackage) -> tuple[int, bool]:
            return SequenceMatcher(None, each.name, stem).find_longest_match().size, each.name in needed

        alike = sorted(unlisted, key=likeness, reverse=True)
        if RENAMED.search(library):  # it is a wheel's own copy, as torch has one of libgomp
            return [each for each in alike if each.name in needed or each.name in families(matrix)]
        # Python's own dependencies bring libraries under other names, as openssl brings libcrypto.
        pythons = {name for each in built if each.name == "python" for name in each.dependencies}
        return [*alike[:_MOST_LISTED], *(each for each in alike[_MOST_LISTED:] if each.name in pythons)]

    def _cpu_builds(self, named: Collection[str] | None) -> Iterator[Finding]:
        matrix, is_on_gpu = self.source.matrix, bool(self.targets.gpus)
        for package in self.packages if is_on_gpu else ():
            reading = self.readings.get(package)
            if package.manager == "conda":
                is_cpus = "pytorch" in package.dependencies and "cpu" in build_in(package.filename)
            else:
                is_known = self.source.is_from_pypi(package) and has_gpu_releases(matrix, package.name)
                is_cpus = (
                    reading is not None
                    and not reading.has_kernels
                    and (is_known or "+cpu" in package.version)
                )
            if is_cpus and not is_unread(matrix, package.manager, package.name):
                message = (
                    f"{package.name} {package.version} has no GPU code, although other builds of it have"
                )
                yield Finding(
                    "cpu-build",
                    "warning"
                    if named is None or package.name in named or package.manager == "conda"
                    else "info",
                    message,
                    "if its GPU code is wanted, take another release or its maker's own build",
                )

    def _damaged(self) -> Iterator[Finding]:
        for package, error in self._read.items():
            if isinstance(error, BadInput):
                message = f"the binaries of {package.name} {package.version} were not checked\n{error}"
                yield Finding(
                    "damaged-wheel", "warning", message, "pin another version if it does not install"
                )


def _read_all(read: Callable[[LockedPackage], T], packages: Sequence[LockedPackage]) -> list[T]:
    with side_by_side(read, packages, _PARALLEL_READS) as results:
        return list(results)
