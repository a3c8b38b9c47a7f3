"""Hold a game that has failed until its files are mended, and get it going again."""

import logging
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, cast

from lunarcade.debug.failed_switch import FailedSwitch, failed_switch
from lunarcade.debug.failed_tasks import FailedTasks
from lunarcade.game.aid import Aid
from lunarcade.game.game import Game
from lunarcade.game.traceback import Diagnosis

if TYPE_CHECKING:
    from lunarcade.reload.reloader import Reloader

log = logging.getLogger("lunarcade")

#: What an error has left half done: the game's start, a new scene's entry, or only a frame.
Stage = Literal["start", "entry", "frame"]


class Mending:
    def __init__(self, game: Game, aids: list[Aid], note_meddling: Callable[[], object]) -> None:
        self._game, self._aids, self._note_meddling = game, aids, note_meddling
        self._reloader = cast("Reloader | None", next((aid for aid in aids if aid.watches), None))
        self._reloads = self._reloader.reloads if self._reloader else 0
        self.tasks = FailedTasks()
        #: The error for which the game is held.
        self.error: Diagnosis | None = None
        self.stage: Stage = "frame"
        #: The errors since the last reload, and those which that reload was to mend.
        self.unmended: list[Diagnosis] = []
        self._mended: list[Diagnosis] = []
        self._excused: set[str] = set()
        self._wants_rebuild = self._starting = False
        self._switch: FailedSwitch | None = None

    @property
    def refusal(self) -> Exception | None:
        return self._reloader.error if self._reloader else None

    @property
    def has_come_back(self) -> bool:
        """Whether the game is held for an error that the last save was to mend."""
        return self.error is not None and any(self.error.message == e.message for e in self._mended)

    def hold(self, cause: Exception, error: Diagnosis, stage: Stage, watch: bool) -> bool:
        """Return False if the game's maker has chosen to go on after this very error."""
        self.tasks.settle(uncaught=True)
        if error.message in self._excused:
            return False
        self.error = error
        self.stage = "start" if self._starting or not self._game.director.scene_stack else stage
        if self.stage == "frame" and any(_is_from_old_code(error, old) for old in self._mended):
            log.warning("lunarcade: a callback still has its old code, so the scene is rebuilt")
            self._mended, self._wants_rebuild = [], True
            return True
        if self.stage == "frame" and (field := self._new_field_in(error)):
            log.warning("lunarcade: live objects lack self.%s, so the scene is rebuilt", field)
            self._wants_rebuild = True
            return True
        if self.stage == "frame":
            self._switch = failed_switch(self._game, cause, error) or self._switch
        self.unmended.append(error)
        if watch and self._reloader is None:
            from lunarcade.reload.reloader import Reloader

            self._reloader = Reloader(self._game)
            self._aids.append(self._reloader)
            self._reloader.watch()
        return True

    def _new_field_in(self, error: Diagnosis) -> str | None:
        """Return a field that the failing line uses and a save has added, each field once."""
        fields = self._reloader.new_fields if self._reloader else set()
        is_lack = re.search(r"\bnil\b|no attribute", error.message)
        last_line = "".join(error.traceback[-1:]) if is_lack else ""
        used = sorted(fields.intersection(re.findall(r"\.(\w+)", last_line)))
        fields.difference_update(used)
        return next(iter(used), None)

    def take_turn(self) -> bool:
        """Go on if the game has taken new files, and return whether it has.

        This raises what the game does as it starts again, or as a rebuilt scene enters.
        """
        self.tasks.settle(uncaught=False)
        reloader = self._reloader
        if reloader is None:
            return False
        if reloaded := reloader.reloads != self._reloads:
            self._reloads = reloader.reloads
            self._mended, self.unmended = self.unmended or self._mended, []
            self._excused.clear()
            self._note_meddling()
            self._wants_rebuild |= self.error is not None and self.stage != "frame"
            self.error = None
            if self.tasks.begin_again():
                self._switch = None
        elif self._switch is not None and self.error is None and not self._wants_rebuild:
            self._switch.carry_out(self._game)  # a frame later, in which it may have asked again
            self._switch = None
        if self._wants_rebuild:
            self._wants_rebuild = False
            self._rebuild(reloader)
        return reloaded

    def ask_for_rebuild(self) -> None:
        self._wants_rebuild = True

    def go_on(self) -> None:
        """Play on as things are. The same error will not hold the game again until a reload."""
        if self.error is not None:
            self._excused.add(self.error.message)
            self.error = self._switch = None

    def _rebuild(self, reloader: "Reloader") -> None:
        director, self._switch = self._game.director, None
        self._note_meddling()
        if self.stage == "start":
            self._starting = True
            reloader.start_again()
            self.error, self._starting = None, False
        elif reloader.rebuild_scene():
            self.error, self._reloads = None, reloader.reloads
            # At once, or the old scene would have one more frame in which to fail.
            with director._as_current():
                director._switcher.reach_switch_point(0)
            director._faults.raise_first()
        elif self.error is not None:
            self.unmended.append(self.error)


def _is_from_old_code(error: Diagnosis, earlier: Diagnosis) -> bool:
    """Whether an error has come back from lines that are no longer there.

    A Lua function with no name, such as a constructor's callback, keeps its code in a reload.
    """
    same = (error.message, error.frames) == (earlier.message, earlier.frames)
    return same and error.traceback != earlier.traceback
