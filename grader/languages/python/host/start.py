"""Start as `start.py host|play|pytest <job file>`."""

import os
import site
import sys

MODULES = {"host": "unix.server", "play": "play", "pytest": "testing.run"}


def main() -> None:
    """Load the host as a package, whose compiled form Python can keep, and then hide it."""
    mode, argument = sys.argv[1:3]
    sys.path[0], package = os.path.split(os.path.dirname(os.path.abspath(__file__)))
    module = __import__(f"{package}.{MODULES[mode]}", fromlist=["main"])
    del sys.path[0]
    # Python runs without site-packages, which also leaves out exit(), help() and the like.
    site.setquit()
    site.setcopyright()
    site.sethelper()
    module.main(argument)


if __name__ == "__main__":
    main()
