"""Runs a job's one program on the user's own terminal, with nothing stubbed or limited."""

import json
import sys

from .program.modules import Program, frames_of


def main(job_path: str) -> None:
    """Run it, and tell of a crash in the student's own lines."""
    with open(job_path, encoding="utf-8") as job_file:
        job = json.load(job_file)
    program, task = Program(job), job["tasks"][0]
    module = program.entry_module(task)
    pieces = program.code_for(task)[task["entry"]]
    try:
        if isinstance(pieces, Exception):
            raise pieces
        for piece in pieces:
            exec(piece.code, vars(module))
    except (EOFError, KeyboardInterrupt) as stop:
        print()
        sys.exit(0 if isinstance(stop, EOFError) else 130)
    except Exception as error:
        places = program.places(frames_of(error))
        lines = [f"    at {place['file']}:{place['line']}" for place in places]
        sys.exit("\n".join([f"\n{type(error).__name__}: {error}", *lines]))
