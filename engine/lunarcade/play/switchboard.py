"""Stand between the devices and a game's input, so that the engine's screens can take some."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lunarcade.core.geometry import Pair
from lunarcade.core.input import Input
from lunarcade.core.keys import Key
from lunarcade.core.listeners import MouseButton
from lunarcade.game.aid import Aid

if TYPE_CHECKING:
    from lunarcade.debug.screens import Screens


class Switchboard:
    """Has the methods of `Input`. Every release reaches the game, so that nothing sticks."""

    def __init__(
        self, game_input: Input, aids: list[Aid], on_f12: Callable[[], object] | None
    ) -> None:
        self._input, self._aids, self._on_f12 = game_input, aids, on_f12
        self.screens: Screens | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._input, name)

    def press_key(self, key: int) -> None:
        if key == Key.F12 and self._on_f12 is not None:
            self._on_f12()
        if not (self.screens and self.screens.press_key(key)):
            self._input.press_key(key)
            for aid in self._aids:
                aid.hear_key(key)

    def release_key(self, key: int) -> None:
        if self.screens:
            self.screens.release_key(key)
        self._input.release_key(key)

    def release_all(self) -> None:
        if self.screens:
            self.screens.release_key(None)
        self._input.release_all()

    def type_text(self, text: str) -> None:
        if not (self.screens and self.screens.type_text(text)):
            self._input.type_text(text)

    def press_button(self, position: Pair, button: MouseButton = MouseButton.LEFT) -> None:
        if not (self.screens and self.screens.click(position)):
            self._input.press_button(position, button)

    def move_mouse(self, position: Pair) -> None:
        if not (self.screens and self.screens.mending.error):
            self._input.move_mouse(position)

    def scroll(self, position: Pair, amount: Pair) -> None:
        if not (self.screens and self.screens.scroll(position, amount[1])):
            self._input.scroll(position, amount)
