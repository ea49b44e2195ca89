"""Writes out what a program has left in its buffers."""

from __future__ import annotations

import gc
import io

from ..stdlib import Any


def flush_files() -> None:
    """Write out what is in files that the program has left open."""
    for found in gc.get_objects():
        if isinstance(found, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            flush(found)


def flush(stream: Any) -> None:
    """Pass over one that is closed or broken."""
    try:
        stream.flush()
    except Exception:
        pass
