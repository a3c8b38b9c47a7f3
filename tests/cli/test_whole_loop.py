"""From an empty folder to a replay, through the real command and in a real window."""

import json
import signal
import subprocess
from contextlib import contextmanager

import PIL.Image

from support.command import COMMAND, environment, lunarcade
from support.desk import Desk
from support.xvfb import xvfb

LINE = "self.ship:setRotation(push * 10)"


@contextmanager
def playing(folder, display, *flags):
    """Start the game, press Enter and wait for the play scene. End it as Ctrl-C does."""
    with subprocess.Popen(
        [*COMMAND, "run", ".", "--window", "320x180", *flags], cwd=folder, text=True,
        env=environment(**display), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    ) as process:  # fmt: skip
        try:
            desk = Desk(display, process)
            window = desk.xdotool("search --sync --onlyvisible --name ^loop$")
            desk.xdotool(f"windowmove {window} 0 0 windowfocus --sync {window}")
            hears(desk, "title is up")
            desk.xdotool("key Return")
            hears(desk, "play is up")
            yield desk
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()


def hears(desk, text):
    while text not in " ".join(desk.lines.get(timeout=30).split()):
        pass


def announce(file):
    """Have a scene say when it takes input, and never run out of lives on a slow machine."""
    name, text = file.stem, file.read_text().replace("= 0, 3", "= 0, 1000")
    hook = f'function {name.title()}:onEnterTransitionFinish() print("{name} is up") end\n'
    file.write_text(text.replace("\nreturn ", f"\n{hook}return "))


def test_new_run_edit_break_mend_record_and_replay(tmp_path):
    assert lunarcade("new", "loop", cwd=tmp_path).returncode == 0
    folder = tmp_path / "loop"
    announce(folder / "scenes" / "title.lua")
    announce(scene := folder / "scenes" / "play.lua")
    source = scene.read_text()
    line_number = source[: source.index(LINE)].count("\n") + 1

    def save(addition):
        """Add to a line of the scene's update, and save by renaming."""
        (draft := tmp_path / "draft").write_text(source.replace(LINE, f"{LINE} {addition}"))
        draft.replace(scene)

    def outputs(name):
        return "--screenshot", f"../{name}.png", "--report", f"../{name}.json"

    def report(name):
        return json.loads((tmp_path / f"{name}.json").read_text())

    with xvfb("320x180") as display:
        with playing(folder, display, "--watch", "--report", "../watched.json") as desk:
            save('if not self.mark then self.mark = "kept" print("edited") end')
            hears(desk, "edited")
            save(")")
            hears(desk, f"scenes/play.lua:{line_number}:")
            save('error("no fuel")')
            hears(desk, "no fuel")
            save('if self.mark then print("mended", self.mark) self.mark = nil end')
            hears(desk, "mended kept")
        watched = report("watched")
        assert (watched["scenes_entered"], watched["retained"]) == ({"title": 1, "play": 1}, 0)
        assert "no fuel" in watched["errors"][-1]

        save('if self.ship:getPositionX() == 50 then print("at the edge") end')
        with playing(folder, display, "--record", "../run.rec", *outputs("played")) as desk:
            desk.xdotool("keydown Left")
            hears(desk, "at the edge")

    replay = lunarcade(
        "run", ".", "--headless", "--replay", "../run.rec", *outputs("again"), cwd=folder
    )
    assert (replay.returncode, "at the edge" in replay.stdout) == (0, True), replay.stderr
    assert report("again")["frames"] == report("played")["frames"]
    played, again = (
        PIL.Image.open(tmp_path / f"{name}.png").tobytes() for name in ("played", "again")
    )
    assert again == played
