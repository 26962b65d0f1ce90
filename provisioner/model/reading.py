"""What a package's binaries hold and need. A reading states facts of the files, and judges nothing."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import date

from provisioner.model.versions import Dotted, KernelTarget

# auditwheel puts a hash in the name of each library that it copies in. No system has one of that name.
RENAMED = re.compile(r"-[0-9a-f]{8}\.so(\.[0-9][0-9a-z]*)*$")


@dataclass(frozen=True, kw_only=True)
class Part:
    """A Part is a library that loads by itself, with the package's other libraries that it links."""

    file: str  # the one that holds most of its kernels
    share: int  # of the package's libraries and Python files by size, in percent
    sass: tuple[KernelTarget, ...] = ()
    ptx: tuple[KernelTarget, ...] = ()
    cubin: Dotted | None = None  # the format of its oldest machine code; like the ISA, it shows the toolkit
    ptx_isa: Dotted | None = None
    few_kernels: bool = False  # they are a sliver of a library for the CPU
    makes_ptx: bool = False  # it has NVRTC compile to PTX alone, which the driver must then understand
    own_driver: bool = False  # it links a copy of libcuda that was packed with it
    glibc: Dotted | None = None  # what it needs; for a wheel, only if its name says less
    links: tuple[str, ...] = ()  # the libraries that it needs from outside the package
    opens: tuple[str, ...] = ()  # those of NVIDIA's that it names, and may open as it runs
    torch: tuple[str, ...] = ()  # the symbols that it takes from torch

    @property
    def name(self) -> str:
        return self.file.rpartition("/")[2]

    @property
    def has_kernels(self) -> bool:
        return bool(self.sass or self.ptx)


@dataclass(frozen=True, kw_only=True)
class Reading:
    parts: tuple[Part, ...] = ()
    modules: tuple[str, ...] = ()  # where it writes: `numpy`, `google/protobuf`
    libraries: tuple[str, ...] = ()  # those that another package could link
    uploaded: date | None = None  # known only where nothing else tells which torch it was built for

    @property
    def has_kernels(self) -> bool:
        return any(part.has_kernels for part in self.parts)

    @property
    def takes_torch(self) -> bool:
        return any(part.torch for part in self.parts)

    def beyond_glibc(self, stated: Dotted) -> Reading:
        """Keep only the needs for a newer glibc than the stated one, which other wheels of it may share."""
        parts = (
            part if part.glibc and part.glibc > stated else replace(part, glibc=None) for part in self.parts
        )
        return replace(self, parts=tuple(dict.fromkeys(parts)))
