"""Runs the submission's modules from the code that the server compiled."""

from __future__ import annotations

from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType, SimpleNamespace

from . import recovery
from .errors import Abandoned, TaskEnded, ending_for, syntax_error
from .program import frames_of, names_asked_for, top_level_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .channel import Json
    from .compiling import Statement
    from .packages import Packages
    from .running_task import RunningTask
    from .stubs import Stubs


class Loader:
    """One fresh evaluation of them."""

    def __init__(self, running: RunningTask, stubs: Stubs, packages: Packages) -> None:
        self.running, self.program = running, running.program
        self.stubs, self.packages = stubs, packages
        self.code = self.program.code_for(running.task)

    def execute(self, module: ModuleType, path: str) -> None:
        """Run one module."""
        pieces, provided = self.code[path], self.program.modules[path]["provided"]
        if isinstance(pieces, Exception):
            raise syntax_error(path, pieces)
        for piece in pieces:
            if self.running.loading and not provided:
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
        running, place = self.running, {"file": path, "line": piece.line}
        if place in running.task.get("skipped", []):
            return False
        outer, stopped_in = running.statement, []
        running.enter(place)
        try:
            exec(piece.code, names)
        except TaskEnded:
            raise
        except Abandoned:
            pass
        except BaseException as error:
            ending = ending_for(error, self.program, True)
            if ending["kind"] == "over-limit" or running.is_child:
                running.end(ending)
            running.notes["abandoned"].append({"at": place, "ending": ending})
            stopped_in = frames_of(error)
        # The program may have caught the refusal, and crashed or finished in its handler.
        stopped_in = running.refused_in or stopped_in
        if stopped_in:
            line = top_level_line(stopped_in, piece.code.co_filename)
            for node in recovery.rest_after(piece.node, line):
                self.run_statement(piece.sibling(node), names, path)
        if outer is not None:
            running.enter(outer)
        return not stopped_in

    def recover(self, piece: Statement, is_whole: bool, names: Json, path: str) -> None:
        """Define whatever a compound statement would have, and has not."""
        task, notes = self.running.task, self.running.notes
        asked = names_asked_for(task)
        # A handler may have caught the lack of a name that an earlier statement was to define.
        may_have_caught = hasattr(piece.node, "handlers") and (
            notes["abandoned"] or task.get("skipped")
        )
        if is_whole and not may_have_caught:
            if not recovery.guards_definition(piece.node, asked, names):
                return
        module: Any = self.code[path]
        for node in recovery.definitions_in(piece.node, [each.node for each in module], asked):
            if recovery.names_bound_by(node) - names.keys():
                self.attempt(piece.sibling(node), names, path)
        within = [piece.node, *recovery.statements_within(piece.node)]
        bound = [name for node in within for name in sorted(recovery.names_bound_by(node))]
        notes.setdefault("recovered", []).extend(name for name in bound if name in names)

    def find_spec(
        self, name: str, search: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        """Serve the import system."""
        spec = self.packages.preloaded_spec(name) or PathFinder.find_spec(name, search)
        path = self.program.paths.get(spec.origin or "") if spec else None
        if spec is None or path is None:
            # It may stand beside the assignment's packages, but not on every machine.
            if name in self.program.job["code"]["unavailable"] and not self.packages.importing:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            if spec is not None:
                self.packages.excuse(spec)
            return spec
        loader: Any = SimpleNamespace(
            create_module=lambda _: None, exec_module=lambda new: self.execute(new, path)
        )
        spec.loader = loader
        return spec
