"""Reduces hosts to what the rules ask about. A thousand machines become a handful of targets."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.cuda_libraries import TOOLKITS
from provisioner.matrix.tables.drivers import cuda_ceiling, is_tegra, newest_branch_for
from provisioner.matrix.tables.forward_compatibility import cuda_beneath
from provisioner.model.findings import Finding, errors_in, ranked
from provisioner.model.host import Host
from provisioner.model.versions import Capability, Dotted
from provisioner.model.wording import listed

# What current wheels need, and what RHEL 8, the oldest distribution still in wide use, has.
ASSUMED_GLIBC = Dotted.parse("2.28")
RECENT_GLIBC = Dotted.parse("2.35")  # Ubuntu 22.04's; tried where the assumed one has no solution
_NEWEST = 10**9


@dataclass(frozen=True, kw_only=True)
class TargetGpu:
    """A TargetGpu is one kind of GPU under one driver. With no `driver`, `ceiling` stands for it."""

    capability: Capability
    driver: Dotted | None
    ceiling: Dotted | None  # the newest CUDA that the driver reports
    numbering: str  # linux or windows: whose driver numbers apply
    assumed: bool  # nothing is known of the driver, so the newest that drives the GPU is taken
    forward: Dotted | None = None  # the CUDA of a forward-compatibility libcuda over the driver
    is_jetson: bool = False  # its CUDA comes with JetPack, and the desktop's driver numbers mean nothing
    label: str = field(compare=False)

    @property
    def strength(self) -> tuple[int, ...]:
        return _strength(self.driver or self.ceiling)


@dataclass(frozen=True, kw_only=True)
class Targets:
    os: str
    arch: str
    platform: str
    glibc: Dotted | None  # the oldest; None except on Linux
    newest_glibc: Dotted | None  # None unless some host's is known
    lacks_avx: bool
    gpus: tuple[TargetGpu, ...]

    @property
    def capabilities(self) -> tuple[Capability, ...]:
        return tuple(sorted({gpu.capability for gpu in self.gpus}))

    @property
    def likely_glibc(self) -> Dotted | None:
        """Return the newest glibc that a package may ask for."""
        return self.glibc if self.newest_glibc or not self.glibc else RECENT_GLIBC

    @property
    def ceiling(self) -> Dotted | None:
        return min((gpu.ceiling for gpu in self.gpus if gpu.ceiling), default=None)

    def with_newest_drivers(self, matrix: Matrix) -> Targets:
        upgraded = (
            replace(
                gpu, driver=None, ceiling=_best_ceiling([gpu.capability], matrix), assumed=True, forward=None
            )
            if not (gpu.assumed or gpu.is_jetson)
            else gpu
            for gpu in self.gpus
        )
        return replace(self, gpus=_weakest(upgraded))


def targets_of(hosts: Sequence[Host], matrix: Matrix) -> Targets:
    """Merge hosts of one platform. GPUs whose capability is unknown are left out: see `obstacles`."""
    return merged(list(hosts_by_targets(hosts, matrix)))


def merged(parts: Sequence[Targets]) -> Targets:
    """Keep the weakest driver of each kind of GPU, since what runs there runs on the others."""
    return replace(
        parts[0],
        glibc=min((part.glibc for part in parts if part.glibc), default=None),
        newest_glibc=max((part.newest_glibc for part in parts if part.newest_glibc), default=None),
        lacks_avx=any(part.lacks_avx for part in parts),
        gpus=_weakest(gpu for part in parts for gpu in part.gpus),
    )


def hosts_by_targets(hosts: Sequence[Host], matrix: Matrix) -> dict[Targets, list[Host]]:
    """Group the hosts that the rules cannot tell apart, under the targets of the oldest driver."""
    toolkits = matrix.rows(TOOLKITS)
    bars = sorted(
        {need.parts[:2] for row in toolkits for need in (*row.driver.values(), *row.floor.values())}
    )
    kinds: dict[tuple[object, ...], list[Host]] = {}
    for host in hosts:
        driver = (host.driver.major, bisect(bars, _strength(host.driver))) if host.driver else None
        capabilities = frozenset(gpu.compute_capability for gpu in host.gpus)
        traits = (host.os, host.arch, host.glibc, host.avx is False, driver, host.driver_cuda, capabilities)
        kinds.setdefault(traits, []).append(host)
    grouped: dict[Targets, list[Host]] = {}
    for alike in kinds.values():
        weakest = min(alike, key=lambda host: _strength(host.driver))
        grouped.setdefault(_own_targets(weakest, matrix, named=len(hosts) > 1), []).extend(alike)
    return grouped


def obstacles(hosts: Sequence[Host]) -> tuple[Finding, ...]:
    """Return what stops any choice of GPU builds: a broken driver, or a GPU that is not identified."""
    found: list[Finding] = []
    for host in hosts:
        own = errors_in(host.findings) or tuple(_unidentified(host))
        prefix = f"{host.name}: " if host.name and len(hosts) > 1 else ""
        found += (replace(finding, message=prefix + finding.message) for finding in own)
    return ranked(found)


def _unidentified(host: Host) -> Iterator[Finding]:
    """Yield an error for GPUs of unknown capability. Detection has usually said why, in a warning."""
    unknown = [gpu.name for gpu in host.gpus if gpu.compute_capability is None]
    if not unknown:
        return
    explained = [found for found in host.findings if found.code in ("gpu-unknown", "gpu-ambiguous")]
    yield from (replace(found, severity="error") for found in explained)
    if not explained:
        message = f"the compute capability of {listed(unknown)} is not known, so no build can be chosen"
        hint = "name the card in full with --gpu, or give its capability, as in --gpu 8.9"
        yield Finding("gpu-unknown", "error", message, hint)


def _strength(number: Dotted | None) -> tuple[int, ...]:
    """Return a key that orders drivers. One given by its branch alone counts as the last of that branch."""
    return (*(number.parts if number else ()), _NEWEST)


def _own_targets(host: Host, matrix: Matrix, named: bool) -> Targets:
    linux = host.build_os == "linux"
    return Targets(
        os=host.build_os,
        arch=host.arch,
        platform=host.conda_platform,
        glibc=(host.glibc or ASSUMED_GLIBC) if linux else None,
        newest_glibc=host.glibc if linux else None,
        lacks_avx=host.arch == "x86_64" and host.avx is False,
        gpus=_weakest(_gpus_of(host, matrix, f" in {host.name}" if named and host.name else "")),
    )


def _gpus_of(host: Host, matrix: Matrix, where: str) -> Iterator[TargetGpu]:
    names = {gpu.compute_capability: gpu.name for gpu in reversed(host.gpus) if gpu.compute_capability}
    # JetPack's driver numbers are not those of the desktop's table.
    driver = None if any(is_tegra(matrix, capability) for capability in names) else host.driver
    ceiling = host.driver_cuda or (cuda_ceiling(matrix, driver) if driver else None)
    assumed = driver is None and ceiling is None
    forward = ceiling if cuda_beneath(host, matrix) else None
    for capability, name in names.items():
        yield TargetGpu(
            capability=capability,
            driver=driver,
            ceiling=_best_ceiling(names, matrix) if assumed else ceiling,
            numbering="linux" if host.os == "linux" else "windows",
            assumed=assumed,
            forward=forward,
            is_jetson=is_tegra(matrix, capability),
            label=(name if name == capability.sm else f"{name} ({capability.sm})") + where,
        )


def _best_ceiling(capabilities: Iterable[Capability], matrix: Matrix) -> Dotted | None:
    """Return the newest CUDA that one driver for all these cards reports. The oldest card limits it."""
    branches = (newest_branch_for(matrix, capability) for capability in capabilities)
    return min((branch.max_cuda for branch in branches if branch), default=None)


def _weakest(gpus: Iterable[TargetGpu]) -> tuple[TargetGpu, ...]:
    weakest: dict[tuple[Capability, str, bool, tuple[int, ...]], TargetGpu] = {}
    for gpu in gpus:
        kind = (gpu.capability, gpu.numbering, gpu.driver is None, gpu.forward.parts if gpu.forward else ())
        if kind not in weakest or gpu.strength < weakest[kind].strength:
            weakest[kind] = gpu
    return tuple(weakest[kind] for kind in sorted(weakest))
