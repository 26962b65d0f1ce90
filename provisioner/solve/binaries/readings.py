"""Gets each locked package's reading: from the matrices, from the cache, or from the file itself."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import msgspec
from packaging.version import Version

from provisioner.binaries.reading import is_read, libraries_in, read_installed, read_package
from provisioner.lock.copies import kept_copy, place_of_copy
from provisioner.lock.links import link_to
from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.readings import known_reading, readings_of
from provisioner.model.index import PYPI
from provisioner.model.lock import LockedPackage
from provisioner.model.reading import Reading
from provisioner.model.request import Spec
from provisioner.model.specifiers import is_exact
from provisioner.model.versions import Dotted
from provisioner.progress import Progress
from provisioner.registry.faults import NoRanges
from provisioner.registry.index import PackageIndex
from provisioner.registry.wheel_files import Wheel, local_wheel
from provisioner.solve.target import glibc_of_wheel
from provisioner.storage.atomic import write_atomically
from provisioner.storage.locations import cache_folder

if TYPE_CHECKING:
    from provisioner.solve.backends.rattler_client import CondaClient

T = TypeVar("T")

_FORMAT = 3  # of the kept readings; raise it when the reader learns something new
_LISTING_PART = 2**18  # bytes to a range request
# Libraries larger than this together are most of their wheel, which is then kept for `sync`.
_MOST_RANGED = 32 * 10**6
_OLDEST_GLIBC = Dotted.parse("2.17")  # every target has this one


@dataclass
class Readings:
    index: PackageIndex
    conda: CondaClient | None
    matrix: Matrix
    platform: str
    progress: Progress
    keeps_wheels: bool = True
    _known: dict[tuple[str, str], Any] = field(default_factory=dict)

    def shipped(self, package: LockedPackage) -> Reading | None:
        """Return what the matrices hold of a release, if the package is PyPI's own."""
        if not self.is_from_pypi(package):
            return None
        return known_reading(self.matrix, package.name, Version(package.version), self.platform)

    def is_from_pypi(self, package: LockedPackage) -> bool:
        registries = self.index.registries
        is_public = package.index in (None, PYPI, registries.label_of(registries.default_index))
        return package.manager == "pip" and is_public and not package.asked_url and "+" not in package.version

    def measured(self, package: LockedPackage) -> Reading:
        read = self._read_conda if package.manager == "conda" else self._read_wheel
        return self._kept(package, "reading", Reading, read)

    def files(self, package: LockedPackage) -> Mapping[str, int]:
        """Return a package's files. A wheel's come with the checksums of their content."""
        return self._kept(package, "files", dict[str, int], self._list)

    def libraries(self, package: LockedPackage) -> Collection[str]:
        """Return the libraries in a package's listing that another could link."""
        return self._kept(package, "libraries", tuple[str, ...], self._list_libraries)

    def _kept(
        self, package: LockedPackage, what: str, kind: type[T], find: Callable[[LockedPackage], T]
    ) -> T:
        key = package.url, what
        path = cache_folder() / "readings" / f"{package.sha256}.{what}.{_FORMAT}.json"
        if key not in self._known:
            with suppress(OSError, msgspec.DecodeError):
                self._known[key] = msgspec.json.decode(path.read_bytes(), type=kind)
        if key not in self._known:
            self._known[key] = find(package)
            if package.sha256:
                write_atomically(path, msgspec.json.encode(self._known[key]).decode())
        return cast(T, self._known[key])

    def _list_libraries(self, package: LockedPackage) -> tuple[str, ...]:
        return libraries_in(self._known.get((package.url, "files")) or self._list(package))

    def _list(self, package: LockedPackage) -> dict[str, int]:
        if package.manager == "conda":
            return dict.fromkeys(self.conda_client().paths(package.url), 0)
        with self._opened(package, _LISTING_PART) as wheel:
            return {path: member.CRC for path, member in wheel.members().items()}

    def _read_wheel(self, package: LockedPackage) -> Reading:
        with ExitStack() as stack:
            wheel = stack.enter_context(self._opened(package, _LISTING_PART))
            native = sum(member.compress_size for path, member in wheel.members().items() if is_read(path))
            if native > _MOST_RANGED:
                stack.enter_context(
                    self.progress.working(f"Reading the binaries of {package.name} {package.version}")
                )
            if native > _MOST_RANGED and self.keeps_wheels and package.sha256:
                wheel = stack.enter_context(local_wheel(kept_copy(package, self.index, self.progress)))
            elif native > 4 * _LISTING_PART:
                wheel = stack.enter_context(self._opened(package, 16 * _LISTING_PART))
            members = wheel.members()
            sizes = {path: member.file_size for path, member in members.items()}
            reading = read_package(sizes, lambda path: wheel.extracted(members[path]))
            reading = reading.beyond_glibc(
                max(_OLDEST_GLIBC, glibc_of_wheel(package.filename) or _OLDEST_GLIBC)
            )
            if not reading.takes_torch or package.asked_url or self._names_its_torch(wheel.requires_dist()):
                return reading
        listed = (file for file in self.index.files(package.name) if file.filename == package.filename)
        return replace(reading, uploaded=next((file.uploaded for file in listed), None))

    @contextmanager
    def _opened(self, package: LockedPackage, part: int) -> Iterator[Wheel]:
        with ExitStack() as stack:
            path: Path | None = place_of_copy(package)
            if not (path and path.exists()):
                url, path = link_to(package, self.index), None
                try:
                    remote = stack.enter_context(self.index.http.open_ranged(url, part))
                except NoRanges:
                    path = (
                        kept_copy(package, self.index, self.progress)
                        if package.sha256
                        else stack.enter_context(self.index.http.downloaded(url, {})).path
                    )
            yield Wheel(stack.enter_context(path.open("rb")) if path else remote, package.filename)

    def conda_client(self) -> CondaClient:
        from provisioner.solve.backends.rattler_client import CondaClient

        self.conda = self.conda or CondaClient(self.index.registries, [])
        return self.conda

    def _read_conda(self, package: LockedPackage) -> Reading:
        """Link the package alone into a scratch folder, which leaves it in the cache for `sync`."""
        from provisioner.solve.backends.rattler_client import CondaRecord

        record = CondaRecord(
            name=package.name,
            version=package.version,
            url=package.url,
            sha256=package.sha256,
            md5=package.md5,
            size=package.size,
            depends=(),
        )
        cache_folder().mkdir(parents=True, exist_ok=True)
        with (
            self.progress.working(f"Reading the binaries of {package.name} {package.version}"),
            tempfile.TemporaryDirectory(dir=cache_folder()) as scratch,
        ):
            prefix = Path(scratch)
            self.conda_client().install([record], prefix, lambda _: None)
            reading = read_installed(
                prefix, (path.relative_to(prefix).as_posix() for path in prefix.rglob("*"))
            )
        # conda's metadata answers for its libraries and its files.
        return Reading(parts=tuple(replace(part, opens=(), torch=(), glibc=None) for part in reading.parts))

    def _names_its_torch(self, requirements: Iterable[str]) -> bool:
        """Tell whether a wheel's metadata caps torch, or a package such as vllm that is tied to one torch."""
        for line in requirements:
            with suppress(ValueError):
                spec = Spec.parse(line)
                if spec.name == "torch" and not spec.versions.contains("9999"):
                    return True
                known = readings_of(self.matrix, spec.name, self.platform) if is_exact(spec.versions) else {}
                if any(each.takes_torch for each in known.values()):
                    return True
        return False
