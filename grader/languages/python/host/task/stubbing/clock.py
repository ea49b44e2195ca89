"""Makes every way of reading the date and time agree with the one that a case stubs.

The classes of `datetime` are changed in place, so every value keeps its real type.
"""

from __future__ import annotations

import gc
import sys
import time

from ...program.errors import CannotRun
from ...stdlib import Any, Callable
from .stubs import Stubs

# Those that a case can stub, the most exact first. A fixture may leave out the module's name.
READINGS = ("datetime.now", "datetime.today", "datetime.utcnow", "time.time", "date.today")
# Each of these reads the clock when it is given no more than so many arguments.
IMPLICIT_READINGS = {"localtime": 0, "gmtime": 0, "ctime": 0, "asctime": 0, "strftime": 1}
# So that a loop which waits for the time to pass ends, though the case's date stands still.
TICK_SECONDS = 0.001


def reading_named(name: str) -> str | None:
    """Give the reading that a stub's name means, if it is one."""
    return next((each for each in READINGS if name in (each, f"datetime.{each}")), None)


def set_member(owner: type, name: str, member: object) -> None:
    """Do as `setattr`, which a built-in class refuses."""
    gc.get_referents(vars(owner))[0][name] = member
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


class Clock:
    """A reading with no stub of its own follows another's."""

    def __init__(self, stubs: Stubs) -> None:
        """Take over the stubs that are of readings."""
        self.stubs = stubs
        names = [name for name in stubs.of_libraries if reading_named(name)]
        self.by_reading = {reading_named(name): stubs.of_libraries.pop(name) for name in names}
        self.first = next((each for each in READINGS if each in self.by_reading), None)
        self.seconds = time.time
        # The interpreter's caches may still point at these.
        self.real: dict[str, Any] = {}

    def install(self) -> None:
        """Replace the readings, if any is stubbed or to be noted."""
        if self.first is None and not self.stubs.notes_calls:
            return
        # No file of the student's goes by the name of the C half.
        self.datetime = __import__("_datetime")
        self.stubs.notes["unusedStubs"] += self.by_reading.keys() & {"time.time"}
        owners = {"today": "date", "now": "datetime", "utcnow": "datetime"}
        for method, class_name in owners.items():
            owner = getattr(self.datetime, class_name)
            self.real[method] = vars(owner)[method]
            set_member(owner, method, classmethod(self.class_reading(method)))
        time.time = self.time
        if self.first is not None:
            for name in ("time_ns", *IMPLICIT_READINGS):
                setattr(time, name, self.implicit_reading(name, getattr(time, name)))

    def next_value(self, reading: str) -> Any:
        """Give the next of the values that a reading follows: ISO text, or seconds."""
        source = reading if reading in self.by_reading else self.first
        stub = self.by_reading[source]
        # To time something does not use up the case's dates, nor the reverse.
        counter = stub["name"] if (source == "time.time") == (reading == "time.time") else "other"
        value = self.stubs.next_result(stub, counter)
        if source == "time.time" and isinstance(value, (int, float)):
            return value
        try:
            moment = self.datetime.datetime.fromisoformat(value.replace("Z", "+00:00"))
        except (AttributeError, ValueError):
            wanted = "a number of seconds" if source == "time.time" else "ISO text"
            message = f"It stubs {stub['name']} with {value!r}, which is not {wanted}."
            raise CannotRun(kind="bad-case", message=message) from None
        if reading != "time.time":
            return moment
        repeats = max(0, self.stubs.calls[counter] - len(stub["results"]))
        return moment.timestamp() + repeats * TICK_SECONDS

    def class_reading(self, method: str) -> Callable[..., Any]:
        """Make what stands in for `today`, `now` or `utcnow`."""

        def read(cls: Any, *args: Any, **keywords: Any) -> Any:
            # The real one checks the arguments, and shows the class and zone of the answer.
            result = self.real[method].__get__(None, cls)(*args, **keywords)
            if not self.stubs.is_called_by_program():
                return result
            has_time = isinstance(result, self.datetime.datetime)
            reading = f"{'datetime' if has_time else 'date'}.{method}"
            if self.first is not None:
                result = self.shaped_like(result, self.next_value(reading), method == "utcnow")
            self.stubs.note(f"datetime.{reading}", result.isoformat(), self.first is None)
            return result

        read.__name__ = read.__qualname__ = method
        return read

    def shaped_like(self, real: Any, value: Any, in_utc: bool) -> Any:
        """Give a moment the class and zone of a real reading. With no zone, it is as written."""
        datetime = self.datetime.datetime
        moment = value if isinstance(value, datetime) else datetime.fromtimestamp(value)
        if not isinstance(real, datetime):
            return type(real)(moment.year, moment.month, moment.day)
        if in_utc or real.tzinfo is not None:
            moment = moment.astimezone(real.tzinfo or self.datetime.timezone.utc)
        return type(real).combine(moment.date(), moment.time(), real.tzinfo)

    def time(self) -> float:
        """Stand in for `time.time`."""
        if not self.stubs.is_called_by_program():
            return self.seconds()
        result = self.seconds() if self.first is None else self.next_value("time.time")
        self.stubs.note("time.time", result, self.first is None)
        return result

    def implicit_reading(self, name: str, real: Callable[..., Any]) -> Callable[..., Any]:
        """Make what stands in for another function of `time`."""
        localtime = self.real.setdefault("localtime", time.localtime)

        def read(*args: Any) -> Any:
            given = args[:-1] if args[-1:] == (None,) else args
            reads_clock = len(given) == IMPLICIT_READINGS.get(name, 0)
            if not reads_clock or not self.stubs.is_called_by_program():
                return real(*args)
            seconds = self.next_value("time.time")
            if name == "time_ns":
                return round(seconds * 1e6) * 1000
            return real(*given, localtime(seconds) if name in ("asctime", "strftime") else seconds)

        # Unlike a function, this takes no `self` when a class keeps it.
        return __import__("_functools").partial(read)
