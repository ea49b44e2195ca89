"""The submission's modules, and where in them a stack stands."""

from __future__ import annotations

import builtins
import os
import sys
from types import CodeType, FrameType, ModuleType

from ..stdlib import Any, Json
from .compiling import Statement, compile_module, compile_snippet, edited

Frames = list[tuple[FrameType, int]]

INNER_FRAMES = 3
FRAMES_AT_AN_END = 20
STANDARD_PATH = list(sys.path)
# Python has these before it looks in the program's folder, so no file there takes their place.
ALWAYS_LOADED = {*sys.builtin_module_names, *"abc codecs encodings io os site stat".split()}
# The flag of a function's code, which a module's and a class's lack.
CO_OPTIMIZED = 1


def needs_loading(task: Json) -> bool:
    """Tell whether the file is loaded only so that its names can be used."""
    return task["steps"][0]["action"]["kind"] in ("call", "run")


def import_folders(root: str, entry: str) -> list[str]:
    """Give a file's folder and those above it, from which it imports as with `python -m`."""
    pieces = entry.split("/")
    return [os.path.join(root, *pieces[:depth]) for depth in reversed(range(len(pieces)))]


class Program:
    """Compiled in the server, so that each forked task finds the code ready."""

    def __init__(self, job: Json) -> None:
        self.job = job
        self.modules: dict[str, Json] = job["code"]["modules"]
        self.paths = {os.path.join(job["root"], path): path for path in self.modules}
        self.compiled: dict[str, list[Statement] | Exception] = {}
        self.snippets: dict[str, list[CodeType]] = {}
        self.imports: dict[str, tuple[list[str], set[str]]] = {}

    def snippet(self, source: str) -> list[CodeType]:
        """Give the code of a `run` step."""
        if source not in self.snippets:
            self.snippets[source] = compile_snippet(source)
        return self.snippets[source]

    def code_for(self, task: Json) -> dict[str, list[Statement] | Exception]:
        """Give each module's code as this task needs it."""
        return {path: self.compile(path, filename, task) for filename, path in self.paths.items()}

    def compile(self, path: str, filename: str, task: Json) -> list[Statement] | Exception:
        """Compile one module, unless an earlier task wanted it the same."""
        trial = task.get("trial", {"edits": [], "abandons": True})
        edits = [edit for edit in trial["edits"] if edit["at"]["file"] == path]
        guarded = self.modules[path]["source"].partition("__main__")[2]
        may_recover = trial["abandons"] or "def " in guarded or "class " in guarded
        split = needs_loading(task) and may_recover
        key = repr([path, split, task["replace"], edits])
        if key not in self.compiled:
            suspects = self.job.get("suspects", {"loops": []})["loops"]
            lines = [loop["line"] for loop in suspects if loop["file"] == path]
            module = {**self.modules[path], "source": edited(self.modules[path]["source"], edits)}
            self.compiled[key] = compile_module(module, filename, task["replace"], lines, split)
        return self.compiled[key]

    def entry_module(self, task: Json) -> ModuleType:
        """Make the task's module, and set up its imports and its arguments."""
        root, action = self.job["root"], task["steps"][0]["action"]
        pieces: list[str] = task["entry"].split("/")
        if task["entry"] not in self.imports:
            found = import_folders(root, task["entry"])
            self.imports[task["entry"]] = found, self.top_level_names(found) - ALWAYS_LOADED
        folders, own_names = self.imports[task["entry"]]
        sys.path[:] = [*folders, *STANDARD_PATH, *self.job["code"]["packageFolders"]]
        # What the host has imported must not hide a file of the student's.
        for name in own_names:
            sys.modules.pop(name, None)
        as_program = action["kind"] == "program"
        module = ModuleType("__main__" if as_program else os.path.splitext(pieces[-1])[0])
        module.__file__ = os.path.join(root, task["entry"])
        module.__package__ = ".".join(pieces[:-1])
        if as_program:
            vars(module).update(__builtins__=builtins, __annotations__={})
        if module.__name__ not in ALWAYS_LOADED:
            sys.modules[module.__name__] = module
        sys.argv = [module.__file__, *action.get("argv", [])]
        return module

    def top_level_names(self, folders: list[str]) -> set[str]:
        """Give the names by which its modules and packages are imported from these folders."""
        stems = (path.removesuffix(".py").removesuffix("/__init__") for path in self.paths)
        return {name for folder, name in map(os.path.split, stems) if folder in folders}

    def library(self, name: str) -> Any:
        """Give a module that is loaded, unless it is a file of the student's by that name."""
        module = sys.modules.get(name)
        # To ask for a member would make a lazy module load.
        filename = vars(module).get("__file__") or "" if type(module) is ModuleType else ""
        return None if filename.startswith(self.job["root"]) else module

    def hides_standard_module(self) -> bool:
        """Tell whether a file of the student's has been imported in place of a standard module."""
        standard = sys.modules.keys() & self.job["code"]["standardModules"]
        return any(self.library(name) is None for name in standard)

    def own_path(self, frame: FrameType) -> str | None:
        """Give the path of the frame's file, if it is one of the student's own."""
        path = self.paths.get(frame.f_code.co_filename)
        return None if path is None or self.modules[path]["provided"] else path

    def places(self, frames: Frames) -> list[Json]:
        """Keep the student's innermost frames, and the top-level line that set them going."""
        found: list[Json] = []
        for frame, line in frames:
            path = self.own_path(frame)
            if path is not None:
                found.append({"file": path, "line": line})
                if frame.f_code.co_name == "<module>":
                    break
        return found[:INNER_FRAMES] + found[INNER_FRAMES:][-1:]


def frames_from(frame: FrameType | None, ends_only: bool = False) -> Frames:
    """List a live stack, innermost first. The middle of a deep one is slow to look at."""
    frames: list[FrameType] = []
    while frame is not None:
        frames.append(frame)
        frame = frame.f_back
    if ends_only:
        del frames[FRAMES_AT_AN_END:-FRAMES_AT_AN_END]
    return [(each, each.f_lineno or each.f_code.co_firstlineno) for each in frames]


def frames_of(error: BaseException) -> Frames:
    """List the stack at which an error was raised, innermost first."""
    frames: Frames = []
    trace = error.__traceback__
    while trace is not None:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return frames[::-1]


def top_level_line(frames: Frames, filename: str) -> int:
    """Give the line that a file's top-level code had reached, within a class's body too."""
    reached = 0
    for frame, line in reversed(frames):
        code = frame.f_code
        if code.co_filename == filename and not code.co_flags & CO_OPTIMIZED:
            reached = line
        elif reached:
            break
    return reached
