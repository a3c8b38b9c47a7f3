"""Lies over the level, which stands still meanwhile."""

import controls

import ui
from lunarcade import LayerColor, Scene


class Pause(Scene):
    overlay = True

    def __init__(self) -> None:
        super().__init__()
        self.add_child(LayerColor((*ui.INK, 170)))
        self.add_child(ui.text("Paused", 72, 640, 470, ui.GOLD))
        self.add_child(ui.text("The game is saved at each flag", 18, 640, 190))
        ui.add_menu(self, 320, {"Resume": self.close, "Title": lambda: self.close("title")})
        controls.on_press(self, controls.PAUSE, self.close)
