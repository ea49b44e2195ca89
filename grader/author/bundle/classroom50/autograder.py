"""Classroom 50 runs this in a student's checkout. It grades the work and writes result.json."""

from __future__ import annotations

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

BUNDLE = Path(__file__).resolve().parent
RESULT = Path("result.json")


def main() -> None:
    """Fail, which Classroom 50 shows as an error and not as a 0, unless there is a grade."""
    RESULT.unlink(missing_ok=True)
    settings = json.loads((BUNDLE / "bundle.json").read_text(encoding="utf-8"))
    folder = tempfile.mkdtemp()
    try:
        grade = run_grader(Path(folder), settings)
    finally:
        # A new install may still be writing its cache, and that must cost no grade.
        shutil.rmtree(folder, ignore_errors=True)
    if grade["score"] is None:
        sys.exit("This work could not be graded. The annotations above say why.")
    RESULT.write_text(json.dumps(result_of(grade), indent=2), encoding="utf-8")


def run_grader(folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """Install the grader away from the checkout, whose own settings must not reach npm or pip."""
    install = ["npm", "install", "--no-audit", "--no-fund", "--prefix", str(folder)]
    subprocess.run([*install, str(BUNDLE / "grader.tgz")], cwd=folder, check=True)
    if settings["pip"]:
        pip = [sys.executable, "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, *settings["pip"]], cwd=folder, check=True)

    package = folder / "node_modules" / settings["package"]
    command = ["node", str(package / "bin" / "grade.js")]
    results = str(folder / "results")
    options = ["--course", str(package / settings["course"]), "-a", settings["assignment"]]
    grading = [".", "--student", "--python", sys.executable, "--results", results, "-f", "github"]
    subprocess.run([*command, *grading, *options], check=False)
    report = [*command, "report", results, "-f", "json", *options]
    return json.loads(subprocess.run(report, stdout=subprocess.PIPE).stdout)["results"][0]


def result_of(grade: dict[str, Any]) -> dict[str, Any]:
    """Scores must be whole and add up, so one test holds the points and the others explain them."""
    most = math.ceil(grade["maxScore"])
    score = most if grade["score"] == grade["maxScore"] else math.floor(grade["score"])
    tests = [test_of("Automatic points", score == most, score, most)]
    for part in grade["parts"]:
        if part["kind"] == "automatic":
            name = f"{part['title']}: {part['score']} / {part['maxScore']}"
            tests.append(test_of(name, part["score"] == part["maxScore"]))
    if grade["deductions"] > 0:
        tests.append(test_of(f"Banned constructs: -{grade['deductions']}", False))
    env = os.environ
    return {
        "schema": "classroom50/result/v1",
        "classroom": env["CLASSROOM"],
        "assignment": env["ASSIGNMENT"],
        # The runner stamps these two, and the time, again.
        "assignment_type": env.get("ASSIGNMENT_TYPE") or "individual",
        "owner": env.get("OWNER") or env.get("USERNAME") or grade["student"],
        "submission": env["SUBMISSION_TAG"],
        "commit": env["COMMIT_URL"],
        "release": env["RELEASE_URL"],
        "review": env.get("REVIEW_URL") or env["COMMIT_URL"],
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": score,
        "max-score": most,
        "tests": tests,
    }


def test_of(name: str, passed: bool, score: int = 0, most: int = 0) -> dict[str, Any]:
    """Give one row of the result."""
    return {"test-name": name, "passed": passed, "score": score, "max-score": most}


if __name__ == "__main__":
    main()
