"""The two screens in a window under Xvfb, with real keys and a real save."""

import os
import shutil
import subprocess

import pytest

from lunarcade.debug.pane import BACK
from support.command import COMMAND, environment
from support.desk import Desk
from support.lua import scene_file
from support.xvfb import xvfb

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not all(map(shutil.which, ["Xvfb", "xdotool"])),
    reason="needs Xvfb and xdotool",
)

SCENE = """
function S:onEnter()
  self:addChild(cc.LayerColor:create(cc.c4b(0, 0, 255, 255)))
  print("entered")
end
function S:update()
  if lunarcade.isKeyDown(cc.KeyCode.KEY_A) then self:slip() end
end
"""


def test_a_game_is_broken_mended_and_inspected_without_the_watch_flag(write_game):
    folder = write_game({"scenes/main.lua": scene_file(SCENE)})
    letters = "qwertyuiopasdfghjklzxcvbnm" * 3
    with (
        xvfb("640x480") as display,
        subprocess.Popen(
            [*COMMAND, "run", folder], env=environment(**display), stdout=subprocess.PIPE, text=True
        ) as process,
    ):
        try:
            desk = Desk(display, process)
            desk.expect("entered")
            window = desk.xdotool("search --name ^game$")
            desk.xdotool(f"windowmove {window} 0 0 windowfocus --sync {window} keydown a")
            assert desk.sees((1, 1), BACK[:3])
            desk.xdotool("keyup a")
            (folder / "scenes/main.lua").write_text(scene_file(SCENE.replace("slip", "pause")))
            assert desk.sees((1, 1), (0, 0, 255))

            desk.xdotool(f"key F12 F4 type --delay 2 print('{letters}')")
            desk.xdotool("key Return F12")
            desk.expect(letters)
            desk.xdotool("key F12 F4 type cc.Director:getInstance():stopAnimation()")
            desk.xdotool("key Return type os.exit()")
            desk.xdotool("key Return")
            assert process.wait(30) == 0
        finally:
            process.kill()
