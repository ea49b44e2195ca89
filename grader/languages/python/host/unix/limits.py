"""Holds one task to its processor time and its memory."""

from __future__ import annotations

import _thread
import os
import resource
import sys
from types import FrameType

from ..program.modules import frames_from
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
    """Watches from inside, and so can name the loop at fault."""

    def install(self) -> None:
        """Start watching."""
        signal.signal(signal.SIGPROF, self.tick)
        super().install()

    def restart(self) -> None:
        """Give the whole allowance afresh."""
        super().restart()
        self.ticks = 0
        self.unbroken: list[tuple[FrameType, str, int]] = []
        set_timer(TICK_SECONDS)

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """The loop at fault is the innermost that the second half of the time never left."""
        if self.paused_at is not None:
            return
        program, allowed = self.state.program, self.job["cpuSeconds"]
        self.ticks += 1
        loops = [
            (each, path, first)
            for each, line in frames_from(frame)
            if (path := program.own_path(each)) is not None
            for first, last in reversed(program.modules[path]["loops"])
            if first <= line <= last
        ]
        seconds = self.ticks * TICK_SECONDS
        late = seconds > allowed / 2
        self.unbroken = [loop for loop in self.unbroken if loop in loops] if late else loops
        if peak_megabytes() > self.job["memoryMb"] / (2 if seconds >= allowed else 1):
            self.state.exceed("memory")
        if seconds >= allowed and self.unbroken:
            _, path, line = self.unbroken[0]
            self.state.end({"kind": "looped", "loop": {"file": path, "line": line}})
        if seconds >= allowed:
            self.state.exceed("cpu")
