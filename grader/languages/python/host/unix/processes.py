"""A task as a process: what it starts, what it leaves behind, and how it exits."""

from __future__ import annotations

import os
import sys
from os import _exit as exit_at_once

from ..program.errors import TaskEnded
from ..stdlib import Any, Json, NoReturn
from ..task.side_effects import has_side_effect
from ..task.state import TaskState
from .limits import peak_megabytes, set_timer
from .pty_channel import wait_to_be_killed

# The exit status of a forked task that has reported its own ending.
REPORTED = 213
# A server that has grown to this share of the limit would leave the next task less room.
MOST_MEMORY = 1 / 4


class ProcessState(TaskState):
    """A fork ends by `os._exit`, which nothing in the program can catch."""

    def watch_process(self) -> None:
        """Follow what the program does to files and processes. Once, in the task's fork."""
        os.__dict__.update(_exit=self.on_exit)
        os.register_at_fork(after_in_child=self.on_fork)
        sys.addaudithook(self.on_audit_event)

    def on_exit(self, status: int) -> None:
        """The task's own process reports its exit, and those that it forks just exit."""
        if self.is_child:
            exit_at_once(status)
        self.stop({"kind": "exited", "status": status & 255, "stack": self.stack()})

    def on_fork(self) -> None:
        """A process that was forked as the file loaded may go on to work for a step."""
        self.is_child, self.origin = True, None
        self.loading, self.statement = False, None

    def on_audit_event(self, event: str, args: tuple[Any, ...]) -> None:
        """A fork leaves nothing behind but files and processes. Either calls for a new host."""
        self.needs_new_host |= has_side_effect(event, args)

    def end(self, ending: Json) -> NoReturn:
        """Report how the task ended, and leave any process that is not to run another."""
        set_timer(0)
        # A child that meets a limit ends the task for all. Otherwise its end is its own.
        if self.is_child and ending["kind"] not in ("looped", "over-limit", "starved"):
            self.release(2, 1)
            exit_at_once(ending.get("status", int(ending["kind"] in ("threw", "not-run"))))
        if "multiprocessing.popen_fork" in sys.modules:
            self.notes["startedWorkers"] = True
        if self.self_contained and peak_megabytes() > self.job["memoryMb"] * MOST_MEMORY:
            self.needs_new_host = True
        try:
            super().end(ending)
        except TaskEnded:
            # Such a task stays, so that the runner finds whatever it started still attached.
            if self.needs_new_host:
                wait_to_be_killed(self.channel)
            if self.needs_new_host or not self.self_contained:
                exit_at_once(REPORTED)
            raise
