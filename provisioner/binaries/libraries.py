"""Reads what an ELF or PE file asks of the loader: libraries, search paths, glibc and symbols."""

from __future__ import annotations

import mmap
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from provisioner.model.errors import BadInput
from provisioner.model.versions import Dotted

_GLIBC = re.compile(r"GLIBC_[0-9.]+")
_PF_X = 0x1
_PE_IMPORT_DIRECTORY = 1


@dataclass(frozen=True, kw_only=True)
class Linkage:
    needed: tuple[str, ...] = ()
    runpath: tuple[str, ...] = ()  # as written, `$ORIGIN` included
    runpath_first: bool = False  # the older DT_RPATH, which is searched before LD_LIBRARY_PATH
    min_glibc: Dotted | None = None
    executable_stack: bool = False  # glibc refuses to `dlopen` such a library from 2.41


def read_linkage(path: Path) -> Linkage:
    try:
        with path.open("rb") as file:
            return _read_pe(file) if file.read(2) == b"MZ" else _read_elf(file)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise BadInput(
            "file-unreadable", f"cannot read {path}: {error.strerror}", "check the path and its permissions"
        ) from error
    except Exception as error:  # on damaged input, both parsers raise many kinds beside their own
        raise BadInput(
            "damaged-library",
            f"{path} is not a readable ELF or PE file",
            "reinstall the package that it came with",
        ) from error


def _read_elf(file: BinaryIO) -> Linkage:
    from elftools.elf.elffile import ELFFile

    elf: Any = ELFFile(file)
    segments = {segment["p_type"]: segment for segment in elf.iter_segments()}
    dynamic, stack = segments.get("PT_DYNAMIC"), segments.get("PT_GNU_STACK")
    tags = list(dynamic.iter_tags()) if dynamic else []
    runpath = [tag.runpath for tag in tags if tag["d_tag"] == "DT_RUNPATH"]
    rpath = [tag.rpath for tag in tags if tag["d_tag"] == "DT_RPATH"]
    return Linkage(
        needed=tuple(tag.needed for tag in tags if tag["d_tag"] == "DT_NEEDED"),
        runpath=tuple(dict.fromkeys(filter(None, ":".join(runpath or rpath).split(":")))),
        runpath_first=bool(rpath and not runpath),
        min_glibc=read_glibc(Path(file.name)),
        executable_stack=bool(stack and stack["p_flags"] & _PF_X),
    )


def _read_pe(file: BinaryIO) -> Linkage:
    import pefile

    # Given a path, pefile maps the file itself and runs a whole garbage collection on closing it.
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        image = pefile.PE(data=content, fast_load=True)
        image.parse_data_directories([_PE_IMPORT_DIRECTORY], import_dllnames_only=True)
        imports = getattr(image, "DIRECTORY_ENTRY_IMPORT", ())
        return Linkage(needed=tuple(entry.dll.decode(errors="replace") for entry in imports))


# Symbols are unpacked by hand: pyelftools' `iter_symbols` takes 3 s for libtorch_cpu.so, and this 0.1 s.
_SECTION = struct.Struct("<4xI16xQQI20x")  # kind, offset, size, the section that holds its names
_SYMBOL = struct.Struct("<IBxH16x")  # name, binding and type, the section that defines it
_TAG = struct.Struct("<qQ")
_ELF_64 = b"\x7fELF\x02\x01"
_SHT_DYNAMIC = 6
_SHT_DYNSYM = 11
_SHT_VERNEED = 0x6FFFFFFE
_VER_FLG_WEAK = 2
_LONGEST_CHAIN = 256  # a damaged file may have no end
_DT_NEEDED = 1
_STB_GLOBAL = 1
_UNREADABLE = (OSError, ValueError, IndexError, OverflowError, struct.error)


@dataclass(frozen=True)
class Symbols:
    """A Symbols is the dynamic symbol table of a 64-bit ELF library. Any other file has an empty one."""

    table: bytes = b""
    names: bytes = b""

    def required(self, prefixes: tuple[bytes, ...]) -> set[bytes]:
        """Return the symbols that it needs. Weak references are left out, as a library loads without them."""
        return {name for name, kind, home in self._named(prefixes) if not home and kind >> 4 == _STB_GLOBAL}

    def offered(self, prefixes: tuple[bytes, ...]) -> set[bytes]:
        return {name for name, _, home in self._named(prefixes) if home}

    def _named(self, prefixes: tuple[bytes, ...]) -> Iterator[tuple[bytes, int, int]]:
        for start, kind, home in _SYMBOL.iter_unpack(self.table):
            if self.names.startswith(prefixes, start):
                yield self.names[start : self.names.find(b"\0", start)], kind, home


def read_symbols(path: Path, mentioning: bytes = b"") -> Symbols:
    """Read a library's symbols, unless none of its names holds `mentioning`, which is quick to rule out."""
    with suppress(*_UNREADABLE), _mapped(path) as content:
        return _symbols(content, mentioning)
    return Symbols()


def read_needed(path: Path) -> tuple[str, ...]:
    """Return the libraries that a file links, many times faster than `read_linkage` for 64-bit ELF."""
    with suppress(*_UNREADABLE), _mapped(path) as content:
        sections = _sections(content)
        for kind, offset, size, link in sections:
            if kind == _SHT_DYNAMIC:
                tags = _TAG.iter_unpack(content[offset : offset + size])
                starts = (sections[link][1] + value for tag, value in tags if tag == _DT_NEEDED)
                return tuple(content[start : content.find(b"\0", start)].decode() for start in starts)
    return read_linkage(path).needed


def read_glibc(path: Path) -> Dotted | None:
    """Return the glibc that a 64-bit ELF library needs."""
    with suppress(*_UNREADABLE), _mapped(path) as content:
        glibcs = filter(_GLIBC.fullmatch, _needed_versions(content))
        return max((Dotted.parse(name.removeprefix("GLIBC_")) for name in glibcs), default=None)
    return None


def _needed_versions(content: mmap.mmap) -> Iterator[str]:
    """Yield the symbol versions that the file needs, such as GLIBC_2.17."""
    sections = _sections(content)
    for _, offset, _, link in (section for section in sections if section[0] == _SHT_VERNEED):
        for library in _chained(content, offset):
            for version in _chained(content, library + struct.unpack_from("<8xI", content, library)[0]):
                flags, name = struct.unpack_from("<4xH2xI", content, version)
                start = sections[link][1] + name
                if not flags & _VER_FLG_WEAK:
                    yield content[start : content.find(b"\0", start)].decode()


def _chained(content: mmap.mmap, offset: int) -> Iterator[int]:
    """Yield the offsets of a list whose entries each end in the distance to the next."""
    for _ in range(_LONGEST_CHAIN):
        yield offset
        if not (distance := struct.unpack_from("<12xI", content, offset)[0]):
            return
        offset += distance


@contextmanager
def _mapped(path: Path) -> Iterator[mmap.mmap]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        yield content


def _sections(content: mmap.mmap) -> list[tuple[int, ...]]:
    if content[:6] != _ELF_64:
        return []
    start, count = struct.unpack_from("<Q12xH", content, 0x28)
    return list(_SECTION.iter_unpack(content[start : start + count * _SECTION.size]))


def _symbols(content: mmap.mmap, mentioning: bytes) -> Symbols:
    sections = _sections(content)
    for kind, offset, size, link in sections:
        if kind == _SHT_DYNSYM:
            _, names_at, names_size, _ = sections[link]
            if content.find(mentioning, names_at, names_at + names_size) >= 0:
                table = content[offset : offset + size]
                whole = len(table) - len(table) % _SYMBOL.size
                return Symbols(table[:whole], content[names_at : names_at + names_size])
    return Symbols()
