"""Runs requests side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def side_by_side(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Iterator[Result]]:
    """Give the results in order. Leaving waits for nothing, so no download holds up an interruption."""
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map(work, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
