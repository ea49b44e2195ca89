"""What the worker calls. After a call that says `keep`, it copies the memory to put back later."""

from __future__ import annotations

import gc
import site
import sys
import traceback
from os import write as os_write

from ..program.modules import Program
from ..stdlib import Json, decode_json, keep_built_ins
from ..task.loader import words_in
from ..task.packages import try_import
from ..task.run import TaskRun
from ..task.stubbing.stubs import changes_libraries
from .device import channel
from .likeness import Likeness
from .state import WorkerLimits, WorkerState, is_judged

KEEP = {"type": "keep"}


class Server:
    """Each job finds it as `preload` last left it, and each task as `load` did."""

    def __init__(self) -> None:
        site.setquit()
        site.setcopyright()
        site.sethelper()
        keep_built_ins()
        self.likeness = Likeness(decode_json(read("python.json")))
        sys.excepthook = tell_failure
        gc.freeze()

    def preload(self) -> None:
        """Import what the job may import. It is slow here, so it is kept for later jobs too."""
        code = decode_json(read("job.json"))["code"]
        texts = [module["source"] for module in code["modules"].values()]
        named = words_in(" ".join(texts)) & self.likeness.members.keys()
        missing = named - sys.modules.keys()
        for name in missing:
            try_import(name)
        if missing:
            gc.freeze()
            channel.report(KEEP)

    def load(self) -> None:
        """Read the job. Tasks that are undone find their code compiled."""
        text = read("job.json")
        self.program = Program(decode_json(text))
        job = self.program.job
        self.left: Json | None = job["code"].get("left")
        if is_judged(job["tasks"][0]):
            self.likeness.expect(text)
            self.left = self.left or self.likeness.change_met(self.program.modules)
        else:
            self.likeness.relax()
        # Pyodide has imported it. As on a terminal, only a program that may use it finds it there.
        if "random" not in job["code"]["preloaded"]:
            del sys.modules["random"]
        undone = [task for task in job["tasks"] if not self.is_self_contained(task)]
        for task in undone:
            self.program.code_for(task)
        if undone:
            channel.report(KEEP)

    def is_self_contained(self, task: Json) -> bool:
        """Tell whether it can leave nothing to undo."""
        is_reloaded = self.program.job["isolation"] == "reload"
        return is_reloaded and not self.left and not changes_libraries(task)

    def run(self, index: int, cpu_seconds: float) -> None:
        """Run one task."""
        job = self.program.job
        job["cpuSeconds"], task = cpu_seconds, job["tasks"][index]
        state = WorkerState(self.program, task, channel, self.is_self_contained(task))
        self.likeness.state = state
        task_run = TaskRun(state, WorkerLimits(state))
        channel.report({"type": "begin"})
        if self.left:
            state.leave(**self.left)
        if not state.self_contained:
            state.watch_process()
        task_run.run()


def read(name: str) -> str:
    """Read a file that the worker has written."""
    with open(f"/host/{name}", encoding="utf-8") as file:
        return file.read()


def tell_failure(_kind: object, error: BaseException, _trace: object) -> None:
    """Write an error of ours where the worker finds it, since `sys.stderr` is the task's."""
    os_write(2, "".join(traceback.format_exception(None, error, error.__traceback__)).encode())
