"""Describes what a program raised."""

from __future__ import annotations

from ..stdlib import Json
from .compiling import SNIPPET_FILE
from .missing_features import missing_feature
from .modules import Program, frames_of
from .values import without_addresses

NATURES: dict[type, str] = {AssertionError: "assertion", RecursionError: "overflow"}
# What stands before an owner's name and before its member's, each of which is in quotes.
NO_ATTRIBUTE = (["", " object has no attribute "], ["type object ", " has no attribute "])


class TaskEnded(BaseException):
    """Unwinds a program that shares the server's process. Such a program has no `try`."""


class Abandoned(BaseException):
    """Unwinds a top-level statement that has been given up."""


class CannotRun(BaseException):
    """Something that the task needs is not there."""

    def __init__(self, **reason: object) -> None:
        super().__init__()
        self.reason = reason


def syntax_error(path: str, error: Exception) -> CannotRun:
    """Describe a module that does not compile."""
    message = str(getattr(error, "msg", error))
    sentence = message if message[-1:] in ".?" else f"{message}."
    found = {"message": sentence, "line": getattr(error, "lineno", None) or 1}
    return CannotRun(kind="syntax-error", file=path, error=found)


def ending_for(error: BaseException, program: Program, while_loading: bool) -> Json:
    """Describe an error that nothing caught."""
    if isinstance(error, CannotRun):
        return {"kind": "not-run", "reason": error.reason}
    frames = frames_of(error)
    stack = program.places(frames)
    thrown = describe(error)
    if isinstance(error, SystemExit):
        status = error.code if isinstance(error.code, int) else int(error.code is not None)
        return {"kind": "exited", "status": status & 255, "stack": stack, "error": thrown}
    if isinstance(error, MemoryError):
        return {"kind": "over-limit", "limit": "memory", "stack": []}
    lack = missing_feature(error, frames, program)
    if lack is not None:
        thrown["lack"] = lack
    elif isinstance(error, ImportError) and error.path not in program.paths and stack:
        failed = {"kind": "bad-import", "module": error.name or "", "message": str(error)}
        return {"kind": "not-run", "reason": {**failed, **stack[0]}}
    if frames and frames[0][0].f_code.co_filename == SNIPPET_FILE:
        if "unknownName" in thrown:
            reason = {"kind": "missing-function", "name": thrown["unknownName"]}
            return {"kind": "not-run", "reason": reason}
        parts = thrown["message"].split("'")
        if isinstance(error, AttributeError) and parts[0:4:2] in NO_ATTRIBUTE and len(parts) > 4:
            thrown["missingMember"] = {"owner": parts[1], "name": parts[3], "mayBeMeant": True}
    return {"kind": "threw", "error": thrown, "stack": stack, "whileLoading": while_loading}


def describe(error: BaseException) -> Json:
    """Give an error's classes and its text."""
    try:
        message = without_addresses(str(error)[:1000])
    except Exception:
        message = ""
    thrown: Json = {
        "name": type(error).__name__,
        "classes": [each.__name__ for each in type(error).__mro__[:-1]],
        "message": message,
        "nature": NATURES.get(type(error), "stray"),
    }
    # A KeyError alone puts quotes around its text.
    if isinstance(error, KeyError) and len(error.args) == 1 and isinstance(error.args[0], str):
        thrown["plainMessage"] = error.args[0][:1000]
    if type(error) is NameError and message.startswith("name '"):
        thrown["unknownName"] = message.split("'")[1]
    return thrown
