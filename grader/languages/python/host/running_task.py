"""The state of the task in progress, and its reports to the runner."""

from __future__ import annotations

import os
import sys

from .channel import marker, park, read_raw, write_raw
from .errors import Abandoned, TaskEnded
from .light import signal
from .program import frames_from, needs_loading
from .values import without_addresses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .channel import Json
    from .program import Frames, Program

# Finding a write's origin is slow, and the first few thousand say enough.
TRACED_WRITES = 2000
LOADING_OUTPUT_BYTES = 1_000_000
# A statement that goes on asking after this many refusals is catching them.
MOST_REFUSALS = 20
# The exit status of a forked task that has reported its own ending.
REPORTED = 213
exit_at_once = os._exit


class RunningTask:
    """In a process of its own it ends by `os._exit`, which nothing in the program can catch."""

    def __init__(self, program: Program, task: Json, forked: bool) -> None:
        self.program, self.job, self.task, self.forked = program, program.job, task, forked
        self.loading = needs_loading(task)
        self.statement: Json | None = None
        self.notes: Json = {"abandoned": [], "helperCalls": [], "unusedStubs": []}
        # It has left something behind that the next task could notice.
        self.needs_new_host = self.job["isolation"] == "process"
        self.muted = False
        # How many have been printed or typed.
        self.lines_shown = 0
        trial = task.get("trial")
        self.finds_origins = trial is None or trial.get("traces") == "variables"
        # This process is one that the program forked.
        self.is_child = False
        # Where the top-level statement was first stopped.
        self.refused_in: Frames = []
        # By descriptor, the pieces of a line that is not finished, each with its origin.
        self.held: dict[int, list[tuple[list[Json] | None, bytes]]] = {2: [], 1: []}
        self.unsent: list[bytes] = []
        self.origin: list[Json] | None = None
        self.written = self.writes = self.refusals = self.step = self.ends_of_input = 0

    def stack(self) -> list[Json]:
        """Give the student's lines that are running now."""
        return self.program.places(frames_from(sys._getframe(), ends_only=True))

    def send(self, message: Json) -> None:
        """Send a message, after the output that came before it."""
        self.release(2, 1)
        pending, self.unsent = self.unsent, []
        write_raw(b"".join(pending) + marker(self.job, message))

    def print(self, data: bytes, descriptor: int) -> None:
        """Count output, and note the line that it comes from.

        As on a terminal, it is held until its line ends. That keeps whole the lines of threads and
        processes that print at once.
        """
        self.written += len(data)
        if self.written > (LOADING_OUTPUT_BYTES if self.loading else self.task["outputBytes"]):
            self.end({"kind": "over-limit", "limit": "output", "stack": self.stack()})
        if self.loading or self.muted:
            return
        if b" at 0x" in data:
            data = without_addresses(data.decode(errors="replace")).encode()
        self.writes += 1
        self.lines_shown += data.count(b"\n")
        is_traced = self.finds_origins and self.writes <= TRACED_WRITES
        self.held[descriptor].append((self.stack() if is_traced else None, data))
        if b"\n" in data or b"\r" in data:
            self.release(descriptor)

    def release(self, *descriptors: int) -> None:
        """Pass on the output that is held."""
        pieces: list[bytes] = []
        for descriptor in descriptors:
            held, self.held[descriptor] = self.held[descriptor], []
            for origin, data in held:
                if origin is not None and origin != self.origin:
                    self.origin = origin
                    pieces.append(marker(self.job, {"type": "origin", "stack": origin}))
                pieces.append(data)
        # Only code that needs no fork is sure to have no other way to write, or to end.
        if self.forked:
            write_raw(b"".join(pieces))
        else:
            self.unsent += pieces

    def read(self, most: int) -> bytes:
        """Ask for a line. An end of input is always given once, for programs that read to it."""
        if self.loading or self.is_out_of_input():
            self.starve()
        self.lines_shown += 1
        self.send({"type": "wait", "stack": self.stack() if self.finds_origins else []})
        line = read_raw(most)
        self.ends_of_input += not line
        return line

    def is_out_of_input(self) -> bool:
        """Tell whether the last end of input was more than the step means."""
        return self.ends_of_input > self.task["steps"][self.step]["endsOfInput"]

    def starve(self) -> NoReturn:
        """Stop what wants input that there is none of."""
        ending = {"kind": "starved", "stack": self.stack(), "idle": False}
        self.stop({**ending, "whileLoading": self.loading})

    def stop(self, ending: Json) -> NoReturn:
        """End the task, or while it loads only the statement."""
        self.refusals += 1
        if self.statement is None or self.refusals > MOST_REFUSALS:
            self.end(ending)
        if self.refusals == 1:
            self.refused_in = frames_from(sys._getframe(), ends_only=True)
            self.notes["abandoned"].append({"at": self.statement, "ending": ending})
        raise Abandoned

    def enter(self, statement: Json | None) -> None:
        """Note the top-level statement that runs next, or that there is none."""
        self.statement, self.refusals, self.refused_in = statement, 0, []
        if self.task.get("announces"):
            self.send({"type": "loading", **({"statement": statement} if statement else {})})

    def finish_loading(self) -> None:
        """From here on, output counts."""
        self.enter(None)
        self.loading, self.written = False, 0
        if self.forked and self.needs_new_host:
            self.send({"type": "loaded"})

    def become_child(self) -> None:
        """A process that was forked as the file loaded may go on to work for a step."""
        self.is_child, self.origin = True, None
        self.loading, self.statement = False, None

    def end_step(self, ending: Json) -> None:
        """Report one step, and with the last one the task."""
        steps = self.task["steps"]
        is_last = self.is_child or self.step == len(steps) - 1
        if is_last or ending["kind"] not in ("returned", "threw", "exited"):
            self.end(ending)
        self.send({"type": "step", "ending": ending})
        if steps[self.step].get("pauses"):
            read_raw(16)
        self.step, self.ends_of_input, self.origin = self.step + 1, 0, None

    def end(self, ending: Json) -> NoReturn:
        """Report how the task ended."""
        signal.setitimer(signal.ITIMER_PROF, 0)
        sys.settrace(None)
        # A child that meets a limit ends the task for all. Otherwise its end is its own.
        if self.is_child and ending["kind"] not in ("looped", "over-limit", "starved"):
            self.release(2, 1)
            exit_at_once(ending.get("status", int(ending["kind"] in ("threw", "not-run"))))
        if self.statement is not None:
            self.send({"type": "loading", "statement": self.statement})
        if "multiprocessing.popen_fork" in sys.modules:
            self.notes["startedWorkers"] = True
        notes = {**self.notes, "needsNewHost": self.needs_new_host}
        self.send({"type": "end", "ending": ending, **notes})
        # Such a task stays, so that the runner finds whatever it started still attached.
        if self.needs_new_host:
            park()
        if self.needs_new_host or self.forked:
            exit_at_once(REPORTED)
        raise TaskEnded
