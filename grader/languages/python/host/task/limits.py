"""Holds one task to Python's own depth of calls, and stops a loop that has run away before."""

from __future__ import annotations

import builtins
import sys
from time import process_time

from ..program.compiling import ROUND_HOOK
from .state import TaskState

# The host's own frames: those beneath the program, and those of a hook that it calls.
HOST_FRAMES = 30
USUAL_DEPTH = sys.getrecursionlimit()
set_depth, get_depth = sys.setrecursionlimit, sys.getrecursionlimit


class Limits:
    """What needs no timer. A subclass adds the limits on time and memory."""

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

    def pause(self, is_paused: bool) -> None:
        """Stop counting time, or go on."""
        if self.paused_at is not None:
            self.started += process_time() - self.paused_at
        self.paused_at = process_time() if is_paused else None

    def count_round(self, line: int, new: bool = False) -> None:
        """Count a round of a loop that has used up another task's time."""
        key = (sys._getframe(1).f_code.co_filename, line)
        rounds = self.rounds[key] = 0 if new else self.rounds[key] + 1
        suspects = self.job["suspects"]
        if rounds >= suspects["rounds"] and process_time() - self.started > suspects["cpuSeconds"]:
            loop = {"file": self.state.program.paths[key[0]], "line": line}
            self.state.end({"kind": "looped", "loop": loop})
