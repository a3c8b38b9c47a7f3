"""Tell the game from what else lies in its folder. `check` reads the game, and `build` ships it.

A file is part of the game unless there is a reason to leave it out, and it is part of the game
in spite of a reason if the game names it.
"""

from lunarcade.checks.contents.survey import Contents, survey

__all__ = ["Contents", "survey"]
