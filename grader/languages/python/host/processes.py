"""Lets a program start threads and processes as it would anywhere else."""

from __future__ import annotations

import _thread
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .running_task import RunningTask

# A pool starts a process for each core, and would pass the limit on a large machine alone.
MOST_CORES = 4
# The kernel's limit on memory counts a whole stack, used or not. The usual size is four times this.
THREAD_STACK_BYTES = 2 * 2**20


def fit_to_limits() -> None:
    """Keep what a program starts by default within the limits. Once, in the server."""
    _thread.stack_size(THREAD_STACK_BYTES)
    cores = min(os.cpu_count() or 1, MOST_CORES)
    for name in vars(os).keys() & {"cpu_count", "process_cpu_count"}:
        setattr(os, name, lambda: cores)


def follow_forks(running: RunningTask) -> None:
    """Have the task's own process report its exit, and the processes that it forks just exit."""
    real_exit = os._exit

    def exit_at_once(status: int) -> None:
        if running.is_child:
            real_exit(status)
        running.stop({"kind": "exited", "status": status & 255, "stack": running.stack()})

    os.__dict__.update(_exit=exit_at_once)
    os.register_at_fork(after_in_child=running.become_child)
