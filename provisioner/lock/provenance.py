"""Keeping each package on the index that it came from, since another may hold a stranger's of that name."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from provisioner.errors import BadInput
from provisioner.lock.model import Lock, filename_in
from provisioner.registry.index import IndexFile, PackageIndex
from provisioner.registry.index_address import PYPI, Index
from provisioner.registry.secrets import MASK, fits_mask, masked, secret_parts

_CODE = "index-changed"


@dataclass(frozen=True, kw_only=True)
class Origin:
    """Where a package came from. A lock from before indexes were recorded has only the file's address."""

    index: str | None = None
    url: str | None = None
    sha256s: frozenset[str] = frozenset()
    # Another tool's lock names whichever mirror its author had, so there the same files are enough.
    any_mirror: bool = False


@dataclass(frozen=True)
class Provenance:
    origins: Mapping[str, Origin] = field(default_factory=dict)

    @property
    def is_all_pypi(self) -> bool:
        return all(origin.index == PYPI for origin in self.origins.values())

    def check(self, indexes: PackageIndex, name: str, home: Index | None) -> None:
        """Raise unless `home` is the index that the package came from, or the one that it was assigned to."""
        origin = self.origins.get(name)
        if origin is None or (home and name in home.packages):
            return
        now = indexes.registries.label_of(home) if home else None
        if home and now and _is_same(origin, now, home, indexes, name):
            return
        before = origin.index or _place_of(origin.url or "")
        if now is None:
            cause = "and no index is set now"
        elif before == now:
            cause = "and the index at that address now lacks the locked file"
        else:
            cause = f"and would now be taken from {now}"
        raise BadInput(
            _CODE,
            f"{name} came from {before}, {cause}\nanother index may hold a stranger's package of that name",
            "set that index again, in your pip or uv settings or under `indexes` in provision.yaml\n"
            f"if the change is meant, add --upgrade-package {name}, or --allow-index-change for all packages",
            details={"packages": [name]},
        )


def origins_in(locks: Iterable[Lock]) -> dict[str, Origin]:
    origins: dict[str, Origin] = {}
    for lock in locks:
        origins |= {name: Origin(index=index) for name, index in lock.former.items()}
        for package in lock.pip:
            if not (package.asked_url or package.is_git):
                sha256s = frozenset(filter(None, [package.sha256]))
                origins[package.name] = Origin(index=package.index, url=package.url, sha256s=sha256s)
    return origins


def former_indexes(origins: Mapping[str, Origin], lock: Lock) -> dict[str, str]:
    """The private packages that have left the lock, so that adding one again is held to its index too.

    While another package holds the lock to that index, nothing need be remembered.
    """
    present, used = {package.name for package in lock.pip}, {PYPI, *(package.index for package in lock.pip)}
    return {
        name: origin.index
        for name, origin in sorted(origins.items())
        if origin.index and origin.index not in used and name not in present
    }


def check_channels(locks: Iterable[Lock], channels: Sequence[str], names: Sequence[str]) -> None:
    """A channel that is given by name must still lead to the address that supplied the lock's packages."""
    for lock in locks:
        for before in lock.channels:
            name = before.rpartition("/")[2]
            now = next((channel for channel in channels if channel.rpartition("/")[2] == name), before)
            supplied = [package.name for package in lock.conda if package.url.startswith(f"{before}/")]
            if supplied and name in names and name != "conda-forge" and not fits_mask(before, now):
                raise BadInput(
                    _CODE,
                    f"{supplied[0]} came from the channel {_place_of(f'{before}/')}, "
                    f"and would now be taken from {now}",
                    "set that channel's address again in .condarc\n"
                    "if the change is meant, add --allow-index-change",
                    details={"packages": supplied},
                )


def _is_same(origin: Origin, now: str, home: Index, indexes: PackageIndex, name: str) -> bool:
    is_at_address = bool(origin.index and (origin.index == now or fits_mask(home.url, origin.index)))
    if is_at_address and not (origin.url and MASK in now):
        return True
    files = indexes.listed_by(home, name) or ()
    has_the_file = any(file.sha256 in origin.sha256s for file in files)
    if origin.index is None:
        return any(_is_beside(file, origin.url or "") for file in files) or (has_the_file and now == PYPI)
    if is_at_address:
        # Two indexes may differ only under the mask.
        unhashed = (file.filename for file in files if not file.sha256)
        return has_the_file or filename_in(origin.url or "") in unhashed
    # A mirror of PyPI may stand in for PyPI, and PyPI for the mirror.
    return has_the_file and (origin.any_mirror or (home.default and PYPI in (origin.index, now)))


def _is_beside(file: IndexFile, url: str) -> bool:
    return fits_mask(posixpath.dirname(url.partition("?")[0]), posixpath.dirname(file.public_url))


def _place_of(url: str) -> str:
    folder = posixpath.dirname(url.partition("?")[0])
    return masked(folder, secret_parts(folder))
