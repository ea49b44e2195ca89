"""Tells from an audit event whether the program reaches beyond its own memory."""

from __future__ import annotations

import os

from ..stdlib import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# The audit events of whatever can change a file or start a process.
SIDE_EFFECTS = ("os.", "subprocess.", "_posixsubprocess.", "sqlite3.", "ctypes.", "socket.bind")
ONLY_LOOKS = ("os.listdir", "os.scandir", "os.walk", "os.putenv")


def has_side_effect(event: str, args: tuple[Any, ...]) -> bool:
    """Tell whether it may change a file or start a process."""
    if event == "open":
        return bool(args[2] & WRITING)
    return event.startswith(SIDE_EFFECTS) and event not in ONLY_LOOKS
