"""Seeds chance for one task, puts its stubs in place, and notes calls where it asks for that."""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType

from ...program.compiling import SNIPPET_FILE
from ...program.errors import CannotRun
from ...program.values import from_value, to_value
from ...stdlib import Any, Callable, Json
from ..state import TaskState
from .stub_types import typed_as_real

MOST_NOTED = 5000
# Its result is the new order of its argument.
SHUFFLE = "random.shuffle"
# The usual sources of chance and time, whose results `grade record` saves.
SOURCES_OF_CHANCE = {
    "random": "random randint randrange choice choices sample shuffle uniform gauss getrandbits",
    "secrets": "choice randbelow token_hex",
    "time": "monotonic perf_counter",
}
# The file of code that a library writes for the program, such as a dataclass's `__init__`.
GENERATED_FILE = "<string>"


def changes_libraries(task: Json) -> bool:
    """Tell whether the task replaces something in a library that is loaded."""
    names = [stub["name"] for stub in task["stubs"] if "." in stub["name"]]
    return bool(task.get("noteHelpers")) or any(name.split(".")[0] in sys.modules for name in names)


class Stubs:
    """Each is in place before anything imports it, so every style of import gets the stub."""

    def __init__(self, state: TaskState) -> None:
        self.state, self.task, self.notes = state, state.task, state.notes
        self.calls: dict[str, int] = {}
        self.depth = 0
        self.notes_calls = bool(self.task.get("noteHelpers"))
        self.of_libraries = {it["name"]: it for it in self.task["stubs"] if "." in it["name"]}

    def install(self) -> None:
        """Replace libraries' functions."""
        watched = [
            f"{module}.{name}"
            for module, names in SOURCES_OF_CHANCE.items()
            for name in names.split()
            if self.notes_calls and self.state.program.library(module)
        ]
        for name in dict.fromkeys([*self.of_libraries, *watched]):
            self.replace_in_library(name, self.of_libraries.get(name))

    def restart(self) -> None:
        """Have each stub, and chance itself, start again from its first value."""
        self.calls.clear()
        self.notes["helperCalls"].clear()
        if random := self.state.program.library("random"):
            random.seed(self.task["seed"])

    def random_state(self) -> object:
        """Give a value that changes whenever a random number is drawn."""
        random = self.state.program.library("random")
        return random.getstate() if random else ()

    def replace_in_library(self, name: str, stub: Json | None) -> None:
        """Pass over a library that Python does not have: it is another language's."""
        root, *members, last = name.split(".")
        try:
            owner: Any = import_module(root) if root.islower() else None
        except ImportError:
            owner = None
        if owner is None:
            return
        try:
            for member in members:
                owner = getattr(owner, member)
            setattr(owner, last, self.wrap(name, getattr(owner, last), stub, True))
        except (AttributeError, TypeError) as error:
            message = f"It stubs {name}, which cannot be replaced: {error}."
            raise CannotRun(kind="bad-case", message=message) from None
        if stub:
            self.notes["unusedStubs"].append(name)

    def apply_to(self, module: ModuleType) -> None:
        """Stub a provided module's functions."""
        for name, member in list(vars(module).items()):
            stub = next((each for each in self.task["stubs"] if name in each["spellings"]), None)
            is_own = getattr(member, "__globals__", None) is vars(module)
            if stub or (self.notes_calls and is_own):
                setattr(module, name, self.wrap(name, member, stub, False))

    def is_called_by_program(self) -> bool:
        """Tell this of the function that asks. Libraries keep time for their own ends."""
        frame = sys._getframe(1).f_back
        while frame is not None and frame.f_code.co_filename == GENERATED_FILE:
            frame = frame.f_back
        caller = frame.f_code.co_filename if frame else None
        return caller in self.state.program.paths or caller == SNIPPET_FILE

    def wrap(self, name: str, real: Any, stub: Json | None, is_chance: bool) -> Callable[..., Any]:
        """Stub a function, or note what it returns, or both."""

        def wrapper(*args: Any, **keywords: Any) -> Any:
            if is_chance and not self.is_called_by_program():
                return real(*args, **keywords)
            before = self.random_state() if self.notes_calls else None
            self.depth += 1
            try:
                if stub:
                    result = typed_as_real(name, self.next_result(stub, stub["name"]), args)
                else:
                    result = real(*args, **keywords)
            finally:
                self.depth -= 1
            if name == SHUFFLE and stub:
                args[0][:], result = result, None
            if before is not None:
                drew = (is_chance and not stub) or self.random_state() != before
                self.note(name, args[0] if name == SHUFFLE else result, drew)
            return result

        # It goes by the real one's name.
        for field in ("__name__", "__qualname__", "__module__", "__doc__"):
            setattr(wrapper, field, getattr(real, field, getattr(wrapper, field)))
        return wrapper

    def note(self, name: str, result: Any, drew: bool) -> None:
        """Only what the program itself called can be stubbed later."""
        calls = self.notes["helperCalls"]
        if self.notes_calls and self.depth == 0 and len(calls) < MOST_NOTED:
            calls.append({"name": name, "result": to_value(result), "random": drew})

    def next_result(self, stub: Json, counter: str) -> Any:
        """The last one repeats."""
        count = self.calls.get(counter, 0)
        self.calls[counter] = count + 1
        if stub["name"] in self.notes["unusedStubs"]:
            self.notes["unusedStubs"].remove(stub["name"])
        return from_value(stub["results"][min(count, len(stub["results"]) - 1)])
