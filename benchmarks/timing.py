"""Timing commands in turn, and reporting a ratio against its target."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROUNDS = int(os.environ.get("ROUNDS", "5"))
MOST_MEGABYTES = 300
PROVISION = str(Path(sys.executable).with_name("provision"))


@dataclass
class Contender:
    name: str
    command: Sequence[object]
    folder: Path
    prepare: Callable[[], object] = lambda: None
    variables: Mapping[str, object] = field(default_factory=dict)
    exits: Sequence[int] = (0,)


@dataclass
class Figure:
    name: str
    seconds: float  # the median
    megabytes: float  # the peak, summed over the command's processes

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def race(*contenders: Contender) -> list[Figure]:
    """Memory is sampled in a round of its own, which also warms the caches that are not emptied."""
    peaks = [run(contender, watch=True)[1] for contender in contenders]
    rounds = [[run(contender)[0] for contender in contenders] for _ in range(ROUNDS)]
    return [
        Figure(contender.name, statistics.median(runs), peak)
        for contender, peak, runs in zip(contenders, peaks, zip(*rounds, strict=True), strict=True)
    ]


def run(contender: Contender, *, watch: bool = False) -> tuple[float, float]:
    contender.prepare()
    variables = {name: str(value) for name, value in {**os.environ, **contender.variables}.items()}
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0.0
        command = list(map(str, contender.command))
        child = subprocess.Popen(command, cwd=contender.folder, env=variables, stdout=log, stderr=log)
        while watch and child.poll() is None:
            peak = max(peak, _resident_megabytes(child.pid))
            time.sleep(0.02)
        child.wait()
        seconds = time.perf_counter() - start
        if child.returncode not in contender.exits:
            log.seek(0)
            raise SystemExit(f"{contender.name} failed:\n{log.read().decode(errors='replace')[-3000:]}")
    return seconds, peak


def report(
    work: str, ours: str, peer: str, ratio: float, target: float | None, is_small: bool = True
) -> bool:
    is_met = target is None or ratio <= target
    verdict = "" if target is None else f"{target:g}, {'met' if is_met else 'missed'}"
    too_large = f", over {MOST_MEGABYTES} MB" * (not is_small)
    print(f"| {work} | {ours}{too_large} | {peer} | {ratio:.2f} | {verdict} |", flush=True)
    return is_met and is_small


def compare(
    work: str, ours: Figure, peer: Figure, target: float | None = None, *, imports_torch: bool = False
) -> bool:
    """The limit on memory is for our own work, and torch alone takes more."""
    ratio, is_small = ours.seconds / peer.seconds, imports_torch or ours.megabytes <= MOST_MEGABYTES
    return report(work, str(ours), f"{peer.name}: {peer}", ratio, target, is_small)


def _resident_megabytes(pid: int, parents: str = "") -> float:
    """Shared pages count once across the tree, as does a child that still runs in its parent's memory."""
    total = 0.0
    with contextlib.suppress(OSError, IndexError):
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        addresses = rollup.split()[0]
        total = int(rollup.split("Pss:")[1].split()[0]) / 1000
        if addresses == parents and rollup.split("Shared_Dirty:")[1].split()[0] == "0":  # after vfork
            return 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_resident_megabytes(int(child), addresses) for child in children.read_text().split())
    return total
