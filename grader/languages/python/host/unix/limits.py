"""Holds one task to its processor time and its memory."""

from __future__ import annotations

import _thread
import os
import resource
import sys
from types import FrameType

from ..stdlib import signal
from ..task.limits import Limits

TICK_SECONDS = 0.02
# A pool starts a process for each core, and would pass the limit on a large machine alone.
MOST_CORES = 4
# The kernel's limit on memory counts a whole stack, used or not. The usual size is four times this.
THREAD_STACK_BYTES = 2 * 2**20


def fit_defaults_to_limits() -> None:
    """Keep what a program starts by default within the limits. Once, in the server."""
    _thread.stack_size(THREAD_STACK_BYTES)
    cores = min(os.cpu_count() or 1, MOST_CORES)
    for name in vars(os).keys() & {"cpu_count", "process_cpu_count"}:
        setattr(os, name, lambda: cores)


def peak_megabytes() -> float:
    """Give the most memory that this process has held."""
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def set_timer(seconds: float) -> None:
    """Have a signal sent each time that so much processor time is used, or with 0 never."""
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


class ProcessLimits(Limits):
    """Checks at each tick of the processor's timer."""

    def install(self) -> None:
        """Start watching."""
        signal.signal(signal.SIGPROF, self.tick)
        super().install()

    def restart(self) -> None:
        """Give the whole allowance afresh."""
        super().restart()
        self.ticks = 0
        set_timer(TICK_SECONDS)

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """Count the time, unless it is not the program's."""
        if self.paused_at is None:
            self.ticks += 1
            self.check(frame, self.ticks * TICK_SECONDS, peak_megabytes())
