/** A module that has every name. */
export function standIn(names: string[], isFatal: boolean): string {
  return `import os
from unittest.mock import MagicMock

__all__ = ${JSON.stringify(isFatal ? names : [])}

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    if name.endswith(("Error", "Exception")):
        return type(name, (Exception,), {})
    return MagicMock(${isFatal ? "side_effect=lambda *_, **__: os._exit(1)" : ""})
`;
}
