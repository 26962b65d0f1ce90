"""Defines how long operations report what they are doing."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_TALLY_SECONDS = 0.5
_SETTLING_SECONDS = 3  # before that, a rate says little


class Progress:
    """A Progress reports nothing. The command line passes a subclass that writes to stderr."""

    def say(self, message: str) -> None:
        """Show a line to the user."""

    def detail(self, line: str) -> None:
        """Show a line of a child's output, if the user asked for details."""

    def tally(self, line: str) -> None:
        """Show how far the work has come, in place of the last such line."""

    @contextmanager
    def working(self, label: str) -> Iterator[None]:
        """Mark a stretch of work that takes a while."""
        yield


SILENT = Progress()


class Meter:
    """A Meter counts the bytes of one transfer, or of several at once, and tells the time left."""

    def __init__(self, total: int, progress: Progress, clock: Callable[[], float] = time.monotonic) -> None:
        self._total, self._progress, self._clock = total, progress, clock
        self._start = self._shown = clock()
        self._done = 0
        self._counting = threading.Lock()

    def add(self, count: int) -> None:
        with self._counting:
            if not self._done:  # the wait for a first byte says nothing of the rate
                self._start = self._clock()
            self._done += count
            if self._total and self._clock() - self._shown >= _TALLY_SECONDS:
                self._shown = self._clock()
                self._progress.tally(self.told(self._done))

    def told(self, done: int, under_way: int = 0) -> str:
        """Return the state in words. `under_way` is a guess at the bytes that `done` does not count yet."""
        import humanize

        spent, passed = self._clock() - self._start, done + under_way
        state = f"{human_size(min(done, self._total))} of {human_size(self._total)}"
        if spent < _SETTLING_SECONDS or not 0 < passed < self._total:
            return state
        return f"{state}, about {humanize.naturaldelta(max(1, spent * (self._total - passed) / passed))} left"


def human_size(size: float) -> str:
    """Format a size in decimal units, as registries and disks count them."""
    import humanize

    return humanize.naturalsize(size)
