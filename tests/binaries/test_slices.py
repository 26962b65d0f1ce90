"""Searching a file in windows gives what searching its bytes does."""

import random
import re

from provisioner.binaries.slices import Slices


def test_a_name_is_found_once_and_whole_wherever_a_window_ends(tmp_path):
    pattern, name, chance = re.compile(rb"libcublas\.so(\.[0-9]+)+"), b"libcublas.so.12", random.Random(1)
    for offset in (*range(4080, 4100), *(chance.randrange(3 * 10**6) for _ in range(5))):
        (tmp_path / "library").write_bytes(bytes(offset) + name + bytes(5000))
        with (tmp_path / "library").open("rb") as file:
            content = Slices(file)
            assert list(content.matches(pattern, 0, len(content))) == [(offset, name)]
            assert content.find(name, 0, offset + len(name)) == offset
            assert content.find(name, 0, offset + len(name) - 1) == -1
