"""What a new lock may change of the one before it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from packaging.utils import canonicalize_name

from provisioner.errors import BadInput
from provisioner.lock.model import Lock, LockedPackage
from provisioner.lock.other_locks import OtherLock
from provisioner.matrix.packages import pypi_name
from provisioner.matrix.tables import Matrix
from provisioner.storage.fields import closest


@dataclass(frozen=True, kw_only=True)
class Leeway:
    upgrade_packages: tuple[str, ...] = ()  # these may take another version, and another index
    index_change: bool = False  # every package may take another index
    replace_foreign: bool = False  # a conda-lock.yml of another tool's may be replaced
    other_lock: OtherLock | None = None  # whose pins stand in while the project has no lock of ours


NO_LEEWAY = Leeway()


def without_pins(lock: Lock, names: Collection[str], matrix: Matrix) -> Lock:
    """The lock less these packages' pins. With Python go the conda packages that were built for it."""

    def stays(package: LockedPackage) -> bool:
        if package.manager == "pip":
            return package.name not in names
        return not {"python", canonicalize_name(package.name), pypi_name(matrix, package.name)} & set(names)

    builds = tuple(build for build in lock.builds if build.framework not in names)
    return replace(lock, packages=tuple(filter(stays, lock.packages)), builds=builds)


def check_locked(names: Sequence[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            close = closest(name, known)
            hint = f"did you mean {close}?" if close else "name a package of the lock"
            raise BadInput("package-not-listed", f"--upgrade-package: {name} is not in the lock", hint)
