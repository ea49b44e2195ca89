"""Changes to the student's code, for the ways in which this Python is not a terminal's."""

from __future__ import annotations

import ast
import re

from ..program.top_level import blocks_of, names_in
from ..stdlib import Any

ORDER_HOOK = "__grade_order__"
SAME_HOOK = "__grade_same__"
CAUGHT_HOOK = "__grade_caught__"
# In a job's text: the word, a display with no colon, or an operation on a dictionary's keys.
SIGN_OF_A_SET = re.compile(r"[sS]et\b|\{[^:{}]*(,| for )[^:{}]*\}|keys\(\) *[-&|^]")
# Whose result does not depend on the order of what they are given, with no `key`.
ORDER_FREE = {
    *"all any bool frozenset isinstance len max min set sorted sum type".split(),
    *"add append difference discard intersection isdisjoint issubset issuperset".split(),
    *"difference_update intersection_update symmetric_difference union update".split(),
}
SHOWS_WHOLE = {"print", "str", "repr", "format", "pprint"}
# How far into lists and dictionaries a set is looked for, when they are shown.
SHOWN_DEPTH = 3


def evaluate_annotations(tree: ast.Module) -> None:
    """Before 3.14, `def f(word: string)` is an error as soon as it runs."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            if any(alias.name == "annotations" for alias in node.names):
                return
    evaluate_in(tree.body, False)


def evaluate_in(block: list[Any], is_local: bool) -> None:
    """Evaluate each as its function is defined, or after its assignment."""
    for node in list(block):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            given = [each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)]
            found = [each for each in (*given, node.returns) if each]
            if found and not getattr(node, "type_params", None):
                node.decorator_list.append(doing_nothing_after(found, node))
            evaluate_in(node.body, True)
        elif isinstance(node, ast.ClassDef):
            evaluate_in(node.body, False)
        elif isinstance(node, ast.AnnAssign) and not is_local:
            block.insert(block.index(node) + 1, ast.copy_location(ast.Expr(node.annotation), node))
        for inner in blocks_of(node):
            evaluate_in(inner, is_local)


def doing_nothing_after(expressions: list[Any], at: ast.AST) -> ast.expr:
    """Make a decorator. As a statement of its own, it could be given up without its function."""
    pair = [ast.Tuple(expressions, ast.Load()), ast.Name(SAME_HOOK, ast.Load())]
    decorator = ast.Subscript(ast.Tuple([*pair], ast.Load()), ast.Constant(1), ast.Load())
    return ast.fix_missing_locations(ast.copy_location(decorator, at))


def watch_errors(tree: ast.Module) -> None:
    """Pass each error that a handler looks at through a hook, since its words may differ."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler) and node.name in names_in(node, ast.Load):
            error = ast.Name(node.name or "", ast.Load())
            call = ast.Expr(ast.Call(ast.Name(CAUGHT_HOOK, ast.Load()), [error], []))
            node.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, node.body[0])))


def watch_order(tree: ast.Module) -> None:
    """Hashes differ here, and so does a set's order. Pass each use of one through a hook."""
    nodes = list(ast.walk(tree))
    own = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    # The loops of what only makes a set, or is given to a function that takes no note of order.
    free: list[Any] = [node for node in nodes if isinstance(node, ast.SetComp)]
    for node in nodes:
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in ORDER_FREE and all(each.arg != "key" for each in node.keywords):
                free += node.args if name not in ("add", "append", "update") else []
            elif name not in own:
                depth = SHOWN_DEPTH if name in SHOWS_WHOLE else 0
                node.args = [hooked(each, depth) for each in node.args]
            if name == "pop" and isinstance(node.func, ast.Attribute):
                node.func.value = hooked(node.func.value)
    free_loops = [loop for each in free for loop in getattr(each, "generators", [])]
    for node in nodes:
        if isinstance(node, (ast.For, ast.comprehension)) and node not in free_loops:
            node.iter = hooked(node.iter)
        elif isinstance(node, ast.FormattedValue):
            node.value = hooked(node.value, SHOWN_DEPTH)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            node.right = hooked(node.right, SHOWN_DEPTH)
        elif is_taken_apart(node):
            vars(node).update(value=hooked(vars(node)["value"]))


def is_taken_apart(node: ast.AST) -> bool:
    """Tell whether its value is spread or unpacked."""
    if isinstance(node, ast.Assign):
        return any(isinstance(each, (ast.Tuple, ast.List)) for each in node.targets)
    if isinstance(node, ast.Starred):
        return isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, ast.Add)
    return isinstance(node, ast.YieldFrom)


def hooked(node: ast.expr, depth: int = 0) -> ast.expr:
    """Give the same expression, by way of the hook."""
    if isinstance(node, (ast.Constant, ast.Starred)):
        return node
    call = ast.Call(ast.Name(ORDER_HOOK, ast.Load()), [node, ast.Constant(depth)], [])
    return ast.fix_missing_locations(ast.copy_location(call, node))


def has_fixed_order(value: Any, depth: int) -> bool:
    """A small whole number is its own hash, on any machine."""
    if isinstance(value, (set, frozenset)):
        return len(value) < 2 or all(isinstance(it, int) and abs(it) < 2**31 - 1 for it in value)
    if hasattr(value, "__dataclass_fields__") and not isinstance(value, type):
        value = getattr(value, "__dict__", {})
    if depth == 0 or not isinstance(value, (list, tuple, dict)):
        return True
    members = value.values() if isinstance(value, dict) else value
    return all(has_fixed_order(each, depth - 1) for each in members)
