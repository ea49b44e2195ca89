"""Puts a task beneath the program's standard streams."""

from __future__ import annotations

import builtins
import io
import os
import sys

from ..stdlib import Any
from .state import TaskState

STANDARD_INPUT = (0, "/dev/stdin")
real_open, real_read, real_write = open, os.read, os.write


class RawStream(io.RawIOBase):
    """Stands beneath a standard stream, so that every way of using it goes through the task."""

    # The task in progress. A package that the server imported may have kept an earlier stream.
    state: TaskState

    def __init__(self, descriptor: int) -> None:
        self.name = descriptor

    def readable(self) -> bool:
        """Allow reading."""
        return True

    def writable(self) -> bool:
        """Allow writing."""
        return True

    def isatty(self) -> bool:
        """Say that this is a terminal, as it is."""
        return True

    def fileno(self) -> int:
        """Give the real descriptor, for whatever asks the terminal's size."""
        return self.name

    def write(self, data: Any) -> int:
        """Print through the task."""
        self.state.print(bytes(data), self.name)
        return len(data)

    def flush(self) -> None:
        """Show a line that is not finished."""
        if self.name:
            self.state.release(self.name)

    def readinto(self, buffer: Any) -> int:
        """Read one line through the task."""
        line = self.state.read(len(buffer))
        buffer[: len(line)] = line
        return len(line)


class Streams:
    """Standard input, output and error, and `input`."""

    def __init__(self, state: TaskState) -> None:
        self.state = RawStream.state = state
        self.stdin = self.new_stdin()
        self.stdout, self.stderr = (
            io.TextIOWrapper(RawStream(descriptor), "utf-8", write_through=True)
            for descriptor in (1, 2)
        )

    def new_stdin(self) -> Any:
        """Make a stream of the typed lines."""
        return io.TextIOWrapper(io.BufferedReader(RawStream(0)), "utf-8")

    def install(self) -> None:
        """Take the places of the real ones."""
        for name in ("stdin", "stdout", "stderr"):
            for place in (name, f"__{name}__"):
                setattr(sys, place, getattr(self, name))
        builtins.input = self.input
        if not self.state.self_contained:
            self.hook_other_ways()

    def close(self) -> None:
        """Left to the collector, they would be flushed in the middle of a later task's print."""
        for stream in (self.stdout, self.stderr):
            # The program may have detached it.
            if stream.buffer is not None:
                stream.close()

    def reopen(self) -> None:
        """Undo what `exit()` does to standard input, once that call has been given up."""
        if self.stdin.closed:
            sys.stdin = self.stdin = self.new_stdin()

    def input(self, prompt: object = "", /) -> str:
        """Do as the built-in does, which on a terminal would go round the streams."""
        state = RawStream.state
        state.release(2)
        sys.stdout.write(str(prompt))
        sys.stdout.flush()
        line: str = sys.stdin.readline()
        if not line and state.is_out_of_input():
            state.starve()
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def hook_other_ways(self) -> None:
        """Cover what reads or writes the terminal without the streams."""

        def open_file(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
            if file not in STANDARD_INPUT:
                return real_open(file, mode, *rest, **options)
            raw = io.BufferedReader(RawStream(0))
            return raw if "b" in mode else io.TextIOWrapper(raw, "utf-8")

        def write(descriptor: int, data: bytes) -> int:
            if descriptor not in (1, 2):
                return real_write(descriptor, data)
            RawStream.state.print(bytes(data), descriptor)
            RawStream.state.release(descriptor)
            return len(data)

        def read(descriptor: int, most: int) -> bytes:
            return real_read(descriptor, most) if descriptor else RawStream.state.read(most)

        builtins.open = open_file
        os.__dict__.update(read=read, write=write)
        if "getpass" in sys.modules:
            vars(sys.modules["getpass"]).update(
                getpass=lambda prompt="Password: ", stream=None: self.input(prompt)
            )
