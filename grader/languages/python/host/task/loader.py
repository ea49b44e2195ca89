"""Runs the submission's modules from the code that the server compiled."""

from __future__ import annotations

from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from ..program import top_level
from ..program.compiling import Statement
from ..program.errors import Abandoned, TaskEnded, ending_for, syntax_error
from ..program.modules import frames_of, top_level_line
from ..stdlib import Any, Json
from .packages import Packages, loader_that
from .state import TaskState
from .stubbing.stubs import Stubs


class Loader:
    """One fresh evaluation of them."""

    def __init__(self, state: TaskState, stubs: Stubs, packages: Packages) -> None:
        self.state, self.program = state, state.program
        self.stubs, self.packages = stubs, packages
        self.code = self.program.code_for(state.task)
        self.needed: dict[str, set[str]] = {}

    def execute(self, module: ModuleType, path: str) -> None:
        """Run one module."""
        pieces, provided = self.code[path], self.program.modules[path]["provided"]
        if isinstance(pieces, Exception):
            raise syntax_error(path, pieces)
        for piece in pieces:
            if self.state.loading and not provided:
                self.run_statement(piece, vars(module), path)
            else:
                exec(piece.code, vars(module))
        if provided:
            self.stubs.apply_to(module)

    def run_statement(self, piece: Statement, names: Json, path: str) -> None:
        """Run as much of a top-level statement as can be run."""
        is_whole = self.attempt(piece, names, path)
        if piece.is_compound:
            self.recover(piece, is_whole, names, path)

    def attempt(self, piece: Statement, names: Json, path: str) -> bool:
        """Run one statement, and tell whether it finished.

        One that asks for input, exits or crashes is given up. The rest of its block is then run,
        as if that too stood at the top level.
        """
        state, place = self.state, {"file": path, "line": piece.line}
        if place in state.task.get("skipped", []):
            return False
        outer, stopped_in = state.statement, []
        state.enter(place)
        try:
            exec(piece.code, names)
        except TaskEnded:
            raise
        except Abandoned:
            pass
        except BaseException as error:
            ending = ending_for(error, self.program, True)
            if ending["kind"] == "over-limit" or state.is_child:
                state.end(ending)
            state.notes["abandoned"].append({"at": place, "ending": ending})
            stopped_in = frames_of(error)
        # The program may have caught the refusal, and crashed or finished in its handler.
        stopped_in = state.refused_in or stopped_in
        if stopped_in:
            line = top_level_line(stopped_in, piece.code.co_filename)
            for node in top_level.rest_after(piece.node, line):
                self.run_statement(piece.sibling(node), names, path)
        if outer is not None:
            state.enter(outer)
        return not stopped_in

    def recover(self, piece: Statement, is_whole: bool, names: Json, path: str) -> None:
        """Define whatever a compound statement would have, and has not."""
        task, notes = self.state.task, self.state.notes
        # A handler may have caught the lack of a name that an earlier statement was to define.
        may_have_caught = hasattr(piece.node, "handlers") and (
            notes["abandoned"] or task.get("skipped")
        )
        if is_whole and not may_have_caught:
            if not top_level.guards_definition(piece.node, names_asked_for(task), names):
                return
        for node in top_level.definitions_in(piece.node, self.names_needed_from(path)):
            if any(name not in names for name in top_level.names_bound_by(node)):
                self.attempt(piece.sibling(node), names, path)
        within = [piece.node, *top_level.statements_within(piece.node)]
        bound = [name for node in within for name in sorted(top_level.names_bound_by(node))]
        notes.setdefault("recovered", []).extend(name for name in bound if name in names)

    def names_needed_from(self, path: str) -> set[str]:
        """Give those that the module's functions, the other modules or the steps may read."""
        if path not in self.needed:
            statements: Any = self.code[path]
            read = top_level.names_read_by_functions([each.node for each in statements])
            others = (each["source"] for own, each in self.program.modules.items() if own != path)
            self.needed[path] = read | names_asked_for(self.state.task) | words_in(" ".join(others))
        return self.needed[path]

    def find_spec(self, name: str, search: Any, _target: object = None) -> ModuleSpec | None:
        """Serve the import system."""
        spec = self.packages.preloaded_spec(name) or PathFinder.find_spec(name, search)
        path = self.program.paths.get(spec.origin or "") if spec else None
        if spec is None or path is None:
            # It may stand beside the assignment's packages, but not on every machine.
            if name in self.program.job["code"]["unavailable"] and not self.packages.importing:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            if spec is not None:
                self.packages.exempt(spec)
            return spec
        spec.loader = loader_that(lambda module: self.execute(module, path))
        return spec


def names_asked_for(task: Json) -> set[str]:
    """Give the words of the steps' calls and code, in each spelling."""
    texts: list[str] = []
    for action in (step["action"] for step in task["steps"]):
        texts += [action.get("source", ""), *action.get("names", [])]
        texts += [name for names in action.get("aliases", {}).values() for name in names]
    return words_in(" ".join(texts))


def words_in(source: str) -> set[str]:
    """Give whatever in it could be a name."""
    return set("".join(each if f"_{each}".isidentifier() else " " for each in source).split())
