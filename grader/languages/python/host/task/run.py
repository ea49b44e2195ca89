"""Takes the steps of one task."""

from __future__ import annotations

import sys
from types import CoroutineType, ModuleType

from ..program.errors import CannotRun, TaskEnded, ending_for
from ..program.values import from_value, to_value
from ..stdlib import Any, Callable, Json
from .flushing import flush_files
from .limits import Limits
from .loader import Loader
from .packages import Packages
from .shutdown import join_threads, shut_down
from .state import TaskState
from .streams import Streams
from .stubbing.clock import Clock
from .stubbing.stubs import Stubs
from .tracer import Tracer


class TaskRun:
    """Stands between the program and the world, for one task."""

    def __init__(self, state: TaskState, limits: Limits) -> None:
        self.state, self.limits, self.program, self.task = state, limits, state.program, state.task
        self.streams, self.stubs = Streams(state), Stubs(state)
        self.loader = Loader(state, self.stubs, Packages(state, limits))

    def run(self) -> None:
        """Run the task to its end."""
        self.streams.install()
        self.limits.install()
        try:
            self.take_steps()
        except TaskEnded:
            self.streams.close()

    def take_steps(self) -> None:
        """Load the file, and then use it if the steps do."""
        state = self.state
        ending = self.outcome_of(self.load)
        state.release(2, 1)
        if not state.loading or ending["kind"] != "finished":
            state.statement = None
            if not state.self_contained and ending["kind"] in ("finished", "exited"):
                self.outcome_of(lambda: shut_down(state))
            self.end_step(ending)
        join_threads(self.program.library("threading"))
        # What the file did as it loaded is not the steps' business.
        state.finish_loading()
        self.stubs.restart()
        self.limits.restart()
        self.streams.reopen()
        for step in self.task["steps"]:
            self.end_step(self.outcome_of(self.take, step["action"]))

    def outcome_of(self, act: Callable[..., Json | None], *args: Any) -> Json:
        """Give the ending of something that may raise."""
        try:
            return act(*args) or {"kind": "finished"}
        except TaskEnded:
            raise
        except BaseException as error:
            self.state.release(2, 1)
            if act == self.load and not isinstance(error, SystemExit):
                # What its frames hold is finalised only after a crash has been reported.
                self.crash = error
            if isinstance(error, SystemExit) and not isinstance(error.code, (int, type(None))):
                self.state.print(f"{error.code}\n".encode(), 2)
            return ending_for(error, self.program, self.state.loading)

    def end_step(self, ending: Json) -> None:
        """Report a step, once all that it wrote is on disk."""
        if self.state.needs_new_host:
            flush_files()
        self.state.end_step(ending)

    def load(self) -> None:
        """Run the task's file."""
        module = self.program.entry_module(self.task)
        # Only steps hold on to it, so that a program's objects can be finalised at its end.
        self.module = module if self.state.loading else ModuleType("unused")
        self.stubs.restart()
        if not self.state.self_contained:
            finder: Any = self.loader
            sys.meta_path.insert(2, finder)
            Clock(self.stubs).install()
            self.stubs.install()
        if "trial" in self.task:
            Tracer(self.state, self.task["trial"])
        self.loader.execute(module, self.task["entry"])

    def take(self, action: Json) -> Json:
        """Call a function, or run a step's code."""
        args = [from_value(arg) for arg in action.get("args", [])]
        if action["kind"] == "call":
            result = awaited(self.find_function(action["names"])(*args))
        else:
            result = self.evaluate(action["source"], action["aliases"])
        # To look at a result can run the student's own `__repr__`.
        self.state.muted = True
        try:
            return {"kind": "returned", "value": to_value(result), "args": [*map(to_value, args)]}
        finally:
            self.state.muted = False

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
        try:
            pieces = self.program.snippet(source)
        except (SyntaxError, ValueError) as error:
            message = f'Its "run" is not valid Python: {getattr(error, "msg", error)}.'
            raise CannotRun(kind="bad-case", message=message) from None
        names = vars(self.module)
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
