"""Runs one file of tests under pytest, with no plug-in and no settings of the student's."""

from __future__ import annotations

import json
import os
import random
import sys
import traceback
from importlib import import_module
from typing import Any

from .program.modules import import_folders


class ExitWatcher:
    """A plug-in that sees the file end the program as it loads, as `unittest.main()` does."""

    def __init__(self, entry: str) -> None:
        self.path = os.path.abspath(entry)
        self.line: int | None = None

    def pytest_internalerror(self, excinfo: Any) -> None:
        """Note the line of the file that led to the exit."""
        if isinstance(excinfo.value, SystemExit):
            frames = traceback.extract_tb(excinfo.tb)
            self.line = next((each.lineno for each in frames if each.filename == self.path), None)

    def pytest_exception_interact(self, call: Any) -> None:
        """Do the same for a pytest that takes the exit for an ordinary error."""
        if call.when == "collect":
            self.pytest_internalerror(call.excinfo)


def seed_chance() -> None:
    """Make each source of chance repeat, also one that is seeded afresh or asks the system."""
    source = random.Random(0)
    seed = random.Random.seed

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, source.getrandbits(64) if a is None else a, version)

    random.Random.seed = repeatable_seed
    random.__dict__.update(seed=vars(random)["_inst"].seed, _urandom=source.randbytes)
    os.__dict__.update(urandom=source.randbytes)
    random.seed(1)


def main(request_json: str) -> None:
    """Run them, have the JUnit report written, and end with pytest's own status."""
    request = json.loads(request_json)
    sys.path[:] = [*import_folders(os.getcwd(), request["entry"]), *sys.path, *request["folders"]]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    seed_chance()
    report = os.path.abspath(request["report"])
    watcher = ExitWatcher(request["entry"])
    options = ["-q", "-c", os.devnull, "--rootdir=.", "-p", "no:cacheprovider", "--tb=line"]
    arguments = [*options, f"--junitxml={report}", request["entry"]]
    status = import_module("pytest").main(arguments, plugins=[watcher])
    if watcher.line is not None:
        with open(report, "w", encoding="utf-8") as file:
            file.write(f'<testcase exitline="{watcher.line}"><error/></testcase>')
    sys.exit(status)
