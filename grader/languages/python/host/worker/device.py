"""The channel to the worker's JavaScript.

It is a file, and not Pyodide's own bridge, which keeps state outside the memory that is put back
after each task, and would catch the error by which JavaScript ends one.
"""

from __future__ import annotations

from os import O_RDWR, open, read, write

from ..stdlib import Json, decode_json, encode_json
from ..task.channel import Channel

DEVICE = open("/dev/host", O_RDWR)


class DeviceChannel(Channel):
    """Output goes as text with a character for each byte."""

    def read_line(self, most_bytes: int) -> bytes:
        """All the lines that there are have been typed ahead."""
        return b""

    def write(self, pieces: list[bytes | Json]) -> None:
        """Write them as one list."""
        data = [each.decode("latin-1") if isinstance(each, bytes) else each for each in pieces]
        write(DEVICE, encode_json(data).encode())


channel = DeviceChannel()


def status() -> Json:
    """Give the `seconds` on a real clock, the task's `megabytes`, and whether it `hasOverslept`."""
    return decode_json(read(DEVICE, 200).decode())
