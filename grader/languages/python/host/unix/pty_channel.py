"""The channel on a pty, where a message is a marker among the output."""

from __future__ import annotations

from os import dup, read, write

from ..stdlib import Json, encode_json
from ..task.channel import Channel


class PtyChannel(Channel):
    """It has descriptors of its own, so that no program can disturb it."""

    def __init__(self) -> None:
        self.reading, self.writing = dup(0), dup(1)
        # Each job has its own, which lets the runner tell a marker from output.
        self.token = ""

    def read_line(self, most_bytes: int) -> bytes:
        """The pty gives one line at a time."""
        return read(self.reading, most_bytes)

    def write(self, pieces: list[bytes | Json]) -> None:
        """Write all of them, at once if the pty has room."""
        data = b"".join(each if isinstance(each, bytes) else self.marker(each) for each in pieces)
        while data:
            data = data[write(self.writing, data) :]

    def marker(self, message: Json) -> bytes:
        """Wrap a message in an escape sequence."""
        return f"\x1b]{self.token};{encode_json(message)}\x07".encode()


def wait_to_be_killed(channel: Channel) -> None:
    """To exit instead could lose the last of the output."""
    while channel.read_line(1024):
        pass
