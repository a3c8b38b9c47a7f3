"""Games made of views, from the command line and as programs."""

import json
import subprocess
import sys

import PIL.Image
import pytest

from lunarcade import LunarcadeError
from support.command import environment, lunarcade
from support.lua import scene_file

MENU = """
import arcade
import arcade.gui

class Menu(arcade.gui.UIView):
    def setup(self):
        self.background_color = 0, 0, 255
        button = arcade.gui.UIFlatButton(width=40, height=20)
        button.on_click = lambda event: print("clicked in", *self.size)
        self.ui.add(arcade.gui.UIAnchorLayout(children=[button]))
"""


def test_a_scene_file_can_be_a_view_with_no_display(write_game, tmp_path):
    folder, shot, report = write_game({"scenes/main.py": MENU}), tmp_path / "a.png", tmp_path / "r"
    flags = "--headless", "--frames", 12, "--click", "2:100,50", "--screenshot", shot
    result = lunarcade("run", folder, *flags, "--report", report)
    assert (result.returncode, result.stdout, result.stderr) == (0, "clicked in 200 100\n", "")
    assert PIL.Image.open(shot).getpixel((5, 5)) == (0, 0, 255)
    assert json.loads(report.read_text())["scenes_entered"] == {"Menu": 1}


def test_a_program_that_has_imported_arcade_runs_a_view_headless(write_game):
    code = MENU + "    def on_update(self, dt):\n        print(*self.size)\n        arcade.exit()\n"
    program = write_game({"play.py": code + "import lunarcade\nlunarcade.run(Menu, headless=True)"})
    result = subprocess.run(
        [sys.executable, program / "play.py"], env=environment(), capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (0, "1280 720\n")


def test_opengl_is_opened_only_for_what_needs_it(write_game):
    code = """
    import lunarcade
    class Main(lunarcade.Scene):
        def on_update(self, dt):
            import arcade
            print(arcade.key.A)
            self.director.push_scene(arcade.View())
    """
    folder = write_game({"scenes/main.py": code})
    result = lunarcade("run", folder, "--headless", MESA_GL_VERSION_OVERRIDE="2.1")
    assert (result.returncode, result.stdout) == (2, "97\n")
    assert "scenes/main.py:7: OpenGL 3.3 is not available" in result.stderr


def test_lua_pushes_a_view_by_name_with_arguments(start_game, renderer, capsys):
    main = """
    function S:ctor() cc.Director:getInstance():pushScene(lunarcade.scene("ask", { n = 20 })) end
    """
    views = """
    import arcade
    from lunarcade.interop import scene_of
    class Ask(arcade.View):
        def __init__(self, n):
            super().__init__()
            self.n = n
        def on_update(self, dt):
            print(self.n + 1, self.width)
            scene_of(self).close()
    """
    files = {"scenes/main.lua": scene_file(main), "views.py": views}
    game = start_game({**files, "scenes/ask.py": "from arcade import View\nfrom views import Ask"})
    game.director.tick(0)
    assert capsys.readouterr().out == "21 200\n" and game.director.running_scene.name == "main"
    game.close()
    assert not list(game.script_engine.held())


def test_a_file_with_several_views_says_what_to_do(start_game):
    code = "import arcade\nclass A(arcade.View): pass\nclass B(arcade.View): pass"
    with pytest.raises(LunarcadeError, match=r"it has A, B\. Move them to a module"):
        start_game({"scenes/main.py": code})
