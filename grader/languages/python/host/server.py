"""Runs each job's tasks, each in a fork unless it can leave no trace."""

from __future__ import annotations

import builtins
import gc
import os
import sys

from .channel import marker, park, read_raw, write_raw
from .errors import TaskEnded
from .light import decode_json
from .packages import preload
from .perform import Performance
from .processes import fit_to_limits
from .program import Program
from .running_task import REPORTED
from .stubs import changes_libraries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .channel import Json


def main(job_path: str) -> None:
    """Take a job at each Enter."""
    keep_built_ins()
    fit_to_limits()
    while read_raw(16):
        with open(job_path, encoding="utf-8") as job_file:
            job = decode_json(job_file.read())
        # A program that never imports one of these need not pay for it at every fork.
        for module in job["code"]["preloaded"]:
            try:
                __import__(module)
            except ImportError:
                pass
        preload(job)
        program = Program(job)
        for task in job["tasks"]:
            serve(program, task)


def keep_built_ins() -> None:
    """Give the host's modules their own, since a program may replace any in `builtins`."""
    for name, module in sys.modules.items():
        if name.startswith(f"{__package__}."):
            vars(module).update({**vars(builtins), **vars(module)})


def serve(program: Program, task: Json) -> None:
    """Run one task."""
    job = program.job
    forked = job["isolation"] != "reload" or changes_libraries(task)
    performance = Performance(program, task, forked)
    write_raw(marker(job, {"type": "begin"}))
    if not forked:
        try:
            performance.run()
        except TaskEnded:
            pass
        return
    # Keeps the child's collector from touching, and so copying, every page of the server.
    gc.freeze()
    child = os.fork()
    if child == 0:
        try:
            performance.run()
        finally:
            os.kill(os.getpid(), 9)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status != REPORTED:
        write_raw(marker(job, {"type": "died", "status": 128 - status if status < 0 else status}))
        park()
