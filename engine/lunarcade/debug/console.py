"""The inspector's Lua console. scripts/console.lua is the other half."""

import io
import logging
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from lunarcade.core.errors import LunarcadeError
from lunarcade.core.keys import Key
from lunarcade.core.node import Node
from lunarcade.debug.pane import AMBER, BLUE, DIM, RAISED, RED, TEXT, Pane, Scroll, wrapped
from lunarcade.drawing.slate import Ink, cells
from lunarcade.game.game import Game
from lunarcade.mods.mod import Mod
from lunarcade.ui.editing import Line, one_line

log = logging.getLogger("lunarcade")

_KEPT_LINES, _LONGEST_LINE, _LONGEST_INPUT = 500, 1000, 10_000
_WELCOME = "Lua, in the running scene. self is the scene, and node is the selected node."


class ConsolePage:
    def __init__(self, game: Game, submit: Callable[[str], object]) -> None:
        self._game, self._submit = game, submit
        self._line, self._scroll = Line(), Scroll()
        self._history: list[str] = []
        self._recalled, self._draft = 0, ""
        self._said: deque[tuple[str, Ink]] = deque([(_WELCOME, DIM)], _KEPT_LINES)
        self._rows: list[list[tuple[str, Ink]]] = []
        self._columns = 0
        self.scroll = self._scroll.move

    def press(self, key: int, control: bool = False) -> None:
        line = self._line
        way = -1 if key in (Key.LEFT, Key.BACKSPACE) else 1
        if key in (Key.ENTER, Key.NUM_ENTER):
            self._enter()
        elif key in (Key.LEFT, Key.RIGHT):
            line.move(line.beside(way, control))
        elif key in (Key.BACKSPACE, Key.DELETE):
            line.move(line.beside(way, control), selecting=True)
            self.type("")
        elif key in (Key.HOME, Key.END):
            line.move(0 if key == Key.HOME else len(line.text))
        elif key in (Key.UP, Key.DOWN):
            self._recall(self._recalled + (1 if key == Key.UP else -1))
        elif key == Key.V and control and (clipboard := self._game.director.input._clipboard):
            self.type(clipboard.get_clipboard_text()[:_LONGEST_INPUT])
        else:
            self._scroll.press(key)

    def type(self, text: str) -> None:
        self._line.replace(one_line(text), _LONGEST_INPUT)

    def run(self, code: str, selected: Node | None) -> None:
        """Run a line. A mod's scene has it run in the mod's own runtime, under all its rules."""
        self.say(f"> {code}", BLUE)
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):
                worked, text = self._ask(code, selected) or (False, "the scene's Lua has stopped")
        except LunarcadeError as error:
            worked, text = False, str(error)
        finally:
            print(printed.getvalue(), end="", flush=True)
        self.say(printed.getvalue(), TEXT)
        self.say(text, TEXT if worked else RED)
        if text:
            log.info("%s", text.encode(errors="replace").decode())

    def _ask(self, code: str, selected: Node | None) -> Any:
        scene = self._game.director.running_scene
        mod = None if scene is None else scene._mod_account
        host = mod.host if isinstance(mod, Mod) else self._game._lua()
        return host and host.ask_module("console", b"console", code, scene, host.censor(selected))

    def say(self, text: str, ink: Ink) -> None:
        self._said.extend((line[:_LONGEST_LINE], ink) for line in text.splitlines()[-_KEPT_LINES:])
        self._columns = 0

    def draw(self, pane: Pane, focused: bool = False) -> None:
        self._draw_input(pane.take(1, last=True), focused)
        if pane.columns != self._columns:
            self._columns = columns = pane.columns
            self._rows = [
                [(row, ink)] for text, ink in self._said for row in wrapped(text, columns)
            ]
            self._scroll.press(Key.END)
        self._scroll.show(pane, self._rows)

    def _draw_input(self, pane: Pane, focused: bool) -> None:
        line, room = self._line, max(pane.columns - 4, 1)
        before = cells(line.text[: line.caret][-room:])[-room:]
        after = cells(line.text[line.caret :][:room])
        pane.put(0, [("> ", AMBER), (before + after, TEXT)], pane.columns, RAISED)
        if focused and pane.rows:
            caret = pane.corner + (2 + len(before)) * pane.slate.cell
            pane.slate.box(caret, complex(1, pane.size.imag), AMBER)

    def _enter(self) -> None:
        if code := self._line.text.strip():
            if self._history[-1:] != [code]:
                self._history.append(code)
            self._submit(code)
        self._line, self._recalled = Line(), 0

    def _recall(self, back: int) -> None:
        if 0 <= back <= len(self._history):
            if not self._recalled:
                self._draft = self._line.text
            self._line, self._recalled = Line(), back
            self.type(self._history[-back] if back else self._draft)
