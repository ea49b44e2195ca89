"""Turns source into code, with the changes that a task asks for."""

from __future__ import annotations

import _ast as ast
import sys
from types import CodeType

from ..stdlib import Any, Callable, Json, parse, walk
from .top_level import blocks_of

ROUND_HOOK = "__grade_round__"
SNIPPET_FILE = "<step>"
# Python allows deeper nesting in source than in a tree that it is handed.
COMPILING_DEPTH = 12_000
FUTURE_ANNOTATIONS = annotations.compiler_flag
MAY_AWAIT = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

# A host adds what must be done to the student's code for it to behave as on a terminal.
adapters: list[Callable[[ast.Module], None]] = []


class Statement:
    """A compiled statement. With no node, it is the whole of a module."""

    def __init__(self, code: CodeType, node: Any = None) -> None:
        self.code, self.node, self.line = code, node, node.lineno if node else 1
        self.is_compound = bool(blocks_of(node)) or isinstance(node, ast.ClassDef)

    def sibling(self, node: ast.stmt) -> Statement:
        """Compile by itself another statement of the same file."""
        flags = self.code.co_flags & FUTURE_ANNOTATIONS
        tree = ast.Module([node], [])
        return Statement(compile(tree, self.code.co_filename, "exec", flags, True), node)


def edited(source: str, edits: list[Json]) -> str:
    """Make a trial's edits. Their offsets count UTF-16 units, as the runner's strings do."""
    if not edits:
        return source
    units, position = source.encode("utf-16-le", "surrogatepass"), 0
    pieces: list[bytes] = []
    for edit in sorted(edits, key=lambda each: (each["start"], each["end"])):
        replacement = edit["replacement"].encode("utf-16-le", "surrogatepass")
        pieces += [units[2 * position : 2 * edit["start"]], replacement]
        position = max(position, edit["end"])
    return b"".join([*pieces, units[2 * position :]]).decode("utf-16-le", "surrogatepass")


def compile_module(
    module: Json, filename: str, replace: dict[str, str], counted_loops: list[int], split: bool
) -> list[Statement] | Exception:
    """Give a module's code, or the error that keeps it from compiling.

    With `split`, each top-level statement is compiled by itself, so that one can be given up.
    """
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(COMPILING_DEPTH)
    try:
        # Some errors show only in the whole.
        whole = Statement(compile(module["source"], filename, "exec", dont_inherit=True))
        unused = module["unusedImports"]
        if module["provided"] or not (unused or replace or counted_loops or split or adapters):
            return [whole]
        tree = parse(module["source"], filename)
        tree.body = [node for node in tree.body if [node.lineno, node.col_offset] not in unused]
        if replace or counted_loops:
            rewrite(tree, replace, counted_loops)
        for adapt in adapters:
            adapt(tree)
        if not split:
            return [Statement(compile(tree, filename, "exec", dont_inherit=True))]
        # By itself, any string would pass for the module's docstring.
        nodes = tree.body[:1] + [node for node in tree.body[1:] if not is_bare_constant(node)]
        return [whole.sibling(node) for node in nodes]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error
    finally:
        sys.setrecursionlimit(limit)


def is_bare_constant(node: ast.stmt) -> bool:
    """Tell whether a statement is only a literal."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def rewrite(tree: ast.Module, replace: dict[str, str], counted_loops: list[int]) -> None:
    """Replace a case's literals, and have some loops report their start and each round."""
    for node in walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = replace.get(node.value, node.value)
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list):
                block[:] = [new for old in block for new in counted(old, counted_loops)]


def counted(node: ast.stmt, lines: list[int]) -> list[ast.stmt]:
    """Give what stands in place of a statement."""
    if not isinstance(node, (ast.While, ast.For)) or node.lineno not in lines:
        return [node]
    start, again = parse(f"{ROUND_HOOK}({node.lineno}, True); {ROUND_HOOK}({node.lineno})", "").body
    for added in walk(start, again):
        for place in added._attributes:
            setattr(added, place, getattr(node, place))
    node.body.insert(0, again)
    return [start, node]


def compile_snippet(source: str) -> list[CodeType]:
    """Compile a `run` step. The last piece, evaluated, gives its result."""
    body = parse(source.strip(), SNIPPET_FILE).body
    last = body[-1] if body else None
    trees: list[tuple[Any, str]] = [(ast.Module(body, []), "exec")]
    if isinstance(last, ast.Expr):
        trees = [(ast.Module(body[:-1], []), "exec"), (ast.Expression(last.value), "eval")]
    return [compile(tree, SNIPPET_FILE, mode, MAY_AWAIT, True) for tree, mode in trees]
