"""Tiny ELF, PE and fat binary files, built without a compiler."""

import re
import struct
from pathlib import Path

_SUFFIX_FLAGS = {"": 0, "a": 0x100000, "f": 0x200000}
DATA, CODE = 0x2, 0x6  # ELF section flags


def fat_binary(targets, payload=b"\0" * 8, isa=(0, 0)):
    """One source file's kernels: `fat_binary("sm_80 sm_90a ptx_90")`."""
    entries = b""
    for kind, number, suffix in re.findall(r"(sm|ptx)_(\d+)([af]?)", targets):
        major, minor = isa if kind == "ptx" else (1, 8 if isa >= (9, 0) else 7)
        header = (
            1 if kind == "ptx" else 2,
            64,
            len(payload),
            minor,
            major,
            int(number),
            _SUFFIX_FLAGS[suffix],
        )
        entries += struct.pack("<H2xIQ8xHHI8xQ16x", *header) + payload
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entries)) + entries


def elf(*sections):
    """An ELF file of `(flags, content)` sections. It can be read but not loaded."""
    body, table = b"", b""
    for flags, content in sections:
        table += struct.pack("<IIQQQQ24x", 0, 1, flags, 0, 64 + len(body), len(content))
        body += content
    fields = (3, 62, 1, 0, 0, 64 + len(body), 0, 64, 56, 0, 64, len(sections), 0)
    return b"\x7fELF\x02\x01\x01".ljust(16, b"\0") + struct.pack("<HHIQQQIHHHHHH", *fields) + body + table


def library(kernels="", links="", opens="", takes=(), isa=(8, 0), size=20_000, objects=(), glibc=None):
    """An ELF library with kernels, needed libraries, the names of further ones, and undefined symbols.

    `objects` has the targets of each file that was compiled separately, and then linked into `kernels`.
    """
    names, offsets = b"\0", {}
    for name in (*links.split(), *takes, "__nv_relfatbin", f"GLIBC_{glibc}"):
        offsets[name], names = len(names), names + name.encode() + b"\0"
    symbols = bytes(24) + b"".join(struct.pack("<IBxH16x", offsets[name], 0x12, 0) for name in takes)
    dynamic = b"".join(struct.pack("<QQ", 1, offsets[name]) for name in links.split()) + bytes(16)
    data = fat_binary(kernels, bytes(100), isa) * 10 * bool(kernels) + "\0".join(opens.split()).encode()
    relocatable = b"".join(fat_binary(targets, bytes(1000), isa) for targets in objects)
    versions = struct.pack("<HHIII", 1, 1, 0, 16, 0) + struct.pack(
        "<IHHII", 0, 0, 2, offsets[f"GLIBC_{glibc}"], 0
    )
    sections = (
        (0, 3, names, 0, 0),
        (0, 11, symbols, 1, 24),
        (0, 6, dynamic, 1, 16),
        (0, 1, data.ljust(size, b"\0"), 0, 0),
        (offsets["__nv_relfatbin"], 1, relocatable, 0, 0),
        (0, 0x6FFFFFFE, versions, 1, 0),
    )
    body, table, start = b"", bytes(64), 64 + 56
    for name, kind, content, link, entry in sections:
        table += struct.pack(
            "<IIQQQQIIQQ", name, kind, DATA, 0, start + len(body), len(content), link, 0, 1, entry
        )
        body += content
    segment = struct.pack(
        "<IIQQQQQQ", 2, 6, start + len(names + symbols), 0, 0, len(dynamic), len(dynamic), 8
    )
    fields = (3, 62, 1, 0, 64, start + len(body), 0, 64, 56, 1, 64, len(sections) + 1, 1)
    header = b"\x7fELF\x02\x01\x01".ljust(16, b"\0") + struct.pack("<HHIQQQIHHHHHH", *fields)
    return header + segment + body + table


def pe(data=b"", imports=()):
    """A DLL with one data section, which holds its import table and then `data`."""
    address, file_offset = 0x1000, 0x200
    thunk = address + 20 * (len(imports) + 1)
    table, rest = b"", struct.pack("<QQ", 1 << 63 | 1, 0)
    for name in imports:
        table += struct.pack("<5I", thunk, 0, 0, thunk + len(rest), thunk)
        rest += name.encode() + b"\0"
    section = table + bytes(20) + rest + data
    optional = bytearray(240)
    struct.pack_into("<H", optional, 0, 0x20B)
    struct.pack_into("<QII", optional, 24, 1 << 32, address, file_offset)
    struct.pack_into("<II", optional, 56, address + len(section), file_offset)
    struct.pack_into("<I8xII", optional, 108, 16, address, len(table) + 20)
    headers = (
        b"MZ".ljust(0x3C, b"\0")
        + struct.pack("<I4sHH12xHH", 0x40, b"PE", 0x8664, 1, len(optional), 0x2022)
        + optional
        + struct.pack("<8s4I12xI", b".nv_fatb", len(section), address, len(section), file_offset, 0x40000040)
    )
    return headers.ljust(file_offset, b"\0") + section


def write_library(path, kernels):
    """`kernels` counts the source files by their targets: `{"sm_70 sm_80": 40, "sm_90a": 2}`."""
    path = Path(path)
    data = b"".join(fat_binary(targets) * count for targets, count in kernels.items())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pe(data) if path.suffix in (".dll", ".pyd") else elf((DATA, data)))
    return path
