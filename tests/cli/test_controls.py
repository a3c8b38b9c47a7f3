from support.command import lunarcade
from support.lua import scene_file

FORM = """
function S:ctor()
  local field = lunarcade.textField("Name", function(field) print(field:getString()) end)
  field:setPosition(100, 50)
  self:addChild(field)
end
"""


def test_a_field_is_filled_in_from_the_command_line(write_game):
    folder = write_game({"scenes/main.lua": scene_file(FORM)})
    flags = "--press", "2:pad_dpad_down", "--type", "8:Zoë: 1", "--press", "9:PAD_A"
    result = lunarcade("run", folder, "--headless", "--frames", 12, *flags)
    assert (result.returncode, result.stdout, result.stderr) == (0, "Zoë: 1\n", "")
