"""The two screens in a window under Xvfb, with real keys and a real save."""

from lunarcade.debug.pane import BACK
from support.command import COMMAND
from support.desk import at_a_desk, needs_a_window
from support.lua import scene_file

pytestmark = needs_a_window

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
    with at_a_desk([*COMMAND, "run", folder]) as desk:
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
