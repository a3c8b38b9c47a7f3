import subprocess
import sys

from support.command import environment

PROGRAM = """
import lunarcade

class Only(lunarcade.Scene):
    def __init__(self):
        super().__init__()
        print(*self.content_size, *lunarcade.Sprite("box.png").content_size)

    def on_cleanup(self):
        print("cleanup")

lunarcade.run(Only, size=(64, 48), headless=True, frames=3)
print("after")
"""


def test_a_plain_program_finds_the_assets_beside_it(write_game, tmp_path):
    program = write_game({"play.py": PROGRAM}) / "play.py"
    output = subprocess.check_output([sys.executable, program], cwd=tmp_path, env=environment())
    assert output.decode().split() == ["64.0", "48.0", "20.0", "10.0", "cleanup", "after"]
