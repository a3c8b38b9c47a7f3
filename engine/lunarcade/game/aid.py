"""What runs beside a game while it is played: a recorder, a file watcher, the inspector."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow


class Aid:
    """The player calls these between frames, on each aid in turn."""

    #: Whether it reloads saved files, records the game, or plays it in the player's place.
    watches = records = replays = False
    #: Whether the game is to go on after the error in the frame that has just been played.
    goes_on = False

    def open(self, window: "GameWindow | None") -> None:
        """The window has opened, if there is one, and the game is about to start."""

    def hear_key(self, key: int) -> None:
        """The player has pressed a key, which the game will hear too."""

    def holds_game(self) -> bool:
        """Called once per turn of the loop, after the devices are read.

        While any aid returns True, the game is drawn and not played.
        """
        return False

    def before_frame(self, dt: float) -> float:
        """A frame is about to be played. Return its length in seconds."""
        return dt

    def after_frame(self) -> None:
        """A frame has been played, or has ended in an error."""

    def close(self) -> None:
        """The game has ended, in whatever way."""
