"""The first screen. Enter, Space or a click starts the game."""

from pathlib import Path

import look

import lunarcade
from lunarcade import Label, Menu, MenuItemLabel, Scene, Sprite, saves, transitions
from lunarcade.actions import RotateBy, ScaleTo

NAME_FILE = Path(__file__).parents[1] / "assets" / "title.txt"


class Title(Scene):
    def __init__(self) -> None:
        super().__init__()
        middle = look.WIDTH / 2
        look.add_sky(self)

        star = self.add_child(Sprite(":resources:images/items/star.png", position=(middle, 420)))
        star.run_action(RotateBy(8, 360).forever())

        name = look.add_text(self, NAME_FILE.read_text("utf-8-sig").strip(), 72, middle, 320)
        name.scale = 880 / max(880, name.content_size.width)
        name.color = look.GOLD
        look.add_text(self, f"Best {saves.get('best', 0)}", 22, middle, 245)
        look.add_text(self, "Arrows: catch the stars     P: pause", 16, middle, 50)

        play = MenuItemLabel(Label("Play", 36, look.FONT), lambda item: self.start())
        play.run_action((ScaleTo(0.6, 1.1) + ScaleTo(0.6, 1)).forever())
        play.focus_color = None
        self.add_child(Menu(play, position=(middle, 160))).focus()

    def start(self) -> None:
        self.director.replace_scene(lunarcade.scene("play"), transitions.Fade(0.5))
