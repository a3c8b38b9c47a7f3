"""Run a project's own tests, as its author would."""

import subprocess
import sys

from support.command import environment


def run_pytest(folder, *args):
    """Return the output. `-P` keeps the folder off the path, as the `pytest` command does."""
    command = [sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:hypothesispytest", *args]
    done = subprocess.run(
        command, cwd=folder, env=environment(), capture_output=True, encoding="utf-8", timeout=120
    )
    return done.stdout + done.stderr


def outcome(output):
    """Return a run's last line without its time, as "3 passed", or else all of its output."""
    counts = output.splitlines()[-1].partition(" in ")[0]
    return output if "failed" in counts or "error" in counts else counts
