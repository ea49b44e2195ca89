"""Imports the assignment's packages in our time, and where it can only once for all tasks."""

from __future__ import annotations

import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec, SourceFileLoader
from types import ModuleType, SimpleNamespace

from ..stdlib import Any, Callable, Json
from .channel import Channel
from .limits import Limits
from .state import TaskState
from .streams import Streams

# By package: its modules, and what they printed. A task sees neither until it imports the package.
preloaded: dict[str, tuple[dict[str, ModuleType], list[bytes]]] = {}
tried: set[str] = set()


class Recorder:
    """Takes a task's place beneath the streams while the server imports a package."""

    self_contained = False

    def __init__(self, output: list[bytes]) -> None:
        self.output = output

    def print(self, data: bytes, _descriptor: int) -> None:
        """Keep it for the task that imports the package."""
        self.output.append(data)

    def release(self, _descriptor: int) -> None:
        """Nothing is shown."""


def preload(job: Json, channel: Channel) -> None:
    """Import in the server what the program may import, so that every fork has it."""
    for name in job["code"]["preloaded"]:
        try_import(name)
    names = [name for name in job["code"]["preloadedPackages"] if name not in tried]
    # On macOS, a fork of a process that has used the system's own libraries may crash.
    if not names or job["isolation"] == "process" or sys.platform == "darwin":
        return
    tried.update(names)
    sys.path += job["code"]["packageFolders"]
    printed: dict[str, list[bytes]] = {}
    for name in names:
        output = printed.setdefault(name.partition(".")[0], [])
        # A package may keep `input` or `sys.stdout`, which must then lead to the task in progress.
        recorder: Any = Recorder(output)
        Streams(recorder).install()
        channel.report({"type": "importing", "module": name})
        try_import(name)
    channel.report({"type": "importing"})
    for package in printed.keys() & sys.modules.keys():
        own = [name for name in sys.modules if name.partition(".")[0] == package]
        preloaded[package] = ({name: sys.modules.pop(name) for name in own}, printed[package])


def try_import(name: str) -> None:
    """A task that imports it meets the same error, at the student's line."""
    try:
        __import__(name)
    except BaseException:
        pass


def loader_that(execute: Callable[[ModuleType], None]) -> Any:
    """Make a loader for the import system, of a function that fills a new module."""
    return SimpleNamespace(create_module=lambda _: None, exec_module=execute)


class Packages:
    """One task's imports of them."""

    def __init__(self, state: TaskState, limits: Limits) -> None:
        self.state, self.limits, self.root = state, limits, state.job["root"]
        self.folders = tuple(state.job["code"]["packageFolders"])
        self.exempted: set[tuple[str, str]] = set()
        self.importing = False

    def preloaded_spec(self, name: str) -> ModuleSpec | None:
        """Give what brings out a package that the server has imported."""
        if name not in preloaded:
            return None

        def bring_out(_placeholder: ModuleType) -> None:
            modules, printed = preloaded.pop(name)
            sys.modules.update(modules)
            for data in printed:
                self.state.print(data, 1)

        return ModuleSpec(name, loader_that(bring_out))

    def exempt(self, spec: ModuleSpec) -> None:
        """Stop the clocks while this module loads, if it is installed beside the packages."""
        origin = spec.origin or ""
        is_installed = origin.startswith(self.folders) and not origin.startswith(self.root)
        # Each file has one of these loaders to itself.
        if is_installed and isinstance(spec.loader, (SourceFileLoader, ExtensionFileLoader)):
            for step in ("create_module", "exec_module"):
                setattr(spec.loader, step, self.untimed(spec.name, getattr(spec.loader, step)))

    def untimed(self, name: str, step: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Only the first time, or a loop that reloads a module would never be stopped."""

        def take(argument: Any) -> Any:
            if self.importing or (name, step.__name__) in self.exempted:
                return step(argument)
            self.exempted.add((name, step.__name__))
            self.set_importing(name)
            try:
                return step(argument)
            finally:
                self.set_importing(None)

        return take

    def set_importing(self, name: str | None) -> None:
        """Tell the limits here, and the runner's."""
        self.importing = name is not None
        self.limits.pause(self.importing)
        self.state.channel.report({"type": "importing", **({"module": name} if name else {})})
