"""The host's one way to the runner."""

from __future__ import annotations

from ..stdlib import Json, Protocol


class Channel(Protocol):
    """Keeps the program's output and the host's messages in order."""

    def read_line(self, most_bytes: int) -> bytes:
        """Wait for a typed line. The end of input is an empty one."""
        ...

    def write(self, pieces: list[bytes | Json]) -> None:
        """Pass on output and messages, with nothing of another thread's between them."""

    def report(self, message: Json) -> None:
        """Send one message."""
        self.write([message])
