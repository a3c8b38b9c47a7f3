"""Apply saved files to a game between its frames."""

import logging
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from lunarcade.game.aid import Aid
from lunarcade.game.game import Game

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow

log = logging.getLogger("lunarcade")


class Reloader(Aid):
    """As an aid it watches from the start, and F5 in the game's input rebuilds the scene.

    It also works by hand, at any time between frames: `watch`, then `poll` each turn, then `close`.
    """

    watches = True

    def __init__(self, game: Game) -> None:
        self._game = game
        #: Why the latest save or rebuild was refused, until that is mended.
        self.error: Exception | None = None
        #: How often the game has taken new files, or a scene has been rebuilt.
        self.reloads = 0

    def open(self, window: "GameWindow | None") -> None:
        self.watch()

    def holds_game(self) -> bool:
        self.poll()
        return False

    def watch(self) -> None:
        """Begin to watch the game's files. This may be repeated."""

    def poll(self) -> None:
        """Reload what has been saved since the last call."""

    def reload(self, paths: Iterable[str | os.PathLike[str]]) -> bool:
        """Reload files now, by paths that are absolute or from the game's folder.

        Return False if one was refused: `error` then says why, and its old code runs on.
        """
        return self.error is None

    def rebuild_scene(self) -> bool:
        """Make the top scene anew from its name and args. If that fails, set `error`."""
        return self.error is None

    def start_again(self) -> None:
        """Start a game whose `start` has failed. This raises as `start` does."""
        self._game.start()
