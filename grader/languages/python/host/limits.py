"""Holds one task to its time, its memory and Python's own depth of calls."""

from __future__ import annotations

import builtins
import resource
import sys
from time import process_time

from .compiling import LAP_HOOK
from .light import signal
from .program import frames_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from .running_task import RunningTask

TICK_SECONDS = 0.02
# The host's own frames: those beneath the program, and those of a hook that it calls.
HOST_FRAMES = 30
USUAL_DEPTH = sys.getrecursionlimit()
set_depth, get_depth = sys.setrecursionlimit, sys.getrecursionlimit


def peak_megabytes() -> float:
    """Give the most memory that this process has held."""
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


class Limits:
    """Watches from inside, and so can name the loop at fault."""

    def __init__(self, running: RunningTask) -> None:
        self.running, self.job = running, running.job
        self.rounds: dict[tuple[str, int], int] = {}
        self.ticks = 0
        self.started = 0.0
        self.paused_at: float | None = None
        self.unbroken: list[tuple[FrameType, str, int]] = []

    def install(self) -> None:
        """Start watching."""
        set_depth(USUAL_DEPTH + HOST_FRAMES)
        sys.__dict__.update(
            setrecursionlimit=lambda limit: set_depth(min(limit + HOST_FRAMES, 2**31 - 1)),
            getrecursionlimit=lambda: get_depth() - HOST_FRAMES,
        )
        setattr(builtins, LAP_HOOK, self.lap)
        signal.signal(signal.SIGPROF, self.tick)
        self.restart()

    def restart(self) -> None:
        """Give the whole allowance afresh."""
        self.ticks, self.started = 0, process_time()
        signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)

    def pause(self, is_paused: bool) -> None:
        """Stop counting time, or go on."""
        if self.paused_at is not None:
            self.started += process_time() - self.paused_at
        self.paused_at = process_time() if is_paused else None

    def lap(self, line: int, new: bool) -> None:
        """Count a round of a loop that has used up another task's time."""
        key = (sys._getframe(1).f_code.co_filename, line)
        rounds = self.rounds[key] = 0 if new else self.rounds[key] + 1
        suspects = self.job["suspects"]
        if rounds >= suspects["rounds"] and process_time() - self.started > suspects["cpuSeconds"]:
            loop = {"file": self.running.program.paths[key[0]], "line": line}
            self.running.end({"kind": "looped", "loop": loop})

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """The loop at fault is the innermost that the second half of the time never left."""
        if self.paused_at is not None:
            return
        program, allowed = self.running.program, self.job["cpuSeconds"]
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
            self.running.needs_new_host |= not self.running.forked
            self.running.end({"kind": "over-limit", "limit": "memory", "stack": []})
        if seconds >= allowed and self.unbroken:
            _, path, line = self.unbroken[0]
            self.running.end({"kind": "looped", "loop": {"file": path, "line": line}})
        if seconds >= allowed:
            self.running.end({"kind": "over-limit", "limit": "cpu", "stack": []})
