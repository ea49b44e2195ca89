"""The one place where values cross between the protocol and the program."""

from __future__ import annotations

import sys

from ..stdlib import Any, Callable, Json

MOST_NODES = 200_000
MOST_CHARACTERS = 1_000_000
MOST_BITS = 400_000
DEEPEST = 200
COLLECTIONS = ((list, "list"), (tuple, "tuple"), ((set, frozenset), "set"))
SPECIAL_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


class TooLarge(Exception):
    """A result that is cyclic, or larger than any that a fixture states."""


def without_addresses(text: str) -> str:
    """Blank the address in `<function f at 0x7f…>`, which would make two runs differ."""
    first, *others = text.split(" at 0x")
    for index, other in enumerate(others):
        rest = other.lstrip("0123456789abcdef")
        if 6 <= len(other) - len(rest) <= 16 and rest.startswith((">", ",", ";")):
            others[index] = f"…{rest}"
    return " at 0x".join([first, *others])


def to_value(result: Any) -> Json:
    """Turn a result into data. Whatever a fixture could not state becomes opaque."""
    try:
        return Encoder().encode(result, 0)
    except (TooLarge, RecursionError):
        return opaque(result, __import__("reprlib").repr)


def opaque(value: Any, show: Callable[[Any], str] = repr) -> Json:
    """Describe a value in words. The student's own `__repr__` may fail."""
    try:
        shown = without_addresses(show(value)[:1000])
    except Exception:
        shown = f"<{type(value).__name__}>"
    return {"kind": "opaque", "shown": shown}


class Encoder:
    """Keeps count of how large one result is."""

    def __init__(self) -> None:
        self.nodes = self.characters = 0

    def encode(self, value: Any, depth: int) -> Json:
        """A subclass counts as what it derives from, so a Counter is a dict."""
        self.nodes += 1
        self.characters += len(value) if isinstance(value, str) else 0
        if self.nodes > MOST_NODES or self.characters > MOST_CHARACTERS or depth > DEEPEST:
            raise TooLarge
        if isinstance(value, dict):
            entries = [
                {"key": self.encode(key, depth + 1), "value": self.encode(item, depth + 1)}
                for key, item in dict.items(value)
            ]
            return {"kind": "dict", "entries": entries}
        for base, kind in COLLECTIONS:
            if isinstance(value, base):
                return {"kind": kind, "items": [self.encode(item, depth + 1) for item in value]}
        as_plain = type(value).__module__ == "numpy" and getattr(value, "tolist", None)
        if as_plain:
            return self.encode(as_plain(), depth + 1)
        return encode_scalar(value)


def encode_scalar(value: Any) -> Json:
    """Encode anything that has no members."""
    if value is None:
        return {"kind": "none"}
    if isinstance(value, bool):
        return {"kind": "boolean", "value": value}
    if isinstance(value, str):
        return {"kind": "string", "text": without_addresses(str.__str__(value))}
    if isinstance(value, int):
        if value.bit_length() > MOST_BITS:
            return {"kind": "opaque", "shown": "a very large number"}
        return {"kind": "int", "text": with_any_digits(int.__repr__, value)}
    is_exact_real = type(value).__module__ in ("decimal", "fractions")
    if isinstance(value, float) or (is_exact_real and hasattr(value, "as_integer_ratio")):
        text = repr(float(value))
        return {"kind": "float", "text": SPECIAL_FLOATS.get(text, text)}
    if any((it.__module__, it.__name__) == ("datetime", "date") for it in type(value).__mro__):
        return {"kind": "date", "text": value.isoformat()}
    return opaque(value)


def with_any_digits(convert: Callable[[Any], Any], value: Any) -> Any:
    """Lift, for one conversion, the limit that newer Pythons put on an integer's digits."""
    set_limit = getattr(sys, "set_int_max_str_digits", lambda _: None)
    limit = getattr(sys, "get_int_max_str_digits", lambda: 0)()
    set_limit(0)
    try:
        return convert(value)
    finally:
        set_limit(limit)


def from_value(value: Json, as_key: bool = False) -> Any:
    """Make a fresh argument. A key, or a member of a set, must be of a kind that cannot change."""
    kind = value["kind"]
    if kind == "boolean":
        return value["value"]
    if kind == "int":
        return with_any_digits(int, value["text"])
    if kind == "date":
        dates = __import__("datetime")
        return (dates.datetime if "T" in value["text"] else dates.date).fromisoformat(value["text"])
    if "text" in value:
        return value["text"] if kind == "string" else float(value["text"])
    if "entries" in value:
        return {from_value(it["key"], True): from_value(it["value"]) for it in value["entries"]}
    if "items" not in value:
        return None
    items = [from_value(item, as_key or kind == "set") for item in value["items"]]
    if kind == "set":
        return frozenset(items) if as_key else set(items)
    return tuple(items) if as_key or kind == "tuple" else items
