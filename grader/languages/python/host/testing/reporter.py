"""The pytest plug-in. `model/running/tests.ts` describes its messages."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from importlib import import_module
from typing import Any, Callable

from .failures import describe_failure


class Reporter:
    """Chooses the tests that run, and reports each."""

    def __init__(self, job: dict[str, Any], folders: list[str]) -> None:
        self.job, self.folders = job, folders
        # pytest takes over standard output.
        self.terminal = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self.tests: dict[str, tuple[str, Any]] = {}
        self.outcome: dict[str, Any] = {}
        self.compared: tuple[object, object] | None = None
        self.has_failed = False

    def send(self, **message: object) -> None:
        """Write one marker."""
        self.terminal.write(f"\x1b]{self.job['token']};{json.dumps(message)}\x07")
        self.terminal.flush()

    def attempt(self, act: Callable[[str], object], argument: str) -> None:
        """Do something, and report what it raises as an error outside every test."""
        try:
            act(argument)
        except BaseException as error:
            self.report_error(error)

    def report_error(self, error: BaseException) -> None:
        """Report an error outside every test."""
        self.has_failed = True
        self.send(type="error", failure=describe_failure(error, self.job["root"], None))

    def pytest_sessionstart(self) -> None:
        """Put the student's folders first."""
        sys.path[:0] = self.folders

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        """Name the tests, and keep those that are to run."""
        counts: Counter[str] = Counter()
        for item in items:
            path, bracket, parameters = item.nodeid.partition("::")[2].partition("[")
            name = path.replace("::", " > ") + bracket + parameters
            counts[name] += 1
            self.tests[item.nodeid] = (name + f" #{counts[name]}" * (counts[name] > 1), item)
            for node in item.listchain() if self.job.get("unskip") else []:
                node.own_markers[:] = [mark for mark in node.own_markers if mark.name != "skip"]
        names = {name for name, _ in self.tests.values()}
        wanted = set(self.job.get("only", names)) - set(self.job.get("skip", []))
        items[:] = [item for item in items if self.tests[item.nodeid][0] in wanted]
        if not self.has_failed:
            self.send(type="collected")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        """Say which test is about to run."""
        name, item = self.tests[nodeid]
        line = item.location[1]
        test = {"name": name, "lines": [] if line is None else [line + 1]}
        self.outcome, self.compared = {**test, "outcome": "passed"}, None
        self.send(type="test", **test)

    def pytest_runtest_setup(self, item: Any) -> None:
        """Give a doctest the student's names, unless its file imports for itself."""
        if hasattr(item, "dtest") and "import " not in item.fspath.read_text("utf-8"):
            module = import_module(os.path.basename(self.job["tested"]).removesuffix(".py"))
            own = {name: it for name, it in vars(module).items() if not name.startswith("__")}
            item.dtest.globs.update(own)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        """Note the two sides of a comparison that has failed."""
        self.compared = (left, right) if op in ("==", "is") else None

    def pytest_runtest_logreport(self, report: Any) -> None:
        """A failure in any phase is the test's own."""
        if not report.passed and self.outcome["outcome"] != "failed":
            self.outcome["outcome"] = "failed" if report.failed else "skipped"

    def pytest_exception_interact(self, call: Any) -> None:
        """Keep the first error of a test, or report that of the loading."""
        if call.when == "collect":
            self.report_error(call.excinfo.value)
        elif "failure" not in self.outcome:
            failure = describe_failure(call.excinfo.value, self.job["root"], self.compared)
            self.outcome["failure"] = failure

    def pytest_internalerror(self, excinfo: Any) -> None:
        """See the file end the program as it loads, as `unittest.main()` does."""
        self.report_error(excinfo.value)

    def pytest_runtest_logfinish(self) -> None:
        """Report the test's result."""
        self.send(type="test-over")
        self.send(type="result", **self.outcome)
