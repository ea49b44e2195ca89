"""Start as `start.py host|play <job file>`, or as `start.py pytest <request>`."""

import builtins
import os
import site
import sys

MODULES = {"host": "unix.server", "play": "play", "pytest": "run_tests"}
# The host calls these while a program runs, which may have replaced anything in `builtins`.
CALLED_IN_TASKS = ("ast", "contextlib", "functools", "json")


def main() -> None:
    """Load the host as a package, whose compiled form Python can keep, and then hide it."""
    mode, argument = sys.argv[1:3]
    sys.path[0], package = os.path.split(os.path.dirname(os.path.abspath(__file__)))
    shared = {*sys.modules, *sys.builtin_module_names}
    module = __import__(f"{package}.{MODULES[mode]}", fromlist=["main"])
    del sys.path[0]
    if mode != "pytest":
        make_private(sys.modules.keys() - shared, package)
    # Python runs without site-packages, which also leaves out exit(), help() and the like.
    site.setquit()
    site.setcopyright()
    site.sethelper()
    module.main(argument)


def make_private(names: set[str], package: str) -> None:
    """Keep the host's modules from the program, which imports its own copy, or its own `re.py`."""
    for name in names:
        members = vars(sys.modules.pop(name))
        if name.partition(".")[0] in (package, *CALLED_IN_TASKS):
            members.update({**vars(builtins), **members})


if __name__ == "__main__":
    main()
