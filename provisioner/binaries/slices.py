"""Reads a large file piece by piece. Mapping it instead would keep each page that is touched in memory."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import BinaryIO

_FIRST_WINDOW = 2**12  # what is looked for often follows at once
_LARGEST_WINDOW = 2**20
_LONGEST_MATCH = 255


class Slices:
    """Slices is an open file that is cut and searched like bytes."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._size = os.fstat(file.fileno()).st_size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, span: slice) -> bytes:
        start, end, _ = span.indices(self._size)
        self._file.seek(start)
        return self._file.read(max(0, end - start))

    def find(self, wanted: bytes, start: int, end: int) -> int:
        return next((offset for offset, _ in self.matches(re.compile(re.escape(wanted)), start, end)), -1)

    def matches(self, pattern: re.Pattern[bytes], start: int, end: int) -> Iterator[tuple[int, bytes]]:
        """Yield each match with its offset."""
        length = _FIRST_WINDOW
        while start < end:
            window = self[start : min(end, start + length + _LONGEST_MATCH)]
            yield from (
                (start + each.start(), each[0]) for each in pattern.finditer(window) if each.start() < length
            )
            start, length = start + length, min(2 * length, _LARGEST_WINDOW)
