"""Takes the steps of one task."""

from __future__ import annotations

import sys
from types import CoroutineType, ModuleType

from .compiling import compile_snippet
from .errors import CannotRun, TaskEnded, ending_for
from .limits import Limits, peak_megabytes
from .loader import Loader
from .packages import Packages
from .processes import follow_forks
from .running_task import RunningTask
from .shutdown import flush_files, join_threads, shut_down, watch_for_traces
from .stubs import Stubs
from .terminal import Streams
from .tracer import Tracer
from .values import from_value, to_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .channel import Json
    from .program import Program

# A server that has grown to this share of the limit would leave the next task less room.
MOST_MEMORY = 1 / 4


class Performance:
    """All that one task needs. It is made in the server, and run there or in a fork."""

    def __init__(self, program: Program, task: Json, forked: bool) -> None:
        self.program, self.task = program, task
        self.running = RunningTask(program, task, forked)
        self.streams, self.limits = Streams(self.running), Limits(self.running)
        self.stubs = Stubs(self.running)
        self.loader = Loader(self.running, self.stubs, Packages(self.running, self.limits))

    def run(self) -> None:
        """Run the task to its end."""
        running = self.running
        self.take_over()
        ending = self.outcome_of(self.load)
        running.release(2, 1)
        if not running.loading or ending["kind"] != "finished":
            running.statement = None
            if running.forked and ending["kind"] in ("finished", "exited"):
                self.outcome_of(lambda: shut_down(running))
            self.end_step(ending)
        join_threads(self.program.library("threading"))
        # What the file did as it loaded is not the steps' business.
        running.finish_loading()
        self.stubs.restart()
        self.limits.restart()
        self.streams.reopen()
        for step in self.task["steps"]:
            self.end_step(self.outcome_of(self.take, step["action"]))

    def take_over(self) -> None:
        """Put this task between the program and the world."""
        running = self.running
        self.streams.install()
        self.limits.install()
        if running.forked:
            finder: Any = self.loader
            sys.meta_path.insert(2, finder)
            watch_for_traces(running)
            follow_forks(running)

    def outcome_of(self, act: Callable[..., Json | None], *args: Any) -> Json:
        """Give the ending of something that may raise."""
        try:
            return act(*args) or {"kind": "finished"}
        except TaskEnded:
            raise
        except BaseException as error:
            self.running.release(2, 1)
            if act == self.load and not isinstance(error, SystemExit):
                # What its frames hold is finalised only after a crash has been reported.
                self.crash = error
            if isinstance(error, SystemExit) and not isinstance(error.code, (int, type(None))):
                self.running.print(f"{error.code}\n".encode(), 2)
            return ending_for(error, self.program, self.running.loading)

    def end_step(self, ending: Json) -> None:
        """Report a step, once all that it wrote is on disk."""
        running = self.running
        if running.forked and running.needs_new_host:
            flush_files()
        if not running.forked and peak_megabytes() > running.job["memoryMb"] * MOST_MEMORY:
            running.needs_new_host = True
        running.end_step(ending)

    def load(self) -> None:
        """Run the task's file."""
        module = self.program.entry_module(self.task)
        # Only steps hold on to it, so that a program's objects can be finalised at its end.
        self.module = module if self.running.loading else ModuleType("unused")
        self.stubs.install()
        if "trial" in self.task:
            Tracer(self.running, self.task["trial"])
        self.loader.execute(module, self.task["entry"])

    def take(self, action: Json) -> Json:
        """Call a function, or run a step's code."""
        args = [from_value(arg) for arg in action.get("args", [])]
        if action["kind"] == "call":
            result = awaited(self.find_function(action["names"])(*args))
        else:
            result = self.evaluate(action["source"], action["aliases"])
        # To look at a result can run the student's own `__repr__`.
        self.running.muted = True
        try:
            return {"kind": "returned", "value": to_value(result), "args": [*map(to_value, args)]}
        finally:
            self.running.muted = False

    def find_function(self, names: list[str]) -> Any:
        """Give the first of these that the file has. `Class.method` names a method."""
        for name in names:
            first, _, member = name.partition(".")
            found = getattr(self.module, first, None)
            found = getattr(found, member, None) if member else found
            if callable(found):
                return found
        raise CannotRun(kind="missing-function", name=names[0])

    def evaluate(self, source: str, aliases: dict[str, list[str]]) -> Any:
        """Run code among the file's own names, as `python -i` would."""
        pieces, names = compile_snippet(source), vars(self.module)
        if isinstance(pieces, Exception):
            message = f'Its "run" is not valid Python: {getattr(pieces, "msg", pieces)}.'
            raise CannotRun(kind="bad-case", message=message)
        for name, others in aliases.items():
            for other in others:
                if name not in names and other in names:
                    names[name] = names[other]
        result = None
        for code in pieces:
            result = awaited(eval(code, names))
        return result


def awaited(result: Any) -> Any:
    """Run a coroutine to its end. Anything else is a result already."""
    while isinstance(result, CoroutineType):
        result = __import__("asyncio").run(result)
    return result
