"""lupa hangs or dies if it meets the memory limit while it converts a value."""

import subprocess

from support.command import COMMAND, environment
from support.lua import scene_file
from support.mods import mod

# Fills the heap to within a few bytes that differ by mod, then keeps crossing the boundary.
NEARLY_FULL = """
local kept, spare = { false, false, false, false }, ("s"):rep(%d)
local big = ("x"):rep(5 << 20)
kept[1], kept[2] = big, big .. "y"
mod.on("go", function(data)
  local more = {}
  for index = 1, math.maxinteger do
    more = { more, spare .. index, cc.Director:getInstance():getWinSize(), mod.game.echo(data) }
  end
end)
kept[3] = ("z"):rep(%d)
kept[4] = {}
for index = 1, 5 do kept[4][index] = ("w"):rep(500000) end
ballast = kept
"""


def test_mods_that_run_out_of_memory_in_mid_call_only_fail(write_game):
    files = {
        "mod_api.lua": "lunarcade.mods.expose('echo', function(data) return data end)",
        "scenes/main.lua": scene_file(
            "function S:onEnter() lunarcade.mods.emit('go', { ('d'):rep(3000) }) print('alive') end"
        ),
    }
    for number in range(40):
        files |= mod(f"m{number}", NEARLY_FULL % (37 * number, 2_500_000 + 1009 * number))
    result = subprocess.run(
        [*COMMAND, "run", write_game(files), "--headless", "--frames", "2"], capture_output=True,
        text=True, timeout=120, env=environment(),
    )  # fmt: skip
    assert (result.returncode, result.stdout) == (0, "alive\n")
    assert result.stderr.count("failed in the event 'go'") == 40
    assert "MiB of memory" in result.stderr
