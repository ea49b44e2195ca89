"""What the host needs of `json`, `ast`, `signal` and `typing`, taken from their C halves.

To import them doubles the time that a host takes to start, and a class of small programs then takes
30% longer. For the same reason the host imports no `re`, `enum`, `collections` or `functools`.
"""

from __future__ import annotations

import _ast
import builtins
import sys
from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import Any, NoReturn, Protocol

    _json: Any = None
else:
    import _json
    import _signal as signal

    Any = Callable = NoReturn = Protocol = object

__all__ = ["Any", "Callable", "NoReturn", "Protocol", "signal"]

Json = dict[str, Any]

HOOKS = {"object_hook": None, "object_pairs_hook": None}
NUMBERS = {"parse_float": float, "parse_int": int, "parse_constant": float}
scan = _json.make_scanner(SimpleNamespace(strict=True, **HOOKS, **NUMBERS))
encode = _json.make_encoder(
    None, repr, _json.encode_basestring_ascii, None, ":", ",", False, False, True
)


def decode_json(text: str) -> Any:
    """Do as `json.loads`."""
    return scan(text, 0)[0]


def encode_json(data: object) -> str:
    """Do as `json.dumps`."""
    return "".join(encode(data, 0))


def parse(source: str, filename: str) -> Any:
    """Do as `ast.parse`."""
    return compile(source, filename, "exec", _ast.PyCF_ONLY_AST, True)


def walk(*roots: object) -> list[Any]:
    """Do as `ast.walk`."""
    found = list(roots)
    for each in found:
        if isinstance(each, list):
            found.extend(each)
        elif isinstance(each, _ast.AST):
            found.extend(getattr(each, name, None) for name in each._fields)
    return [each for each in found if isinstance(each, _ast.AST)]


def keep_built_ins() -> None:
    """Give the host's modules their own, since a program may replace any in `builtins`."""
    for name, module in sys.modules.items():
        if name.partition(".")[0] == __name__.partition(".")[0]:
            vars(module).update({**vars(builtins), **vars(module)})
