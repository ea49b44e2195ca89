"""Puts a task between the program and the terminal."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .running_task import RunningTask

STANDARD_INPUT = (0, "/dev/stdin")
real_open, real_read, real_write = open, os.read, os.write


class Terminal(io.RawIOBase):
    """Stands beneath a standard stream, so that every way of using it goes through the task."""

    # The task in progress. A package that the server imported may have kept an earlier stream.
    running: RunningTask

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
        self.running.print(bytes(data), self.name)
        return len(data)

    def flush(self) -> None:
        """Show a line that is not finished."""
        if self.name:
            self.running.release(self.name)

    def readinto(self, buffer: Any) -> int:
        """Read one line through the task."""
        line = self.running.read(len(buffer))
        buffer[: len(line)] = line
        return len(line)


class Streams:
    """Made before the fork, since every page that a child first writes to has to be copied."""

    def __init__(self, running: RunningTask) -> None:
        self.running = running
        self.stdin = self.new_stdin()
        self.stdout, self.stderr = (
            io.TextIOWrapper(Terminal(descriptor), "utf-8", write_through=True)
            for descriptor in (1, 2)
        )

    def new_stdin(self) -> Any:
        """Make a stream of the typed lines."""
        return io.TextIOWrapper(io.BufferedReader(Terminal(0)), "utf-8")

    def install(self) -> None:
        """Take the places of the real ones."""
        Terminal.running = self.running
        for name in ("stdin", "stdout", "stderr"):
            for place in (name, f"__{name}__"):
                setattr(sys, place, getattr(self, name))
        builtins.input = self.input
        if self.running.forked:
            self.hook_other_ways()

    def reopen(self) -> None:
        """Undo what `exit()` does to standard input, once that call has been given up."""
        if self.stdin.closed:
            sys.stdin = self.stdin = self.new_stdin()

    def input(self, prompt: object = "", /) -> str:
        """Do as the built-in does, which on a terminal would go round the streams."""
        running = Terminal.running
        running.release(2)
        sys.stdout.write(str(prompt))
        sys.stdout.flush()
        line: str = sys.stdin.readline()
        if not line and running.is_out_of_input():
            running.starve()
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def hook_other_ways(self) -> None:
        """Cover what reads or writes the terminal without the streams."""

        def open_file(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
            if file not in STANDARD_INPUT:
                return real_open(file, mode, *rest, **options)
            raw = io.BufferedReader(Terminal(0))
            return raw if "b" in mode else io.TextIOWrapper(raw, "utf-8")

        def write(descriptor: int, data: bytes) -> int:
            if descriptor not in (1, 2):
                return real_write(descriptor, data)
            Terminal.running.print(bytes(data), descriptor)
            Terminal.running.release(descriptor)
            return len(data)

        def read(descriptor: int, most: int) -> bytes:
            return real_read(descriptor, most) if descriptor else Terminal.running.read(most)

        builtins.open = open_file
        os.__dict__.update(read=read, write=write)
        if "getpass" in sys.modules:
            vars(sys.modules["getpass"]).update(
                getpass=lambda prompt="Password: ", stream=None: self.input(prompt)
            )
