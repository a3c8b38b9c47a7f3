"""Views in the engine's window, and scenes in the game's own, under Xvfb."""

import sys

import pytest

from support.command import COMMAND
from support.desk import at_a_desk, needs_a_window

pytestmark = needs_a_window

VIEW = """
import arcade
import arcade.gui

class Form(arcade.View):
    def __init__(self):
        super().__init__(background_color=(0, 0, 255))
        self.camera = arcade.Camera2D()
        self.ui = arcade.gui.UIManager()
        self.ui.enable()
        self.field = self.ui.add(arcade.gui.UIInputText(x=100, y=0, width=100, height=30))

    def on_show_view(self):
        print("shown", *self.size)

    def on_draw(self):
        self.clear()
        self.camera.use()
        arcade.draw_lbwh_rectangle_filled(0, 0, 100, 50, (255, 0, 0))
        self.ui.draw()

    def on_mouse_press(self, x, y, button, modifiers):
        print("press", x, y)

    def on_key_press(self, symbol, modifiers):
        if symbol == arcade.key.ESCAPE:
            arcade.load_sound(":resources:sounds/coin1.wav").play(volume=0)
            print("typed", self.field.text)
            arcade.close_window()

    def on_hide_view(self):
        print("hidden")
"""
OWN_WINDOW = """
import lunarcade
from lunarcade.interop import Embedding

class Own(arcade.Window):
    def __init__(self):
        super().__init__(200, 100, "game", resizable=True, antialiasing=False)
        self.scenes = Embedding(self, size=(200, 100))
        self.scenes.director.run_with_scene(Form())
        with self.scenes.inside():
            lunarcade.audio.play(":resources:sounds/coin1.wav", volume=0)

    def on_update(self, dt):
        self.scenes.update(dt)

    def on_draw(self):
        self.default_camera.use()
        self.clear((0, 255, 0))
        self.scenes.draw(clear=False)
        arcade.draw_lbwh_rectangle_filled(0, self.height - 5, 5, 5, (255, 255, 0, 255))

Own().run()
"""
AS_A_VIEW = """
from lunarcade.interop import DirectorView

window = arcade.Window(200, 100, "game", resizable=True, antialiasing=False)
view = DirectorView(size=(200, 100))
view.director.run_with_scene(Form())
window.run(view)
"""


@pytest.mark.parametrize("program", [None, OWN_WINDOW, AS_A_VIEW], ids=["engine", "own", "view"])
def test_a_view_is_played_in_a_letterboxed_window(write_game, program):
    folder = write_game({"scenes/main.py": VIEW, "play.py": VIEW + (program or "")})
    command = [sys.executable, folder / "play.py"] if program else [*COMMAND, "run", folder]
    with at_a_desk(command) as desk:
        desk.expect("shown 200 100")
        window = desk.xdotool("search --name ^game$")
        desk.xdotool(f"windowmove {window} 0 0 windowsize {window} 400 400 windowfocus {window}")
        assert desk.sees((198, 298), (255, 0, 0)) and desk.sees((202, 198), (0, 0, 255))
        assert desk.sees((50, 50), (0, 255, 0) if program is OWN_WINDOW else (0, 0, 0))
        assert program is not OWN_WINDOW or desk.sees((2, 2), (255, 255, 0))
        desk.xdotool("mousemove 300 280 click 1")
        desk.expect("press 150 9")
        desk.xdotool("key H i x BackSpace Escape")
        desk.expect("typed Hi", "hidden")
