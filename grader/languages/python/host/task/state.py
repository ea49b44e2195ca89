"""The state of the task in progress, and its reports to the runner."""

from __future__ import annotations

import sys
from io import BytesIO

from ..program.errors import Abandoned, TaskEnded
from ..program.modules import Frames, Program, frames_from, needs_loading
from ..program.values import without_addresses
from ..stdlib import Json, NoReturn
from .channel import Channel
from .flushing import flush_files

# Finding a write's origin is slow, and the first few thousand say enough.
TRACED_WRITES = 2000
LOADING_OUTPUT_BYTES = 1_000_000
# A statement that goes on asking after this many refusals is catching them.
MOST_REFUSALS = 20


class TaskState:
    """All that the program prints and reads passes through here."""

    def __init__(
        self, program: Program, task: Json, channel: Channel, self_contained: bool
    ) -> None:
        self.program, self.job, self.task, self.channel = program, program.job, task, channel
        # Its code catches nothing, and can change nothing beyond its own names.
        self.self_contained = self_contained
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
        self.unsent: list[bytes | Json] = []
        self.origin: list[Json] | None = None
        self.written = self.writes = self.refusals = self.step = self.ends_of_input = 0
        # The step's `stdin`, once it is read, and how much had been printed at the last read.
        self.piped: BytesIO | None = None
        self.written_at_read = 0

    def stack(self) -> list[Json]:
        """Give the student's lines that are running now."""
        return self.program.places(frames_from(sys._getframe(), ends_only=True))

    def send(self, message: Json, can_wait: bool = False) -> None:
        """Send a message, after the output that came before it."""
        self.release(2, 1)
        self.unsent.append(message)
        if not (can_wait and self.self_contained):
            pending, self.unsent = self.unsent, []
            self.channel.write(pending)

    def print(self, data: bytes, descriptor: int) -> None:
        """Count output, and note the line that it comes from.

        As on a terminal, it is held until its line ends. That keeps whole the lines of threads and
        processes that print at once.
        """
        self.written += len(data)
        if self.written > (LOADING_OUTPUT_BYTES if self.loading else self.task["outputBytes"]):
            self.exceed("output", *self.stack())
        if self.loading or self.muted:
            return
        if b" at 0x" in data:
            data = without_addresses(data.decode(errors="replace")).encode()
        self.writes += 1
        self.lines_shown += data.count(b"\n")
        origin = self.stack() if self.finds_origins and self.writes <= TRACED_WRITES else None
        self.held[descriptor].append((origin, data))
        if b"\n" in data or b"\r" in data:
            self.release(descriptor)

    def release(self, *descriptors: int) -> None:
        """Pass on the output that is held."""
        pieces: list[bytes | Json] = []
        for descriptor in descriptors:
            held, self.held[descriptor] = self.held[descriptor], []
            for origin, data in held:
                if origin is not None and origin != self.origin:
                    self.origin = origin
                    pieces.append({"type": "origin", "stack": origin})
                pieces.append(data)
        # Only self-contained code is sure to have no other way to write, or to end.
        if self.self_contained:
            self.unsent += pieces
        elif pieces:
            self.channel.write(pieces)

    def read(self, most: int) -> bytes:
        """Ask for a line. An end of input is always given once, for programs that read to it."""
        if self.loading or self.is_out_of_input():
            self.starve()
        text = self.task["steps"][self.step].get("stdin")
        line = self.read_typed(most) if text is None else self.read_piped(text, most)
        self.ends_of_input += not line
        return line

    def read_typed(self, most: int) -> bytes:
        """Have the runner type a line."""
        self.lines_shown += 1
        if self.needs_new_host and self.task["steps"][self.step].get("stops"):
            flush_files()
        ahead = self.task["steps"][self.step].get("typedAhead")
        line = ahead.pop(0) if ahead else None
        stack = self.stack() if self.finds_origins else []
        is_answered = line is not None
        self.send({"type": "wait", "stack": stack, "isAnswered": is_answered}, can_wait=is_answered)
        return f"{line}\n".encode() if is_answered else self.channel.read_line(most)

    def read_piped(self, text: str, most: int) -> bytes:
        """Take a line of the step's own input, and tell the runner of any prompt before it."""
        self.piped = self.piped or BytesIO(text.encode())
        if self.written != self.written_at_read:
            self.written_at_read = self.written
            self.send({"type": "read"})
        return self.piped.readline(most)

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
        if self.needs_new_host:
            self.send({"type": "loaded"})

    def end_step(self, ending: Json) -> None:
        """Report one step, and with the last one the task."""
        steps = self.task["steps"]
        is_last = self.is_child or self.step == len(steps) - 1
        if is_last or ending["kind"] not in ("returned", "threw", "exited"):
            self.end(ending)
        self.send({"type": "step", "ending": ending})
        if steps[self.step].get("pauses"):
            self.channel.read_line(16)
        self.step, self.ends_of_input, self.origin = self.step + 1, 0, None
        self.piped = None

    def exceed(self, limit: str, *stack: Json) -> NoReturn:
        """End the task at a limit."""
        self.end({"kind": "over-limit", "limit": limit, "stack": stack})

    def end(self, ending: Json) -> NoReturn:
        """Report how the task ended."""
        sys.settrace(None)
        if self.statement is not None:
            self.send({"type": "loading", "statement": self.statement})
        notes = {**self.notes, "needsNewHost": self.needs_new_host}
        self.send({"type": "end", "ending": ending, **notes})
        raise TaskEnded
