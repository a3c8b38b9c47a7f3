"""A private X server."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def xvfb(size="1280x800"):
    """Run Xvfb on a free display, and yield the environment variable that selects it."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp"], pass_fds=[writer], stderr=subprocess.DEVNULL
    ) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as announcement:
                number = announcement.readline().strip()
            assert number, "Xvfb did not start"
            yield {"DISPLAY": f":{number}"}
        finally:
            server.terminate()
