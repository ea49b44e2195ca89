"""Makes this Python behave as the instructor's does, and leaves the case where it cannot."""

from __future__ import annotations

import asyncio
import builtins
import collections
import errno
import gc
import opcode
import os
import random
import operator
import re
import sys
import time
from functools import reduce

from ..program import compiling
from ..stdlib import Any, Json
from . import adapters
from .state import WorkerState, is_judged

real_import, real_sum = builtins.__import__, sum
# Pyodide's own, which a terminal does not have.
BRIDGES = {"js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core"}
# The messages of Python's own that every release words alike.
STEADY_WORDS = re.compile(
    r"invalid literal for int|could not convert string|\w+ index out of range|pop from empty"
    r"|unsupported operand|can only concatenate|list.remove|EOF when reading|name '.* not defined"
)
# What a release changed that no list of names shows: the release, its name, and its sign in source.
CHANGES = [
    ((3, 12), "calendar", r"\b(monthrange|calendar\.weekday)\b"),
    ((3, 12), "Fraction", r"(?s)\bFraction\b.*\{[^{}]*:[^{}]*[ef%]\}"),
    ((3, 12), "Enum", r"(?s)\bclass (\w+)\(\w*\.?\w*Enum\).*\b(if|and|or|not) [^\n:]*\bin \1\b"),
    ((3, 13), "replace", r"\.replace\(.*\bcount *="),
    ((3, 13), "__doc__", r"\.__doc__\b"),
    ((3, 14), "traceback", r"\b(exc_info|format_exc|print_exc)\b"),
    ((4, 0), "time zone", r"%Z|\btzname\b"),
]
RAISE = opcode.opmap["RAISE_VARARGS"]


class Likeness:
    """Installed once. `python` is the `PythonFacts` of `browser/python-facts.ts`."""

    # The task in progress.
    state: WorkerState

    def __init__(self, python: Json) -> None:
        self.members: dict[str, list[str]] = python["members"]
        self.system_errors: dict[str, tuple[int, str]] = python["systemErrors"]
        self.version = tuple(python["version"])
        sys.__dict__.update(maxsize=2**63 - 1, platform="linux")
        hooks = {
            adapters.ORDER_HOOK: self.note_order,
            adapters.CAUGHT_HOOK: self.note_caught,
            adapters.SAME_HOOK: lambda given: given,
        }
        builtins.__dict__.update(hooks, __import__=self.import_module)
        time.sleep = self.sleep
        asyncio.__dict__.update(run=lambda _: self.state.leave("This page cannot run `async`."))
        if self.version < (3, 14):
            compiling.adapters.append(adapters.evaluate_annotations)
        if self.version < (3, 12):
            builtins.__dict__.update(sum=plain_sum)
            collections.__dict__.update(OrderedDict=OrderedDict)
            random.__dict__.update(_index=whole_number)
            del gc.get_referents(vars(int))[0]["is_integer"]
            vars(sys)["_clear_internal_caches"]()

    def expect(self, job_text: str) -> None:
        """To watch is slow, so it is done only in a job that may need it."""
        if adapters.SIGN_OF_A_SET.search(job_text):
            compiling.adapters.append(adapters.watch_order)
        if "except" in job_text:
            compiling.adapters.append(adapters.watch_errors)

    def change_met(self, modules: Json) -> Json | None:
        """Give why to leave a program that uses something which has changed between the two."""
        for release, name, sign in CHANGES:
            for path, module in modules.items() if self.version < release else ():
                if found := re.search(sign, module["source"]):
                    line = module["source"].count("\n", 0, found.end()) + 1
                    because = f"This page's `{name}` differs from your instructor's."
                    return {"because": because, "at": {"file": path, "line": line}}
        return None

    def relax(self) -> None:
        """In a game, let a program clear the screen. A terminal that grades cannot be cleared."""
        system = os.system
        os.system = lambda command: 0 if command in ("clear", "cls") else system(command)

    def import_module(self, name: str, *args: Any, **keywords: Any) -> Any:
        """Stand in for `__import__`, and look at what the program itself imports."""
        caller = sys._getframe(1).f_code.co_filename
        members, level = args[2:] if len(args) == 4 else (None, 0)
        # A library's C code gives a list, and may be called from the program.
        is_statement = level == 0 and not isinstance(members, list) and hasattr(self, "state")
        if is_statement and caller in (*self.state.program.paths, compiling.SNIPPET_FILE):
            self.check_import(name.partition(".")[0], tuple(members or ()))
        return real_import(name, *args, **keywords)

    def check_import(self, name: str, members: tuple[str, ...]) -> None:
        """Leave the case, unless the module is the same here in all that the program names."""
        program = self.state.program
        if any(name in path.removesuffix(".py").split("/") for path in program.modules):
            return
        code = program.job["code"]
        if name not in self.members:
            known = (code["standardModules"], code["packages"], sys.stdlib_module_names, BRIDGES)
            if any(name in names for names in known):
                self.state.leave(f"This page cannot run `{name}`.")
            return
        if name == "argparse" and self.version < (3, 14) and is_judged(self.state.task):
            because = "This page's `argparse` words its messages in another way."
            real_import(name).ArgumentParser._print_message = lambda *_: self.state.leave(because)
        differing = set(self.members[name]) ^ set(dir(real_import(name)))
        for module in program.modules.values():
            members += tuple(re.findall(rf"\b{name}\.(\w+)", module["source"]))
        for member in sorted(differing.intersection(members)):
            if not member.startswith("_"):
                self.state.leave(f"This page's `{name}.{member}` differs from your instructor's.")

    def sleep(self, seconds: Any, /) -> None:
        """Stand in for `time.sleep`."""
        if not isinstance(seconds, (int, float)):
            seconds = operator.index(seconds)
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        self.state.sleep(min(seconds, 1e9))

    def note_order(self, value: Any, depth: int) -> Any:
        """Is given each value whose order the program may come to depend on."""
        if not adapters.has_fixed_order(value, depth):
            self.state.leave(
                "The order of a set's items is not the same here. To fix their order, use `sorted`."
            )
        return value

    def note_caught(self, error: BaseException) -> None:
        """Is given each error that the program looks at."""
        if isinstance(error, OSError) and error.errno and not is_raised_by_code(error):
            name = errno.errorcode.get(error.errno, "")
            error.errno, error.strerror = self.system_errors.get(name) or error.args[:2]
            error.args = (error.errno, error.strerror)
        elif self.version != sys.version_info[:2]:
            is_steady = isinstance(error, KeyError) or STEADY_WORDS.match(str(error))
            if not is_steady and not is_raised_by_code(error):
                name = type(error).__name__
                self.state.leave(f"This page's Python may word this `{name}` in another way.")


def is_raised_by_code(error: BaseException) -> bool:
    """Tell whether it comes from a `raise` or an `assert`, and not from Python itself."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is None or trace.tb_frame.f_code.co_code[trace.tb_lasti] == RAISE


def plain_sum(items: Any, /, start: Any = 0) -> Any:
    """Do as `sum` did before it came to make up for the rounding of floats."""
    return reduce(operator.add, items, real_sum((), start))


def whole_number(value: Any) -> int:
    """Take a bound as `randrange` did while it allowed a float."""
    if isinstance(value, float) and value != int(value):
        raise ValueError("non-integer stop for randrange()")
    return int(value) if isinstance(value, float) else operator.index(value)


class OrderedDict(collections.OrderedDict):
    """It is shown as it was before 3.12."""

    __module__ = "collections"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) or ''})"
