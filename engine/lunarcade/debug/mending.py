"""Hold a game that has failed until its files are mended, and get it going again."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from lunarcade.game.aid import Aid
from lunarcade.game.game import Game
from lunarcade.game.traceback import describe

if TYPE_CHECKING:
    from lunarcade.reload.reloader import Reloader


class Mending:
    def __init__(self, game: Game, aids: list[Aid], note_meddling: Callable[[], object]) -> None:
        self._game, self._aids, self._note_meddling = game, aids, note_meddling
        self._reloader = cast("Reloader | None", next((aid for aid in aids if aid.watches), None))
        self._reloads = self._reloader.reloads if self._reloader else 0
        #: The error for which the game is held.
        self.error: Exception | None = None
        #: Whether no file has been reloaded since the last error.
        self.unmended = False
        self._excused: set[str] = set()

    @property
    def refusal(self) -> Exception | None:
        return self._reloader.error if self._reloader else None

    @property
    def needs_start(self) -> bool:
        return not self._game.director.scene_stack

    def is_excused(self, error: Exception) -> bool:
        return describe(error, self._game._folder) in self._excused

    def hold(self, error: Exception, watch: bool) -> None:
        self.error, self.unmended = error, True
        if watch and self._reloader is None:
            from lunarcade.reload.reloader import Reloader

            self._reloader = Reloader(self._game)
            self._aids.append(self._reloader)
            self._reloader.watch()

    def notice_reloads(self) -> bool:
        """Go on if the game has taken new files, and return whether it has."""
        reloader = self._reloader
        if reloader is None or reloader.reloads == self._reloads or reloader.error is not None:
            return False
        self._reloads, self.unmended = reloader.reloads, False
        self._excused.clear()
        self._note_meddling()
        failure, self.error = self.error, None
        if failure is not None and self.needs_start:
            reloader.start_again()
        return True

    def go_on(self) -> None:
        """Play on as things are. The same error will not hold the game again until a reload."""
        if self.error is not None:
            self._excused.add(describe(self.error, self._game._folder))
            self.error = None

    def rebuild(self) -> None:
        assert self._reloader is not None
        self._note_meddling()
        if self.needs_start:
            self.error = None
            self._reloader.start_again()
        elif self._reloader.rebuild_scene():
            self.error = None
        self._reloads = self._reloader.reloads
