"""Holds one task to its limits from inside, and so can name the loop at fault."""

from __future__ import annotations

import builtins
import sys
from time import process_time
from types import FrameType

from ..program.compiling import ROUND_HOOK
from ..program.modules import frames_from
from .state import TaskState

# The host's own frames: those beneath the program, and those of a hook that it calls.
HOST_FRAMES = 30
USUAL_DEPTH = sys.getrecursionlimit()
set_depth, get_depth = sys.setrecursionlimit, sys.getrecursionlimit


class Limits:
    """A subclass has `check` called every so often."""

    def __init__(self, state: TaskState) -> None:
        self.state, self.job = state, state.job
        self.rounds: dict[tuple[str, int], int] = {}
        self.started = 0.0
        self.paused_at: float | None = None

    def install(self) -> None:
        """Start watching."""
        set_depth(USUAL_DEPTH + HOST_FRAMES)
        sys.__dict__.update(
            setrecursionlimit=lambda limit: set_depth(min(limit + HOST_FRAMES, 2**31 - 1)),
            getrecursionlimit=lambda: get_depth() - HOST_FRAMES,
        )
        setattr(builtins, ROUND_HOOK, self.count_round)
        self.restart()

    def restart(self) -> None:
        """Give the whole allowance afresh."""
        self.started = process_time()
        self.unbroken: list[tuple[FrameType, str, int]] = []

    def pause(self, is_paused: bool) -> None:
        """Stop counting time, or go on."""
        if self.paused_at is not None:
            self.started += process_time() - self.paused_at
        self.paused_at = process_time() if is_paused else None

    def check(self, frame: FrameType | None, seconds: float, megabytes: float) -> None:
        """The loop at fault is the innermost that the second half of the time never left."""
        program, allowed = self.state.program, self.job["cpuSeconds"]
        loops = [
            (each, path, first)
            for each, line in frames_from(frame)
            if (path := program.own_path(each)) is not None
            for first, last in reversed(program.modules[path]["loops"])
            if first <= line <= last
        ]
        late = seconds > allowed / 2
        self.unbroken = [loop for loop in self.unbroken if loop in loops] if late else loops
        if megabytes > self.job["memoryMb"] / (2 if seconds >= allowed else 1):
            self.state.exceed("memory")
        if seconds >= allowed and self.unbroken:
            _, path, line = self.unbroken[0]
            self.state.end({"kind": "looped", "loop": {"file": path, "line": line}})
        if seconds >= allowed:
            self.state.exceed("cpu")

    def count_round(self, line: int, new: bool = False) -> None:
        """Count a round of a loop that has used up another task's time."""
        key = (sys._getframe(1).f_code.co_filename, line)
        rounds = self.rounds[key] = 0 if new else self.rounds[key] + 1
        suspects = self.job["suspects"]
        if rounds >= suspects["rounds"] and process_time() - self.started > suspects["cpuSeconds"]:
            loop = {"file": self.state.program.paths[key[0]], "line": line}
            self.state.end({"kind": "looped", "loop": loop})
