import subprocess
import sys
from pathlib import Path

from support.command import environment

HEARD = """
    in 0 | + 0 a 1.0 | axis 0 lefty 1.0 | + 0 dpup 1.0 | - 0 dpup 0.0 | + 0 righttrigger 1.0
    | axis 0 righttrigger 1.0 | in 1 | + 1 lefttrigger 1.0 | axis 1 lefttrigger 1.0 | rumble 1 0.5
    | - 0 a 0.0 | - 0 righttrigger 0.0 | axis 0 lefty 0.0 | axis 0 righttrigger 0.0 | out 0 | in 0
    | False False
"""


def test_pyglets_controllers_come_and_go():
    rig = [sys.executable, Path(__file__).with_name("pad_rig.py")]
    result = subprocess.run(rig, env=environment(), capture_output=True, text=True, timeout=60)
    assert result.stderr == "cannot use the gamepad 'Pad': Device is already open.\n"
    assert result.stdout.splitlines() == [line.strip() for line in HEARD.split("|")]
