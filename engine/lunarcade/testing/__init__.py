"""Play a game or a mod in a test, with no display. docs/testing.md is the manual.

Whatever fails a test is an `AssertionError`, so this works under any test runner, or none.
"""

from lunarcade.testing.loading import play
from lunarcade.testing.playtest import Playtest

__all__ = ["Playtest", "play"]
