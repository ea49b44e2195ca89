"""What Python does as a program ends, and what a program can leave behind."""

from __future__ import annotations

import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .running_task import RunningTask

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# The audit events of whatever can change a file or start a process.
LEAVES_TRACES = ("os.", "subprocess.", "_posixsubprocess.", "sqlite3.", "ctypes.", "socket.bind")
ONLY_LOOKS = ("os.listdir", "os.scandir", "os.walk", "os.putenv")


def watch_for_traces(running: RunningTask) -> None:
    """A fork leaves nothing behind but files and processes. Either calls for a new host."""

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            running.needs_new_host |= bool(args[2] & WRITING)
        elif event.startswith(LEAVES_TRACES) and event not in ONLY_LOOKS:
            running.needs_new_host = True

    sys.addaudithook(audit)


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


def flush_files() -> None:
    """Write out what is in files that the program has left open."""
    for found in gc.get_objects():
        if isinstance(found, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            flush(found)


def flush(stream: Any) -> None:
    """Pass over one that is closed or broken."""
    try:
        stream.flush()
    except Exception:
        pass


def shut_down(running: RunningTask) -> None:
    """Threads finish, `atexit` functions run, and objects are finalised, in that order."""
    if threading := running.program.library("threading"):
        threading._shutdown()
    if atexit := running.program.library("atexit"):
        atexit._run_exitfuncs()
    if running.needs_new_host:
        flush_files()
    # A generator that is left part way runs its `finally` now.
    sources = [module["source"] for module in running.program.modules.values()]
    if any("__del__" in source or "yield" in source for source in sources):
        for name in list(sys.modules):
            if running.program.library(name) is None:
                del sys.modules[name]
        gc.collect()
    flush(sys.stdout)
