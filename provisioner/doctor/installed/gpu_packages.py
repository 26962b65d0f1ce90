"""Finds the installed packages that may hold GPU code, and reads them as `lock` reads wheels."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from provisioner.binaries.libraries import read_needed
from provisioner.binaries.reading import modules_in, read_installed
from provisioner.binaries.slices import Slices
from provisioner.binaries.standalone import fatbin
from provisioner.doctor.installed.installation import PythonPackage
from provisioner.model.errors import BadInput
from provisioner.model.reading import Reading

_OF_CUDA_OR_TORCH = re.compile(r"(lib)?(cu(?!rl|ps)|nv|npp|nccl|torch|c10)", re.IGNORECASE)


def reading_of(package: PythonPackage, shipped: Reading | None) -> Reading:
    """Return a package's reading. Most have nothing to do with a GPU, and get only their modules read."""
    if shipped and not shipped.parts:
        return shipped
    if any(map(_touches_gpu, package.binaries)):
        reading = read_installed(package.site, _own(package.files))
        return replace(reading, uploaded=shipped.uploaded if shipped else None)
    return Reading(modules=modules_in(_own(package.files)) if package.binaries else ())


def _own(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if not path.startswith(("../", "/"))]


def _touches_gpu(library: Path) -> bool:
    with suppress(BadInput, OSError), library.open("rb") as file:  # it is no library, or gone
        needed = read_needed(library)
        return any(map(_OF_CUDA_OR_TORCH.match, needed)) or any(fatbin.fat_binaries(Slices(file)))
    return False
