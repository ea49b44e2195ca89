"""Gives a stub's value, which is plain data, the type that the real function returns."""

from __future__ import annotations

import sys
from time import struct_time

from ...stdlib import Any, Callable

# By function: the type of a value that is to be converted, and the conversion. A number stays as it
# is written, since a fixture that stubs `time.time` with 100 and 103 expects 3 and not 3.0.
CONVERSIONS: dict[str, tuple[type, Callable[[Any], Any]]] = {
    **dict.fromkeys(["time.localtime", "time.gmtime"], (list, struct_time)),
    **dict.fromkeys(["os.urandom", "secrets.token_bytes", "random.randbytes"], (list, bytes)),
    **dict.fromkeys(["uuid.uuid1", "uuid.uuid4"], (str, lambda it: sys.modules["uuid"].UUID(it))),
}
PICK_ONE = ("random.choice", "secrets.choice")
PICK_SEVERAL = ("random.choices", "random.sample", "random.shuffle")


def typed_as_real(name: str, value: Any, args: tuple[Any, ...]) -> Any:
    """Convert what a fixture states for a call of this function. Most need nothing."""
    if name in PICK_ONE and args:
        return as_member(value, args[0])
    if name in PICK_SEVERAL and args and isinstance(value, list):
        return [as_member(each, args[0]) for each in value]
    kind, convert = CONVERSIONS.get(name, (None, None))
    try:
        return convert(value) if convert and type(value) is kind else value
    except (TypeError, ValueError):
        return value


def as_member(value: Any, population: Any) -> Any:
    """Give the tuple that a list stands for, where the program picks among tuples."""
    if not isinstance(value, list) or not isinstance(population, (list, tuple)):
        return value
    tuples = (each for each in population if isinstance(each, tuple))
    return next((each for each in tuples if as_lists(each) == as_lists(value)), value)


def as_lists(value: Any) -> Any:
    """Turn tuples into lists, at any depth."""
    return [*map(as_lists, value)] if isinstance(value, (list, tuple)) else value
