"""A task in a worker: how it is held to its limits, how it ends, and what leaves it undecided."""

from __future__ import annotations

import os
import sys
from types import FrameType

from ..program.errors import TaskEnded
from ..stdlib import Any, Json, NoReturn, signal
from ..task.limits import Limits
from ..task.side_effects import has_side_effect
from ..task.state import TaskState
from .device import status

# The audit events of what a folder in memory does as a real one would.
OF_FILES = ("open", "os.chdir", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate")


def is_judged(task: Json) -> bool:
    """A trial and a game decide no point, so they need not be just as on a terminal."""
    return "trial" not in task and not task.get("isGame")


class WorkerState(TaskState):
    """In place of a fork, the worker puts all of Python's memory back after the task."""

    def watch_process(self) -> None:
        """Follow what the program does to files and processes. Once, in a task that is undone."""
        os.__dict__.update(_exit=self.on_exit)
        sys.addaudithook(self.on_audit_event)

    def on_exit(self, code: int) -> None:
        """Stand in for `os._exit`."""
        self.stop({"kind": "exited", "status": code & 255, "stack": self.stack()})

    def on_audit_event(self, event: str, args: tuple[Any, ...]) -> None:
        """Only the working folder is put back, and there are no processes."""
        if not has_side_effect(event, args):
            return
        paths = args[: 2 if event == "os.rename" else 1]
        if event not in OF_FILES or not all(map(self.is_in_folder, paths)):
            self.leave(f"This page cannot run this use of `{event}`.")
        self.needs_new_host = True
        self.channel.report({"type": "wrote"})

    def is_in_folder(self, path: Any) -> bool:
        """Tell whether it is in the working folder."""
        root = f"{self.job['root']}/"
        return not isinstance(path, int) and f"{os.path.abspath(path)}/".startswith(root)

    def sleep(self, seconds: float) -> None:
        """Move the clock on."""
        self.release(2, 1)
        self.send({"type": "sleep", "seconds": seconds})
        if status()["hasOverslept"]:
            self.exceed("wall")

    def leave(self, because: str, at: Json | None = None) -> NoReturn:
        """End the task with no verdict."""
        # Or else the case would be run again without this statement.
        self.statement = None
        at = at or next(iter(self.stack()), None)
        reason = {"kind": "left", "because": because, **({"at": at} if at else {})}
        self.end({"kind": "not-run", "reason": reason})

    def end(self, ending: Json) -> NoReturn:
        """Report how the task ended. The worker then throws what nothing in Python catches."""
        signal.signal(signal.SIGPROF, signal.SIG_IGN)
        error = ending.get("error", {})
        if "too large to convert to C ssize_t" in error.get("message", ""):
            self.leave("This page's Python cannot index with so large a number.")
        try:
            super().end(ending)
        except TaskEnded:
            if not self.self_contained:
                self.channel.report({"type": "exit"})
            raise


class WorkerLimits(Limits):
    """Checks whenever the worker raises the signal, which Python asks it about as it runs."""

    def install(self) -> None:
        """Start watching."""
        super().install()
        signal.signal(signal.SIGPROF, self.tick)

    def restart(self) -> None:
        """Give the whole allowance afresh."""
        super().restart()
        self.began = status()["seconds"]

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """Look at the clock, and at the memory."""
        now = status()
        self.check(frame, now["seconds"] - self.began, now["megabytes"])
