"""Runs each job's tasks, each in a fork unless its code is self-contained."""

from __future__ import annotations

import gc
import os

from ..program.modules import Program
from ..stdlib import Json, decode_json, keep_built_ins
from ..task.channel import Channel
from ..task.packages import preload
from ..task.run import TaskRun
from ..task.stubbing.stubs import changes_libraries
from .limits import ProcessLimits, fit_defaults_to_limits
from .processes import REPORTED, ProcessState
from .pty_channel import PtyChannel, wait_to_be_killed


def main(job_path: str) -> None:
    """Take a job at each Enter."""
    channel = PtyChannel()
    keep_built_ins()
    fit_defaults_to_limits()
    while channel.read_line(16):
        with open(job_path, encoding="utf-8") as job_file:
            job = decode_json(job_file.read())
        channel.token = job["token"]
        preload(job, channel)
        program = Program(job)
        for task in job["tasks"]:
            serve(program, task, channel)


def serve(program: Program, task: Json, channel: Channel) -> None:
    """Run one task."""
    self_contained = program.job["isolation"] == "reload" and not changes_libraries(task)
    state = ProcessState(program, task, channel, self_contained)
    # Made before the fork, since every page that a child first writes to has to be copied.
    task_run = TaskRun(state, ProcessLimits(state))
    channel.report({"type": "begin"})
    if self_contained:
        task_run.run()
        return
    # Keeps the child's collector from touching, and so copying, every page of the server.
    gc.freeze()
    child = os.fork()
    if child == 0:
        try:
            state.watch_process()
            task_run.run()
        finally:
            os.kill(os.getpid(), 9)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status != REPORTED:
        channel.report({"type": "died", "status": 128 - status if status < 0 else status})
        wait_to_be_killed(channel)
