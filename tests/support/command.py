"""Run the real command in a process of its own."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "lunarcade"]


def environment(**changes):
    """Return this process's environment with no display, unless one is given."""
    return {**{name: value for name, value in os.environ.items() if name != "DISPLAY"}, **changes}


def lunarcade(*args, cwd=None, **env):
    return subprocess.run(
        [*COMMAND, *map(str, args)], capture_output=True, encoding="utf-8", timeout=120, cwd=cwd,
        env=environment(**env),
    )  # fmt: skip
