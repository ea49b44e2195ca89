"""Describes why a test failed."""

from __future__ import annotations

import ast
import linecache
import os
import re
from traceback import walk_tb
from types import FrameType
from typing import Any

from ..program.errors import describe
from ..program.values import without_addresses

LONGEST_VALUE = 2000
MOST_FRAMES = 20
LACKING = r"cannot import name '(\w+)'|module '[\w.]+' has no attribute '(\w+)'"
# The methods of `unittest` that compare two values, with the names that they give them.
COMPARISONS = {"assertEqual": ("first", "second"), "assertIs": ("expr1", "expr2")}


def describe_failure(
    error: BaseException, root: str, compared: tuple[object, object] | None
) -> dict[str, Any]:
    """Give a `TestFailure`. `compared` holds the sides of the last `assert` that failed."""
    if type(error).__name__ == "CollectError":
        error = error.__cause__ or error
    error = getattr(error, "failures", [error])[0]
    if hasattr(error, "example"):
        return describe_doctest(error, root)
    frames = list(walk_tb(error.__traceback__))[::-1]
    own = [it for it in frames if it[0].f_code.co_filename.startswith(root + os.sep)]
    stack = [place(frame.f_code.co_filename, line, root) for frame, line in own]
    thrown = describe(error)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(root + os.sep):
        stack.insert(0, place(error.filename or "", error.lineno or 1, root))
        thrown["message"] = f"{error.msg}."
    failure = {"error": thrown, "stack": stack[:MOST_FRAMES] + stack[MOST_FRAMES:][-2:]}
    # `pytest.raises` and `pytest.fail` raise this.
    if thrown["name"] == "Failed":
        thrown["nature"] = "assertion"
        thrown["message"] = re.sub(
            r"DID NOT RAISE (?:<class ')?(?:\w+\.)*(\w+)(?:'>)?",
            r"It expects `\1`, and nothing is raised.",
            thrown["message"],
        )
    if lacking := re.match(LACKING, thrown["message"]):
        thrown["unknownName"] = lacking[1] or lacking[2]
    if member := re.match(r"'(\w+)' object has no attribute '(\w+)'", thrown["message"]):
        thrown["missingMember"] = {"owner": member[1], "name": member[2]}
    if own and isinstance(error, AssertionError):
        add_values(failure, frames, own[0], compared)
    return failure


def add_values(
    failure: dict[str, Any],
    frames: list[tuple[FrameType, int]],
    statement: tuple[FrameType, int],
    compared: tuple[object, object] | None,
) -> None:
    """Put the two values in place of the framework's words, where it is clear which is which."""
    words = re.split(r"(?:^|\n)assert ", failure["error"]["message"])[0]
    for frame, _ in frames:
        if names := COMPARISONS.get(frame.f_code.co_name):
            compared = (frame.f_locals.get(names[0]), frame.f_locals.get(names[1]))
            words = str(frame.f_locals.get("msg") or "")
    sides = compared and sides_of(statement[0].f_code.co_filename, statement[1])
    if not compared or not sides or sides[0] == sides[1]:
        return
    actual, expected = compared if sides[1] > sides[0] else compared[::-1]
    failure["values"] = {"expected": shown(expected), "actual": shown(actual)}
    failure["error"]["message"] = words[:1000]


def sides_of(filename: str, line: int) -> list[int] | None:
    """For the comparison at a line, tell how much each side looks like the expected one."""
    for node in ast.walk(ast.parse("".join(linecache.getlines(filename)))):
        if not isinstance(node, (ast.Assert, ast.Expr)):
            continue
        if not node.lineno <= line <= (node.end_lineno or 0):
            continue
        test = node.test if isinstance(node, ast.Assert) else node.value
        if isinstance(test, ast.Compare) and len(test.comparators) == 1:
            return [expectedness(test.left), expectedness(test.comparators[0])]
        if isinstance(node, ast.Expr) and isinstance(test, ast.Call) and len(test.args) > 1:
            return [*map(expectedness, test.args[:2])]
    return None


def expectedness(side: ast.expr) -> int:
    """A literal is surely what is expected, and a call most likely is not."""
    nodes = list(ast.walk(side))
    names = " ".join(ast.unparse(it) for it in nodes if isinstance(it, (ast.Name, ast.Attribute)))
    if not names or re.search(r"expect|want|approx|correct", names, re.I):
        return 2
    return int(not any(isinstance(it, (ast.Call, ast.Attribute)) for it in nodes))


def describe_doctest(error: Any, root: str) -> dict[str, Any]:
    """An example either raised something, or showed something else."""
    at = place(error.test.filename, (error.test.lineno or 0) + error.example.lineno + 1, root)
    if hasattr(error, "exc_info"):
        failure = describe_failure(error.exc_info[1], root, None)
        return {**failure, "stack": [*failure["stack"], at]}
    expected, actual = (
        without_addresses(text[:LONGEST_VALUE]).removesuffix("\n") or "nothing"
        for text in (error.example.want, error.got)
    )
    values = {"expected": expected, "actual": actual}
    return {"error": describe(AssertionError()), "stack": [at], "values": values}


def place(filename: str, line: int, root: str) -> dict[str, object]:
    """Give a line by its path in the working folder."""
    path = os.path.relpath(os.path.realpath(filename), os.path.realpath(root))
    return {"file": path, "line": line}


def shown(value: object) -> str:
    """The student's own `__repr__` may fail."""
    try:
        return without_addresses(repr(value)[:LONGEST_VALUE])
    except Exception:
        return f"<{type(value).__name__}>"
