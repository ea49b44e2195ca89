"""Tells an error that comes of something that this machine lacks from the program's own."""

from __future__ import annotations

import os
import sys

from .modules import Frames, Program

# The last comes of using a window that could not be opened as the file loaded.
NO_DISPLAY = ("no display name", "connect to display", "usable init.tcl", "no default root window")


def missing_feature(error: BaseException, frames: Frames, program: Program) -> str | None:
    """Name what the machine lacks, if that is why the error was raised."""
    raiser = frames[0][0] if frames else None
    if raiser is None:
        return None
    is_in_library = not raiser.f_code.co_filename.startswith((program.job["root"], "<"))
    module = raiser.f_globals.get("__name__") if is_in_library else None
    if isinstance(error, ImportError):
        return missing_module(error, frames, program)
    kind, text = type(error).__name__, next((it for it in error.args if isinstance(it, str)), "")
    if module == "tkinter" and any(sign in text for sign in NO_DISPLAY):
        return "a display"
    if text.startswith("getpwuid()") and not os.path.exists("/etc/passwd"):
        return "the list of users"
    if isinstance(error, OSError) and not error.filename and "getlogin" in raiser.f_code.co_names:
        return "a login name"
    if isinstance(error, OSError) and module == "multiprocessing.synchronize":
        return "shared memory in /dev/shm"
    if text == "unsupported locale setting" and module == "locale":
        wanted = str(raiser.f_locals.get("locale"))
        is_real = wanted.partition(".")[0].lower() in sys.modules["locale"].locale_alias
        return f"the locale {wanted}" if is_real else None
    if kind == "ZoneInfoNotFoundError" and not sys.modules["zoneinfo"].available_timezones():
        return "the database of time zones"
    return None


def missing_module(error: ImportError, frames: Frames, program: Program) -> str | None:
    """A standard module is absent, or a library cannot load what it is built on."""
    if isinstance(error, ModuleNotFoundError):
        if error.name in program.job["code"]["standardModules"]:
            return f"the standard module {error.name}"
    # `from math import pie` names the compiled module too.
    elif error.path and not str(error).startswith("cannot import name"):
        return f"what {error.name} is built on ({error})"
    # A file of the student's that takes a standard module's name can break any library.
    if program.hides_standard_module():
        return None
    for frame, _ in frames:
        filename = frame.f_code.co_filename
        if filename.startswith(program.job["root"]):
            break
        if frame.f_code.co_name == "<module>" and not filename.startswith("<"):
            return f"what {frame.f_globals['__name__']} is built on ({error})"
    return None
