"""Decide what is shown over a game, and which of the player's input goes there."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lunarcade.core.geometry import Pair
from lunarcade.core.keys import Key
from lunarcade.debug.error_screen import ErrorScreen
from lunarcade.debug.mending import Mending, Stage
from lunarcade.debug.pane import ALARM, BACK, TEXT, Button, Pane, wrapped
from lunarcade.drawing.slate import Action, Slate
from lunarcade.game.aid import Aid
from lunarcade.game.game import Game
from lunarcade.game.traceback import Diagnosis

if TYPE_CHECKING:
    from lunarcade.debug.inspector import Inspector

log = logging.getLogger("lunarcade")

_CONTROLS = {Key.LCTRL, Key.RCTRL, Key.LCOMMAND, Key.RCOMMAND}
_REPEATING = {
    Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT, Key.PAGEUP, Key.PAGEDOWN, Key.BACKSPACE, Key.DELETE,
    Key.F7,
}  # fmt: skip
# Turns as well as time, so that a scripted press never repeats on a slow machine.
_REPEAT_TURNS, _REPEAT_AFTER, _REPEAT_EVERY = 5, 0.4, 0.04
_NOTICE_SECONDS, _BANNER_ROWS, _WHEEL_ROWS = 8, 3, 3
_CAME_BACK = "The error came back after the save. If the mend is in a constructor, press F5."
_UNFAITHFUL = "the recording does not keep this change to the game, so it may replay differently"


class Screens:
    def __init__(self, game: Game, aids: list[Aid], debug: bool) -> None:
        self._game, self._director, self._aids, self._debug = game, game.director, aids, debug
        self.mending = Mending(game, aids, self._note_meddling)
        self._error_screen: ErrorScreen | None = None
        self._inspector: Inspector | None = None
        self._controls: set[int] = set()
        self._repeating: int | None = None
        self._repeat_turns, self._repeat_at = 0, 0.0
        self._notice, self._notice_until = "", 0.0
        self._refusal: Exception | None = None
        self._refusal_text = ""
        self._warned = False
        self._wheel = 0.0

    @property
    def visible(self) -> bool:
        return bool(self._failed or self._inspecting or self._banner())

    @property
    def _failed(self) -> ErrorScreen | None:
        return None if self.mending.error is None else self._error_screen

    @property
    def _inspecting(self) -> "Inspector | None":
        inspector = self._inspector
        return inspector if inspector is not None and inspector.is_open else None

    def show_error(self, error: Exception, stage: Stage) -> None:
        diagnosis = Diagnosis.of(error, self._game._folder)
        if self.mending.hold(error, diagnosis, stage, watch=self._debug):
            self._error_screen = ErrorScreen(diagnosis, self._game._folder, plain=not self._debug)
            if self.mending.has_come_back and self.mending.stage == "frame":
                self._error_screen.advice = _CAME_BACK
            self._notice, self._repeating = "", None
            if inspector := self._inspecting:
                inspector.toggle()
        else:
            self._notify(diagnosis.message)

    def announce(self, error: Exception) -> None:
        """Show an error for a while, over a game that goes on."""
        self._notify(Diagnosis.of(error, self._game._folder).message)

    def holds_game(self) -> bool:
        """Take a turn. This raises what the game does, if it has to be started again."""
        if self._repeating is not None:
            self._repeat_turns -= 1
            if self._repeat_turns < 0 and time.monotonic() > self._repeat_at:
                self._repeat_at = time.monotonic() + _REPEAT_EVERY
                self._press(self._repeating)
        if self.mending.take_turn() and not self._warned:
            self._notice = ""
        paused = self._inspector is not None and self._inspector.holds_game()
        return paused or self.mending.error is not None

    def run_frame(self, dt: float, show: Callable[[], object] | None) -> None:
        inspector = self._inspecting
        (inspector.run_frame if inspector else self._director._run_frame)(dt, show)

    def overlay(self, draw_game: Callable[[], int]) -> Slate:
        """The error screen hides the game, whose drawing may be what has failed."""
        if self._failed is None:
            inspector = self._inspecting
            draw = partial(inspector.timing.draw_game, draw_game) if inspector else draw_game
            self._director._faults.call(draw)
        return self.compose()

    def compose(self) -> Slate:
        width, height = self._director.viewport.window_size
        slate = Slate(int(width), int(height))
        top = self._draw_banner(slate)
        if screen := self._failed:
            inspector, size = self._inspecting, complex(slate.width, slate.height - top)
            pane = Pane.over(slate, top * 1j, size, BACK)
            if inspector:
                inspector.draw(slate, top)
            else:
                margin = 2 * (pane.columns > 70)
                pane.corner, pane.columns = (
                    pane.corner + margin * slate.cell,
                    pane.columns - 2 * margin,
                )
                screen.draw(pane, list(self._error_buttons().values()))
        elif inspector := self._inspecting:
            inspector.draw(slate, top)
        return slate

    # Each of the next four returns whether the input is kept from the game.

    def press_key(self, key: int) -> bool:
        if key in _CONTROLS:
            self._controls.add(key)
        if key == Key.F12 and self._debug:
            self._toggle_inspector()
            return self._failed is not None
        kept = self._press(key)
        self._repeating = key if kept and key in _REPEATING else None
        self._repeat_turns, self._repeat_at = _REPEAT_TURNS, time.monotonic() + _REPEAT_AFTER
        return kept

    def type_text(self, text: str) -> bool:
        if (inspector := self._inspecting) and inspector.has_keyboard:
            inspector.type(text)
            return True
        return self._failed is not None

    def click(self, position: Pair) -> bool:
        action = self._action_at(position)
        if inspector := self._inspecting:
            inspector.has_keyboard = action is not None
        if action is not None:
            action()
        return action is not None or self._failed is not None

    def scroll(self, position: Pair, amount: float) -> bool:
        inspector, screen = self._inspecting, self._failed
        rows, self._wheel = divmod(self._wheel - amount * _WHEEL_ROWS, 1)
        if inspector and self._action_at(position):
            inspector.scroll(int(rows))
        elif screen:
            screen.scroll.move(int(rows))
        else:
            return False
        return True

    def release_key(self, key: int | None) -> None:
        """None stands for all keys."""
        self._controls -= _CONTROLS if key is None else {key}
        if key in (None, self._repeating):
            self._repeating = None

    def _press(self, key: int) -> bool:
        if inspector := self._inspecting:
            return inspector.press(key, bool(self._controls)) or self._failed is not None
        if screen := self._failed:
            screen.scroll.press(key)
            if button := self._error_buttons().get(Key.ENTER if key == Key.NUM_ENTER else key):
                button[2]()
        return screen is not None

    def _error_buttons(self) -> dict[int, Button]:
        buttons: dict[int, Button] = {Key.ESCAPE: ("Esc", "quit", self._director.end)}
        if self._debug:
            starts = self.mending.stage == "start"
            rebuild = self.mending.ask_for_rebuild
            buttons[Key.F5] = "F5", "start again" if starts else "rebuild the scene", rebuild
            if not starts:
                buttons[Key.F8] = "F8", "go on anyway", self.mending.go_on
            buttons[Key.C] = "C", "copy", self._copy
            buttons[Key.F12] = "F12", "inspect", self._toggle_inspector
        return buttons

    def _copy(self) -> None:
        if (clipboard := self._director.input._clipboard) and self._error_screen:
            clipboard.set_clipboard_text(self._error_screen.diagnosis.text)
            self._error_screen.advice = "Copied."

    def _toggle_inspector(self) -> None:
        if self._inspector is None:
            from lunarcade.debug.inspector import Inspector

            self._inspector = Inspector(self._game, self._note_meddling)
        self._inspector.toggle()

    def _action_at(self, position: Pair) -> Action | None:
        if not (self._failed or self._inspecting):
            return None
        viewport, slate = self._director.viewport, self.compose()
        (left, bottom, *_), scale = viewport.window_rect, viewport.scale
        x, y = left + position[0] * scale.x, bottom + position[1] * scale.y
        return slate.action_at((x, slate.height - y))

    def _note_meddling(self) -> str:
        """Warn, the first time that a game which is being recorded is changed from outside."""
        if self._warned or not any(aid.records for aid in self._aids):
            return ""
        self._warned = True
        log.warning("lunarcade: %s", _UNFAITHFUL)
        self._notify(f"{_UNFAITHFUL.capitalize()}.")
        return self._notice

    def _notify(self, text: str) -> None:
        self._notice, self._notice_until = text[:1000], time.monotonic() + _NOTICE_SECONDS

    def _banner(self) -> str:
        if (refusal := self.mending.refusal) is not self._refusal:
            message = Diagnosis.of(refusal, self._game._folder).message if refusal else ""
            self._refusal, self._refusal_text = (
                refusal,
                message and f"Not applied: {message[:1000]}",
            )
        if self._inspecting and (screen := self._failed):
            return screen.diagnosis.message[:1000]
        return self._refusal_text or (self._notice if time.monotonic() < self._notice_until else "")

    def _draw_banner(self, slate: Slate) -> int:
        """Return its height."""
        if not (text := self._banner()):
            return 0
        lines = list(wrapped(text, slate.width // slate.cell - 2))[:_BANNER_ROWS]
        height = (2 * len(lines) + 1) * slate.cell
        pane = Pane.over(slate, 0, complex(slate.width, height), ALARM)
        for line in lines:
            pane.write((line, TEXT))
        return height
