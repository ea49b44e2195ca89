"""Finds what is still worth running in a top-level statement that was cut short.

    try:
        name = input()      # given up
        def greet(): ...    # run all the same
"""

from __future__ import annotations

import _ast as ast
import builtins

from ..stdlib import Any, Json, walk

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
LOOPS = (ast.For, ast.While)


def blocks_of(node: Any) -> list[list[Any]]:
    """Give the blocks of a compound statement, the usual way through it first."""
    if isinstance(node, DEFINITIONS):
        return []
    own = [getattr(node, field, []) for field in ("body", "orelse", "finalbody")]
    clauses = [*getattr(node, "cases", []), *getattr(node, "handlers", [])]
    return [block for block in [*own, *(clause.body for clause in clauses)] if block]


def spans(node: Any, line: int) -> bool:
    """Tell whether a line is one of a statement's."""
    return node.lineno <= line <= node.end_lineno


def rest_after(node: Any, line: int) -> list[Any]:
    """Give the statements that were sure to follow the one at this line. None in a loop is."""
    if isinstance(node, ast.ClassDef):
        kept = [each for each in node.body if not spans(each, line)]
        fields = {name: getattr(node, name) for name in (*node._fields, *node._attributes)}
        again: Any = {**fields, "body": kept}
        return [ast.ClassDef(**again)] if 0 < len(kept) < len(node.body) else []
    for block in [] if isinstance(node, LOOPS) else blocks_of(node):
        for index, each in enumerate(block):
            if spans(each, line):
                is_tried = block is getattr(node, "body", None) and hasattr(node, "handlers")
                after = [*block[index + 1 :], *(node.orelse if is_tried else [])]
                return [*rest_after(each, line), *after]
    return []


def statements_within(node: Any) -> list[Any]:
    """Give the definitions and simple statements of each block, however deep."""
    found, pending = [], [node]
    while pending:
        blocks = blocks_of(each := pending.pop())
        pending += reversed([inner for block in blocks for inner in block])
        if not blocks and each is not node:
            found.append(each)
    return found


def names_bound_by(node: Any) -> set[str]:
    """Give those of a definition, an import or an assignment."""
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, IMPORTS):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return names_in(node, ast.Store) if isinstance(node, ASSIGNMENTS) else set()


def names_in(tree: ast.AST, context: type) -> set[str]:
    """Give the names that are read, or those that are assigned."""
    names = (each for each in walk(tree) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, context)}


def names_read_by_functions(statements: list[Any]) -> set[str]:
    """Give the names that a module's functions and classes take from outside themselves."""
    found: set[str] = set()
    for node in walk(*statements):
        if isinstance(node, (*DEFINITIONS, ast.Lambda)):
            parameters = {each.arg for each in walk(node) if isinstance(each, ast.arg)}
            found |= names_in(node, ast.Load) - names_in(node, ast.Store) - parameters
    return found


def definitions_in(node: Any, needed: set[str]) -> list[Any]:
    """Give the definitions, imports and constants in any of its blocks.

    An assignment that makes a call, such as `card = deck.pop()`, could spoil what is already
    there. So it is kept only if its name is needed, or is read by another that is kept.
    """
    read: set[str] = set()
    found: list[Any] = []
    for each in reversed(statements_within(node)):
        bound = names_bound_by(each)
        if isinstance(each, ASSIGNMENTS):
            makes_call = any(isinstance(part, ast.Call) for part in walk(each))
            is_needed = bound & needed or bound & read
            if bound & vars(builtins).keys() or (makes_call and not is_needed):
                continue
            read |= names_in(each, ast.Load)
        if bound:
            found.append(each)
    return found[::-1]


def guards_definition(node: Any, asked: set[str], defined: Json) -> bool:
    """Tell whether a main guard holds a function or class that a step needs, and lacks."""
    if not isinstance(node, ast.If) or "__name__" not in names_in(node.test, ast.Load):
        return False
    held = {each.name for each in statements_within(node) if isinstance(each, DEFINITIONS)}
    return any(name not in defined for name in held & asked)
