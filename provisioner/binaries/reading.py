"""Reads what a package's binaries hold and need, from a wheel or from installed files alike."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from provisioner.binaries.kernels import Kernels
from provisioner.binaries.libraries import read_glibc, read_needed, read_symbols
from provisioner.binaries.slices import Slices
from provisioner.binaries.standalone import fatbin
from provisioner.model.errors import BadInput
from provisioner.model.reading import RENAMED, Part, Reading
from provisioner.model.versions import Capability, Dotted, KernelTarget

Opener = Callable[[str], AbstractContextManager[Path]]

_NATIVE = re.compile(r".+\.(so(\.[0-9][0-9a-z]*)*|pyd|dll)")
# A copy of one of NVIDIA's libraries has code for more GPUs than the package that carries it.
_NVIDIAS = re.compile(
    r"(lib)?(cu(blas|dnn|fft|pti|rand|solver|sparse|tensor)|nccl|npp|nv(comp|infer|jpeg|shmem))"
)
_OPENED = re.compile(rb"lib(?:cu|nv|nccl|npp)[A-Za-z_]*\.so(?:\.[0-9]+)+")
_PYTHON_TAG = re.compile(r"\.(cpython-|cp[0-9]|abi3)[^/]*(?=\.(so|pyd)$)")
_TORCH_SYMBOL = re.compile(rb"aoti_torch_|torch_|THP|_Z(N|NK|T[ISV]N)(3c10|4c10d|2at|5torch|6caffe2)")
# Operators' inner layers and the compilers, which make up most of torch's symbols and no extension links.
_TORCH_INTERNAL = re.compile(
    rb"_Z[A-Z]+(2at(6native|4meta|3cpu|10redispatch|[0-9]+composite|17functionalization|9functorch|4_ops.*10redispatch)"
    rb"|5torch(8autograd9generated|4lazy|11distributed|3jit(?!11parseSchema)|2nn|5optim|8profiler|7nativert|8inductor))"
)
# A target in less of a library's GPU code than this is a leftover of what it links statically.
_LEAST_SHARE = 0.05
_FEW_KERNELS = 0.02  # of a part's bytes


def is_native(path: str) -> bool:
    return bool(_NATIVE.fullmatch(path))


def is_read(path: str) -> bool:
    """Tell whether a file may hold kernels. Programs count where conda puts them."""
    return is_native(path) or path.endswith(".fatbin") or path.startswith("bin/")


def read_package(sizes: Mapping[str, int], open_file: Opener) -> Reading:
    """Read a package. `sizes` has all its files, by their paths; `open_file` puts one of them on disk."""
    libraries = {}
    # A wheel cannot hold links, so libfoo.so, libfoo.so.1 and libfoo.so.1.2 are often the same file.
    by_length = sorted(filter(is_read, sizes), key=len)
    native = sorted({(path.partition(".so")[0], sizes[path]): path for path in by_length}.values())
    nvidias = {path for path in native if _NVIDIAS.match(PurePosixPath(path).name)}
    copies = nvidias if nvidias != {*native} else ()
    for path in native:
        with open_file(path) as file:
            if library := _read_library(path, file, sizes[path], is_copy=path in copies):
                libraries[path] = library
    total = max(1, sum(sizes[path] for path in (*native, *(path for path in sizes if path.endswith(".py")))))
    parts = (_part(group, libraries.values(), total) for group in _loaded_together(libraries))
    return Reading(
        parts=tuple(dict.fromkeys(parts)), modules=modules_in(sizes), libraries=libraries_in(sizes)
    )


def read_installed(root: Path, paths: Iterable[str]) -> Reading:
    """Read the files of one installed package, given by their paths under `root`."""
    present = (path for path in paths if (root / path).is_file() and not path.endswith(".pyc"))
    links = {path: (root / path).is_symlink() for path in present}
    sizes = {path: 0 if is_link else (root / path).stat().st_size for path, is_link in links.items()}
    return read_package(sizes, lambda path: nullcontext(root / path))


def modules_in(paths: Collection[str]) -> tuple[str, ...]:
    """Return the outermost packages and modules, such as `numpy` or `google/protobuf`."""
    packages = {path.rpartition("/")[0] for path in paths if path.endswith("/__init__.py")}
    found = set()
    for path in paths:
        if path.endswith(".py") or is_native(path):
            steps = path.split("/")
            folders = ["/".join(steps[:count]) for count in range(1, len(steps))]
            # Without an `__init__.py`, the first folder is a namespace that others may share.
            outermost = next((folder for folder in folders if folder in packages), None)
            found.add(outermost or "/".join([*steps[:-1], steps[-1].partition(".")[0]][:2]))
    return tuple(sorted(name for name in found if re.fullmatch(r"[\w/]+", name)))


def libraries_in(paths: Iterable[str]) -> tuple[str, ...]:
    """Return the names of the libraries that another package could link."""
    names = (PurePosixPath(path).name for path in paths if is_native(path))
    return tuple(sorted({name for name in names if name.startswith("lib")}))


def torch_symbols_of(path: Path, *, defined: bool) -> set[str]:
    """Return those of torch's symbols that a library defines, or that it needs."""
    symbols = read_symbols(path)
    prefixes = (b"_ZN", b"_ZT", b"aoti_torch_", b"torch_", b"THP")
    names = symbols.offered(prefixes) if defined else symbols.required(prefixes)
    return {
        name.decode(errors="replace")
        for name in names
        if _TORCH_SYMBOL.match(name) and not _TORCH_INTERNAL.match(name)
    }


@dataclass(frozen=True, eq=False)
class _Library:
    path: str
    size: int
    needed: tuple[str, ...]
    opened: frozenset[str]
    fat_binaries: list[list[fatbin.Entry]]
    takes: frozenset[str]  # of torch's symbols
    defines: frozenset[str]
    makes_ptx: bool
    glibc: Dotted | None

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def names(self) -> list[str]:
        """Return what others may link it as: libfoo.so.2.0.1 is libfoo.so.2 and libfoo.so too."""
        stem, so, version = self.name.partition(".so.")
        steps = version.split(".")
        return [(stem + so + ".".join(steps[:count])).rstrip(".") for count in range(len(steps), -1, -1)]


def _read_library(path: str, file: Path, size: int, *, is_copy: bool) -> _Library | None:
    """Read one library. Packages also hold linker scripts and test data under such names."""
    with suppress(BadInput):
        needed = () if path.endswith(".fatbin") else read_needed(file)
        with file.open("rb") as source:
            content = Slices(source)
            code = [] if is_copy else list(fatbin.fat_binaries(content))
            if path.endswith(".fatbin"):  # without machine code it is input for NVIDIA's linker, as cuDF's is
                code = [entries for entries in code if any(target[0] == "sass" for target, _, _ in entries)]
            data = fatbin.data_sections(content)
            opened = {
                name.decode() for start, end, _ in data for _, name in content.matches(_OPENED, start, end)
            }
        uses_torch = any(name.startswith(("libtorch", "libc10")) for name in needed)
        takes = torch_symbols_of(file, defined=False)
        defines = torch_symbols_of(file, defined=True) if takes or uses_torch else set()
        of_nvrtc = read_symbols(file, b"nvrtcGetPTX").required((b"nvrtcGet",))
        makes_ptx = b"nvrtcGetPTX" in of_nvrtc and b"nvrtcGetCUBIN" not in of_nvrtc
        return _Library(
            path,
            size,
            needed,
            frozenset(opened),
            code,
            frozenset(takes),
            frozenset(defines),
            makes_ptx,
            read_glibc(file),
        )
    return None


def _loaded_together(libraries: Mapping[str, _Library]) -> Iterator[list[_Library]]:
    """Yield each library that no other links, followed by those of the package that it pulls in."""
    by_name: dict[str, list[_Library]] = {}
    for library in libraries.values():
        for name in library.names:
            by_name.setdefault(name.lower(), []).append(library)

    def nearest(name: str, to: _Library) -> _Library | None:
        """A package may have a folder for each CUDA, with the same names in each."""
        folders = {*PurePosixPath(to.path).parents}
        return max(
            by_name.get(name.lower(), ()),
            key=lambda each: (len(folders.intersection(PurePosixPath(each.path).parents)), each.name == name),
            default=None,
        )

    linked = {name.lower() for library in libraries.values() for name in library.needed}
    for root in (each for each in libraries.values() if linked.isdisjoint(map(str.lower, each.names))):
        group = [root]
        for member in group:
            own = (nearest(name, member) for name in member.needed)
            group += [library for library in dict.fromkeys(own) if library and library not in group]
        yield group


def _part(group: list[_Library], package: Collection[_Library], total: int) -> Part:
    own = {name for library in package for name in library.names}
    # A copy under a hashed name, such as libcudnn-463fd6d5.so.8.9.7, mentions its own plain name.
    copies = tuple(RENAMED.sub(".so", name) for name in own)
    code = [entries for library in group for entries in library.fat_binaries]
    sass, ptx = _targets(code)
    machine_code = sorted(
        (target, form) for entries in code for target, form, _ in entries if target[0] == "sass"
    )
    oldest = [form for target, form in machine_code if sass and target[1:3] == sass[0].capability]
    isas = [form for entries in code for target, form, _ in entries if target[0] == "ptx"]
    links = {name for library in group for name in library.needed} - own
    opens = {name for library in group for name in library.opened if not name.startswith(copies)}
    takes = {name for library in group for name in library.takes}
    return Part(
        file=_PYTHON_TAG.sub("", max(group, key=lambda library: len(library.fat_binaries)).path),
        share=round(100 * sum(library.size for library in group) / total),
        sass=sass,
        ptx=ptx,
        cubin=_newest(oldest),
        ptx_isa=_newest(isas),
        few_kernels=0 < sum(map(_size, code)) < _FEW_KERNELS * sum(library.size for library in group),
        makes_ptx=any(library.makes_ptx for library in group),
        own_driver=any(RENAMED.sub("", library.name) == "libcuda" for library in group[1:]),
        glibc=max(filter(None, (library.glibc for library in group)), default=None),
        links=tuple(sorted(links)),
        opens=tuple(sorted(opens - links)),
        torch=tuple(sorted(takes.difference(*(library.defines for library in package)))),
    )


def _targets(code: list[list[fatbin.Entry]]) -> tuple[tuple[KernelTarget, ...], tuple[KernelTarget, ...]]:
    """Return the targets of the machine code and of the PTX.

    A package often builds some files for newer GPUs alone, so any real share of machine code counts.
    """
    targets = [frozenset(target for target, _, _ in entries) for entries in code]
    general, sizes = Kernels(dict(Counter(targets))), Counter[tuple[str, int, int, str]]()
    for held, entries in zip(targets, code, strict=True):
        sizes.update(dict.fromkeys(held, _size(entries)))
    least = _LEAST_SHARE * sum(map(_size, code))
    common = (
        KernelTarget(Capability(major, minor), suffix)
        for (kind, major, minor, suffix), size in sizes.items()
        if kind == "sass" and size >= least
    )
    return tuple(sorted({*general.sass, *common})), general.ptx


def _size(entries: list[fatbin.Entry]) -> int:
    return sum(size for _, _, size in entries)


def _newest(versions: list[tuple[int, int]]) -> Dotted | None:
    return Dotted.parse("{}.{}".format(*max(versions))) if versions else None
