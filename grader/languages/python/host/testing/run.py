"""Runs one file of tests under pytest, with none of the student's settings."""

from __future__ import annotations

import json
import os
import random
import re
import runpy
import sys
import unittest
from importlib import import_module
from types import ModuleType
from typing import Any

from ..program.modules import import_folders
from .reporter import Reporter


def main(job_path: str) -> None:
    """Run the tests, and report on the terminal."""
    with open(job_path, encoding="utf-8") as file:
        job = json.load(file)
    sys.path += job["folders"]
    pytest = import_module("pytest")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    entry = os.path.abspath(job["entry"])
    # They go first only once pytest has started, so that a `code.py` cannot pass for Python's own.
    folders = import_folders(os.getcwd(), job.get("tested", job["entry"]))
    import_module("pdb")
    sys.path += folders
    seed_chance(job["seed"])
    options = ["-q", "-c", os.devnull, f"--rootdir={job['root']}", f"--confcutdir={job['root']}"]
    options += ["-p", "no:cacheprovider", "--tb=no", *doctest_options(entry, job), *plug_ins(job)]
    if "tested" in job:
        prepare_for_suite(job)
    reporter = Reporter(job, folders)
    reporter.send(type="ready")
    status = pytest.main([*options, entry], plugins=[reporter])
    if status == pytest.ExitCode.USAGE_ERROR:
        # pytest tells no plug-in why a conftest.py did not load.
        reporter.attempt(runpy.run_path, os.path.join(os.path.dirname(entry), "conftest.py"))
    reporter.send(type="complete", passed=status == 0)


def doctest_options(entry: str, job: dict[str, Any]) -> list[str]:
    """Collect doctests only from a file that holds nothing else, unless the fixture asks."""
    if not entry.endswith(".py"):
        return ["--doctest-glob=*"]
    with open(entry, encoding="utf-8", errors="replace") as file:
        has_tests = re.search(r"^\s*(async )?def test|TestCase\b", file.read(), re.M)
    is_doctest = job.get("framework") == "doctest" or not (has_tests or "framework" in job)
    return ["--doctest-modules"] if is_doctest and "tested" in job else []


def plug_ins(job: dict[str, Any]) -> list[str]:
    """Load those of the assignment's own packages, and no others that this machine has."""
    packages = import_module("importlib.metadata").distributions() if job["packages"] else []
    points = [it for each in packages for it in each.entry_points if it.group == "pytest11"]
    return [f"-p{it.module}" for it in points if it.module.split(".")[0] in job["packages"]]


def prepare_for_suite(job: dict[str, Any]) -> None:
    """Let a suite find the student's files as it found the instructor's."""
    for name, path in job["entries"].items():
        *packages, stem = name.split("/")
        # The student may have spelt the name in another way.
        wanted = os.path.join(os.path.dirname(path), f"{stem}.py")
        if not os.path.lexists(wanted):
            os.symlink(os.path.basename(path), wanted)
        if packages and not path.endswith(f"{name}.py"):
            for depth in range(len(packages)):
                package = ModuleType(".".join(packages[: depth + 1]))
                package.__path__ = [os.path.dirname(os.path.abspath(path))]
                sys.modules.setdefault(package.__name__, package)
    os.chdir(os.path.dirname(job["tested"]) or ".")
    unittest.__dict__.update(main=lambda *_, **__: None)
    if job.get("unskip"):
        unittest.__dict__.update(skip=lambda why: why if callable(why) else lambda test: test)


def seed_chance(first: int) -> None:
    """Make each source of chance repeat, also one that is seeded afresh or asks the system."""
    source = random.Random(0)
    seed = random.Random.seed

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, source.getrandbits(64) if a is None else a, version)

    random.Random.seed = repeatable_seed
    random.__dict__.update(seed=vars(random)["_inst"].seed, _urandom=source.randbytes)
    os.__dict__.update(urandom=source.randbytes)
    random.seed(first)
