"""The inspector's panel: the frame's figures, the stack, and one of four pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lunarcade.core.keys import Key
from lunarcade.debug.console import ConsolePage
from lunarcade.debug.costs import ModsPage, RetainedPage
from lunarcade.debug.pane import AMBER, BACK, DIM, TEXT, Button, Pane
from lunarcade.debug.timing import Timing
from lunarcade.debug.tree import TreePage
from lunarcade.debug.words import own_name
from lunarcade.drawing.slate import Slate, cells
from lunarcade.game.game import Game

_PAGES = {Key.F1: "nodes", Key.F2: "retained", Key.F3: "mods", Key.F4: "console"}
_PAUSE, _STEP = Key.F6, Key.F7
_GLASS = (*BACK[:3], 240)


class Inspector:
    def __init__(self, game: Game, note_meddling: Callable[[], str]) -> None:
        self._director, self._note_meddling = game.director, note_meddling
        self.is_open = self.has_keyboard = self._paused = False
        self._steps = 0
        self._lines: list[str] = []
        self.timing = Timing(game.director)
        self._tree, self._mods = TreePage(game.director), ModsPage(game._mods)
        self._console = ConsolePage(game, self._lines.append)
        self._pages: dict[int, TreePage | RetainedPage | ModsPage | ConsolePage] = {
            Key.F1: self._tree, Key.F2: RetainedPage(game.script_engine), Key.F3: self._mods,
            Key.F4: self._console,
        }  # fmt: skip
        self._page_key = Key.F1

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self.has_keyboard = self._paused = False
        self._steps = 0

    def press(self, key: int, control: bool) -> bool:
        """Return whether the key is kept from the game."""
        if key in _PAGES:
            self._page_key, self.has_keyboard = Key(key), True
        elif key == _PAUSE:
            self._paused, self._steps = not self._paused, 0
        elif key == _STEP:
            self._paused, self._steps = True, self._steps + self._paused
        elif not self.has_keyboard:
            return False
        elif key == Key.ESCAPE:
            self.has_keyboard = False
        elif (page := self._pages[self._page_key]) is self._console:
            self._console.press(key, control)
        else:
            page.press(key)
        return True

    def type(self, text: str) -> None:
        if self._pages[self._page_key] is self._console:
            self._console.type(text)

    def scroll(self, rows: int) -> None:
        self._pages[self._page_key].scroll(rows)

    def holds_game(self) -> bool:
        """Run what has been entered, which must wait until the window's events are over."""
        while self._lines:
            if warning := self._note_meddling():
                self._console.say(warning, AMBER)
            self._console.run(self._lines.pop(0), self._tree.selected)
        if self._steps:
            self._steps -= 1
            return False
        return self._paused

    def run_frame(self, dt: float, show: Callable[[], object] | None) -> None:
        try:
            self.timing.run_frame(dt, show)
        finally:
            self._mods.note_frame()

    def draw(self, slate: Slate, top: int) -> None:
        """Draw in the window below `top`: at the right, or at the bottom of a tall window."""
        corner, size = complex(0, top), complex(slate.width, slate.height - top)
        if (spare := slate.width - 52 * slate.cell) > 20 * slate.cell:
            corner, size = corner + spare, size - spare
        elif (spare := min(slate.height * 2 // 5, int(size.imag) - 50 * slate.cell)) > 0:
            corner, size = corner + spare * 1j, size - spare * 1j
        slate.button(corner, size, lambda: None)
        pane = Pane.over(slate, corner, size, _GLASS)
        self._tree.outline(slate)
        self._draw_controls(pane)
        self.timing.draw(pane)
        self._draw_stack(pane)
        tabs = [(key.name, name, partial(self.press, key, False)) for key, name in _PAGES.items()]
        pane.buttons(tabs, self._page_key.name)
        if pane.rows > 6:
            pane.corner += slate.cell // 2 * 1j
            listener = "The inspector has the keys; Esc gives them back"
            hint = (listener, AMBER) if self.has_keyboard else ("The game has the keys", DIM)
            pane.take(1, last=True).write(hint)
        if (page := self._pages[self._page_key]) is self._console:
            self._console.draw(pane, self.has_keyboard)
        else:
            page.draw(pane)

    def _draw_controls(self, pane: Pane) -> None:
        frame = f"frame {self._director.frame_count:,}"
        if pane.columns >= 36 + len(frame):
            replace(pane).put(pane.columns - len(frame), [(frame, DIM)], len(frame))
        buttons: list[Button] = [
            (_PAUSE.name, "go on" if self._paused else "pause", partial(self.press, _PAUSE, False)),
            (_STEP.name, "step", partial(self.press, _STEP, False)),
            ("F12", "close", self.toggle),
        ]
        pane.buttons(buttons, _PAUSE.name if self._paused else "")

    def _draw_stack(self, pane: Pane) -> None:
        stack, room = self._director.scene_stack, pane.columns - 6
        names = (own_name(scene) or type(scene).__name__ for scene in stack[-room:])
        text = cells(" > ".join(name[:room] if type(name) is str else "?" for name in names))
        pane.write(("stack ", DIM), (text if len(text) <= room else "…" + text[1 - room :], TEXT))
