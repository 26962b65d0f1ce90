"""Reads the fat binaries that nvcc embeds: one for each source file, with an entry for each target."""

import mmap
import os
import re
import struct
from collections import Counter
from contextlib import closing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from provisioner.binaries.slices import Slices

    Content = mmap.mmap | bytes | Slices
    # "sass" or "ptx", the capability's major and minor, then "", "a" or "f".
    Code = tuple[str, int, int, str]
    # A piece of code; the version of its format, which for PTX is the ISA; and its size.
    Entry = tuple[Code, tuple[int, int], int]
    # Where a section starts and ends, and how its name begins.
    Section = tuple[int, int, bytes]
    # How many fat binaries hold each combination of code.
    Census = dict[frozenset[Code], int]

_MAGIC = struct.pack("<IHH", 0xBA55ED50, 1, 16)  # then the version and the header's size
_CONTAINER = struct.Struct("<8xQ")
_ENTRY = struct.Struct("<H2xIQ8xHHI8xQ")
_KINDS = {1: "ptx", 2: "sass"}
_ARCHITECTURE_ONLY = 0x100000
_FAMILY_ONLY = 0x200000
# LZ4 leaves the first lines of PTX as they are, since nothing before them repeats.
_PTX_TARGET = re.compile(b"\\.target sm_[0-9]+([af])")
_PTX_HEAD = 512
_LARGEST_EMPTY = 2**15
_RELOCATABLE = b"__nv_rel"  # how the section of separately compiled objects begins; PE keeps 8 letters


def census_of_files(paths):
    # type: (Iterable[str]) -> Census
    """Count the fat binaries of libraries that work together, as if they were one."""
    census = Counter()  # type: Counter[frozenset[Code]]
    for path in paths:
        with open(path, "rb") as library:
            if os.fstat(library.fileno()).st_size:
                # Only the headers are touched, so most of a mapped file is never read.
                with closing(mmap.mmap(library.fileno(), 0, access=mmap.ACCESS_READ)) as content:
                    census.update(census_of(content))
    return dict(census)


def census_of(content):
    # type: (Content) -> Census
    """Count the fat binaries in a file's content. One that is damaged or cut short is left out."""
    return dict(Counter(frozenset(entry[0] for entry in entries) for entries in fat_binaries(content)))


def fat_binaries(content):
    # type: (Content) -> Iterator[list[Entry]]
    """Yield the entries of each fat binary that holds any kernel.

    Separately compiled objects only run as the image that they were linked into. For another GPU the driver
    links them again, if every one has PTX (nvcc's manual, "JIT Linking Support").
    """
    sections = data_sections(content)
    objects = list(_held_in(content, [each for each in sections if each[2] == _RELOCATABLE]))
    linkable = _ptx_by_build(objects)
    for entries in _held_in(content, [each for each in sections if each[2] != _RELOCATABLE]):
        yield entries + linkable.get(frozenset(code for code, _, _ in entries), [])
    if frozenset() in linkable:  # objects of PTX alone leave the linked image empty
        yield linkable[frozenset()]


def _ptx_by_build(objects):
    # type: (list[list[Entry]]) -> dict[frozenset[Code], list[Entry]]
    """Return the PTX that all objects with the same machine code have; none, if any object lacks PTX."""
    found = {}  # type: dict[frozenset[Code], list[Entry]]
    for entries in objects:
        ptx = [each for each in entries if each[0][0] == "ptx"]
        if not ptx:
            return {}
        build = frozenset(code for code, _, _ in entries if code[0] == "sass")
        found[build] = max([min(ptx)], found.get(build, []))
    return found


def _held_in(content, sections):
    # type: (Content, list[Section]) -> Iterator[list[Entry]]
    for position, end, _ in sections:
        while True:
            position = content.find(_MAGIC, position, end)
            if position < 0:
                break
            entries, position = _read_container(content, position, end)
            if entries:
                yield entries


def _read_container(content, start, limit):
    # type: (Content, int, int) -> tuple[list[Entry], int]
    """Return the entries of one fat binary, and where to search on."""
    position = start + _CONTAINER.size
    end = position + _unpacked(_CONTAINER.format, content, start)[0] if position <= limit else position
    if end > limit:
        return [], start + len(_MAGIC)
    found, is_empty = [], False
    while position + _ENTRY.size <= end:
        kind, header_size, payload_size, minor, major, target, flags = _unpacked(
            _ENTRY.format, content, position
        )
        payload = position + header_size
        following = payload + payload_size
        if header_size < _ENTRY.size or following > end:
            return [], position
        if kind in _KINDS and 10 <= target < 1000:
            suffix = "a" if flags & _ARCHITECTURE_ONLY else "f" if flags & _FAMILY_ONLY else ""
            if _KINDS[kind] == "ptx" and not suffix:
                # XLA's tools leave the flag out, so only the text tells that sm_90 is sm_90a.
                stated = _PTX_TARGET.search(content[payload : min(following, payload + _PTX_HEAD)])
                suffix = str(stated.group(1).decode()) if stated else ""
            is_empty = is_empty or (
                payload_size < _LARGEST_EMPTY and _lacks_kernels(content[payload:following])
            )
            found.append(((_KINDS[kind], target // 10, target % 10, suffix), (major, minor), payload_size))
        position = following
    return [] if is_empty else found, end


def _unpacked(layout, content, start):
    # type: (str, Content, int) -> tuple[Any, ...]
    return struct.unpack(layout, content[start : start + struct.calcsize(layout)])


def _lacks_kernels(code):
    # type: (bytes) -> bool
    """Tell whether this is what nvcc makes of a source file with no kernel. Compressed code does not show."""
    return code.startswith(b"\x7fELF") and b".shstrtab" in code and b".text." not in code


_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_SHT_PROGBITS = 1
_SHF_ALLOC = 0x2
_SHF_EXECINSTR = 0x4
_IMAGE_SCN_MEM_EXECUTE = 0x20000000


def data_sections(content):
    # type: (Content) -> list[Section]
    """Return the data sections, in order; or the whole file as one, if the headers do not tell.

    `.nv_fatbin` alone is not enough: TensorFlow keeps most of its kernels in `.rodata`.
    """
    try:
        if content[:6] == _ELF_64_LITTLE_ENDIAN:
            sections = _elf_sections(content)
        else:
            sections = _pe_sections(content) if content[:2] == b"MZ" else []
    except (struct.error, OverflowError):
        sections = []
    return _disjoint(sections, len(content)) or [(0, len(content), b"")]


def _elf_sections(content):
    # type: (Content) -> list[Section]
    table, entry_size, count, of_names = _unpacked("<Q10xHHH", content, 0x28)
    (names,) = _unpacked("<24xQ", content, table + of_names * entry_size)
    sections = []
    for index in range(count):
        name, kind, flags, start, size = _unpacked("<IIQ8xQQ", content, table + index * entry_size)
        if kind == _SHT_PROGBITS and flags & _SHF_ALLOC and not flags & _SHF_EXECINSTR:
            sections.append((start, start + size, content[names + name : names + name + len(_RELOCATABLE)]))
    return sections


def _pe_sections(content):
    # type: (Content) -> list[Section]
    (header,) = _unpacked("<I", content, 0x3C)
    signature, count, optional_size = _unpacked("<4s2xH12xH", content, header)
    if signature != b"PE\0\0":
        return []
    table = header + 24 + optional_size
    sections = []
    for index in range(count):
        name, size, start, flags = _unpacked("<8s8xII12xI", content, table + index * 40)
        if not flags & _IMAGE_SCN_MEM_EXECUTE:
            sections.append((start, start + size, name))
    return sections


def _disjoint(sections, file_size):
    # type: (list[Section], int) -> list[Section]
    kept = []
    reached = 0
    for start, end, name in sorted(sections):
        start, end = max(start, reached), min(end, file_size)
        if start < end:
            kept.append((start, end, name))
            reached = end
    return kept
