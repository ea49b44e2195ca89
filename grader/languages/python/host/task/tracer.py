"""Counts a trial's lines, and notes which ran and what they changed."""

from __future__ import annotations

import sys
from types import FrameType, ModuleType

from ..program.values import opaque, to_value
from ..stdlib import Any, Json, encode_json
from .state import TaskState

MOST_EVENTS = 3000
LONGEST_VALUE = 2000


class Call:
    """What is known of one frame."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.seen: dict[str, str] = {}
        self.last: Json | None = None


class Tracer:
    """Only the student's own files are traced."""

    def __init__(self, state: TaskState, trial: Json) -> None:
        self.state, self.budget, self.traces = state, trial["budget"], trial.get("traces")
        self.trace: Json = {"length": 0, "lines": {}, "events": [], "isOfEditedSource": True}
        self.most_events = trial.get("mostEvents", MOST_EVENTS)
        self.quiet: list[Json] = trial.get("quiet", [])
        self.calls: dict[FrameType, Call] = {}
        self.lines_run: set[tuple[str | None, int]] = set()
        self.count = 0
        if self.traces:
            state.notes["trace"] = self.trace
        sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        """Say what is to follow a new frame."""
        if self.state.muted or self.state.program.own_path(frame) is None:
            return None
        return self.on_traced_line if self.traces else self.on_line

    def is_quiet(self, path: str | None, frame: FrameType) -> bool:
        """Tell whether the frame's variables are of no interest."""
        line = frame.f_code.co_firstlineno
        return any(it["file"] == path and it["first"] <= line <= it["last"] for it in self.quiet)

    def on_line(self, _frame: FrameType, _event: str, _argument: object) -> Any:
        """Stop a trial that has run all the lines that it may."""
        self.count += 1
        if self.count > self.budget:
            self.state.exceed("lines")
        return self.on_line

    def on_traced_line(self, frame: FrameType, event: str, argument: object) -> Any:
        """Also note the line."""
        self.trace["length"] = self.count
        self.on_line(frame, event, argument)
        path = self.state.program.own_path(frame)
        lines = self.trace["lines"].setdefault(path, [])
        if event == "line" and (path, frame.f_lineno) not in self.lines_run:
            self.lines_run.add((path, frame.f_lineno))
            lines.append(frame.f_lineno)
        has_room = self.traces == "variables" and len(self.trace["events"]) < self.most_events
        if has_room and not self.is_quiet(path, frame):
            self.note(frame, {"file": path, "line": frame.f_lineno} if event == "line" else None)
        return self.on_traced_line

    def note(self, frame: FrameType, place: Json | None) -> None:
        """Put what has changed down to the frame's line before."""
        call = self.calls.setdefault(frame, Call(len(self.calls)))
        if self.state.loading:
            return
        changed: Json = {}
        self.state.muted = True
        for name, value in variables_of(frame).items():
            text = encode_json(value)
            if call.seen.get(name) != text:
                changed[name], call.seen[name] = value, text
        self.state.muted = False
        if call.last is not None:
            call.last["changed"].update(changed)
        if place is None:
            return
        event = {**place, "frame": call.number, "shown": self.state.lines_shown, "changed": {}}
        if call.last is None:
            event["began"] = changed
        call.last = event
        self.trace["events"].append(event)


def variables_of(frame: FrameType) -> Json:
    """Give a frame's own data. Of a method's object, that is each attribute."""
    found = dict(frame.f_locals)
    members = getattr(found.get("self"), "__dict__", None)
    if members is not None:
        del found["self"]
        found.update({f"self.{name}": value for name, value in members.items()})
    return {
        name: brief(value)
        for name, value in found.items()
        if not (name.startswith(("__", ".")) or callable(value) or isinstance(value, ModuleType))
    }


def brief(value: object) -> Json:
    """Give a value, or for a long one a few words."""
    whole = to_value(value)
    return opaque(value) if len(encode_json(whole)) > LONGEST_VALUE else whole
