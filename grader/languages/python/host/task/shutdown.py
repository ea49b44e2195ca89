"""What Python does as a program ends."""

from __future__ import annotations

import gc
import sys

from ..stdlib import Any
from .flushing import flush, flush_files
from .state import TaskState


def join_threads(threading: Any) -> None:
    """Wait for each thread that Python would wait for."""
    while threading:
        others = [each for each in threading.enumerate() if each is not threading.current_thread()]
        waited = [each for each in others if not each.daemon and not is_of_executor(each)]
        if not waited:
            return
        waited[0].join()


def is_of_executor(thread: Any) -> bool:
    """Tell whether it is one that waits for work until the program ends."""
    runs = getattr(thread, "_target", None) or type(thread)
    return getattr(runs, "__module__", "").startswith("concurrent.futures")


def shut_down(state: TaskState) -> None:
    """Threads finish, `atexit` functions run, and objects are finalised, in that order."""
    if threading := state.program.library("threading"):
        threading._shutdown()
    if atexit := state.program.library("atexit"):
        atexit._run_exitfuncs()
    if state.needs_new_host:
        flush_files()
    # A generator that is left part way runs its `finally` now.
    sources = [module["source"] for module in state.program.modules.values()]
    if any("__del__" in source or "yield" in source for source in sources):
        for name in list(sys.modules):
            if state.program.library(name) is None:
                del sys.modules[name]
        gc.collect()
    flush(sys.stdout)
