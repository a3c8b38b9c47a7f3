"""The first screen, over a slow flight along the level that comes next."""

import math

from progress import Progress

import ui
from lunarcade import Camera, Scene, TileMap, Vec2, audio, easing, saves
from lunarcade.actions import MoveBy

WEST, EAST = Vec2(640, 400), Vec2(3360, 400)


class Title(Scene):
    def __init__(self) -> None:
        super().__init__()
        audio.play_music("tune.ogg", volume=0.3, fade=1, keep=True)
        scenery = TileMap(Progress.load().level)
        self.camera, self.seconds = self.add_child(Camera(bounds=scenery.bounding_box)), 0.0
        self.camera.add_child(scenery)
        name = self.add_child(ui.text("Star Hop", 120, 640, 840, ui.GOLD))
        name.run_action(MoveBy(1, (0, -280)).eased(easing.BOUNCE_OUT))
        if best := saves.get("best"):
            self.add_child(ui.text(f"Best: {best} coins", 24, 640, 465))
        self.add_child(ui.text("Heroine, sound effects and font by Kenney", 16, 640, 28))

        entries = {"New game": self.new_game, "Quit": lambda: self.director.end()}
        if saves.get("progress"):
            entries = {"Continue": lambda: ui.go_to(self, "level"), **entries}
        ui.add_menu(self, 325, entries)

    def new_game(self) -> None:
        saves.delete("progress")
        ui.go_to(self, "level")

    def on_update(self, dt: float) -> None:
        self.seconds += dt
        self.camera.center = WEST.lerp(EAST, (1 - math.cos(self.seconds / 12)) / 2)
