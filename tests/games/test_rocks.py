import math
import re
from functools import partial

import pytest

from lunarcade import Key, ParticleSystem, load_image, mods

SHIP = ":resources:images/space_shooter/playerShip1_blue.png"


@pytest.fixture
def start(play, vm):
    return partial(play, "rocks", lua=vm, seed=3, fps=30)


def test_from_the_title_to_game_over_and_back(start):
    rocks = start()
    rocks.press(Key.ENTER)
    assert rocks.stack == ["play"]
    level = rocks.script()
    for lives in 2, 1, 0:
        ship = rocks.wait_until(lambda: level.ship)
        rocks.script(ship).shieldTime = 0
        ship.position = rocks.find_all(kind="Rock")[0].position
        rocks.wait_until(lambda: level.ship is None)
        assert level.lives == lives
    score = level.score
    assert score > 0
    rocks.wait_until(lambda: rocks.stack == ["game_over"])
    rocks.wait_until(lambda: rocks.texts()[1] == str(score))
    rocks.press(Key.DOWN, Key.ENTER)
    assert rocks.stack == ["title"]
    assert f"BEST {score}" in rocks.texts()


def test_smashing_every_rock_brings_a_larger_wave(start):
    rocks = start(scene="play")
    while left := rocks.find_all(kind="Rock"):
        rocks.script().smash(left[0])
    rocks.wait_until(lambda: "WAVE 2" in rocks.texts())
    assert (len(rocks.find_all(kind="Rock")), len(rocks.find_all(kind="Enemy"))) == (5, 1)
    rocks.wait_until(lambda: "HUNTER NEAR" in rocks.texts())


def test_shots_are_heard_rocks_burst_and_the_best_score_outlives_the_game(start, tmp_path):
    def particles():
        return [node.particle_count for node in rocks.find_all(kind=ParticleSystem)]

    with start(scene="play", save_dir=tmp_path) as rocks:
        assert particles() == [0]
        rocks.hold(Key.LEFT, Key.SPACE)
        rocks.wait_until(lambda: "best" in rocks.saves)
        rocks.release()
        rocks.wait(0.1)
        assert sum(particles()) > 20
        assert all(name in " ".join(rocks.audio.played) for name in ("laser2", "explosion2"))
        rocks.press(Key.UP, seconds=0.2)
        assert particles()[0] > 10
        best = rocks.saves["best"]
    assert f"BEST {best}" in start(save_dir=tmp_path).texts()


def test_the_game_stands_still_under_the_pause_screen(start):
    rocks = start(scene="play")
    nodes = rocks.find_all()
    rocks.press(Key.P)
    assert rocks.stack == ["play", "pause"]
    rocks.wait(0.2)
    before = [node.position for node in nodes]
    rocks.wait(0.5)
    assert [node.position for node in nodes] == before
    rocks.press(Key.ESCAPE)
    rocks.wait(0.5)
    assert rocks.stack == ["play"]
    assert [node.position for node in nodes] != before


def test_quitting_asks_first(start):
    rocks = start(scene="play")
    rocks.press(Key.P, Key.DOWN, Key.ENTER)
    assert rocks.stack == ["play", "pause", "confirm"]
    rocks.press(Key.ENTER)
    assert rocks.stack == ["play", "pause"]
    rocks.press(Key.ENTER, Key.DOWN, Key.ENTER)
    rocks.wait_until(lambda: rocks.stack == ["title"])


def test_two_presses_in_one_frame_open_one_screen(start):
    rocks = start(scene="play")
    rocks.hold(Key.P, Key.ESCAPE)
    rocks.wait(0.5)
    assert rocks.stack == ["play", "pause"]


def test_the_storm_mode_saves_its_best_time_and_goes_when_it_is_disabled(start, tmp_path):
    rocks = start(save_dir=tmp_path)
    rocks.press(Key.DOWN, Key.ENTER)
    assert rocks.stack == ["title", "storm"]
    storm = rocks.script()
    storm.ship.position = rocks.wait_until(lambda: storm.rocks.children)[0].position
    rocks.wait_until(lambda: rocks.find_all(text=re.compile("A NEW BEST")))
    rocks.press(Key.ESCAPE, Key.UP, Key.UP, Key.ENTER, Key.UP, Key.ENTER, Key.ESCAPE)
    assert rocks.texts()[-3:] == ["PLAY", "MODS", "QUIT"]
    rocks.close()
    assert "best" in (tmp_path / "mod-data" / "mod-storm.json").read_text()


def test_hunters_chase_the_ship_and_neon_changes_the_art(start):
    rocks = start(scene="play")
    before = load_image(SHIP)
    mods.enable("neon")
    assert load_image(SHIP)._pixels != before._pixels
    rocks.script().nextWave()
    hunter = rocks.find(kind="Enemy")
    distance = math.dist(hunter.position, (480, 270))
    rocks.wait(1.5)
    assert math.dist(hunter.position, (480, 270)) < distance - 50
