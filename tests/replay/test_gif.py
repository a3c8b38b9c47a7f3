import PIL.Image
import PIL.ImageSequence
import pytest

from lunarcade.replay import gif
from support.lua import scene_file

pytestmark = pytest.mark.usefixtures("renderer")

SCENE = """
function S:ctor()
  self:addChild(cc.LayerColor:create(cc.c4b(0, 0, 200, 255)))
  local box = cc.Sprite:create("box.png")
  box:setPosition(10, 50)
  box:runAction(cc.MoveBy:create(0.5, cc.p(150, 0)))
  self:addChild(box)
end
"""


def pictures(path):
    with PIL.Image.open(path) as animation:
        return [
            (p.convert("RGB"), p.info["duration"]) for p in PIL.ImageSequence.Iterator(animation)
        ]


def test_a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_picture(tape, tmp_path):
    tape.write({"scenes/main.lua": scene_file(SCENE)})
    live, replayed, last = (tmp_path / name for name in ("live.gif", "again.gif", "last.png"))
    assert tape.record("--gif", live, "--screenshot", last, frames=60) == 0
    shown, delays = zip(*pictures(live), strict=True)
    assert sum(delays) == 1000 and set(delays[:-1]) == {30, 40} and 15 <= len(shown) <= 17
    assert shown[-1].tobytes() == PIL.Image.open(last).tobytes() != shown[0].tobytes()
    assert tape.replay("--gif", replayed) == 0 and replayed.read_bytes() == live.read_bytes()


def test_a_gif_stops_at_its_limits_and_the_game_goes_on(tape, tmp_path, monkeypatch):
    monkeypatch.setattr(gif, "MAX_SECONDS", 0.2)
    monkeypatch.setattr(gif, "MAX_SIDE", 100)
    tape.write({"scenes/main.lua": scene_file(SCENE + "function S:update() print('frame') end")})
    assert tape.run("--gif", tmp_path / "a.gif", "--frames", 30) == 0
    shown, delays = zip(*pictures(tmp_path / "a.gif"), strict=True)
    assert (sum(delays), shown[-1].size, tape.out.count("frame")) == (200, (100, 50), 29)
    assert "ends after 0.2 s" in tape.err
