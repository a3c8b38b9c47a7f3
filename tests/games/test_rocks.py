import math
import random

import pytest

from lunarcade import Game, Key, Label, ParticleSystem, load_image, mods
from lunarcade.assets.files import bundled
from lunarcade.core.lifecycle import parents_first

SHIP = ":resources:images/space_shooter/playerShip1_blue.png"


class Rocks:
    def __init__(self, game):
        self.game, self.director = game, game.director

    def play(self, seconds):
        for _ in range(round(seconds * 60)):
            self.director.tick(1 / 60)

    def tap(self, *keys):
        for key in keys:
            self.director.input.press_key(key)
            self.director.input.release_key(key)
            self.play(1)

    def stack(self):
        return [scene.name for scene in self.director.scene_stack]

    def texts(self):
        nodes = parents_first(self.director.running_scene)
        return [node.text for node in nodes if isinstance(node, Label)]


@pytest.fixture
def rocks(vm):
    with Game(bundled("games") / "rocks", lua=vm, seed=3) as game:
        game.start()
        game.director.tick(0)
        yield Rocks(game)
        game.director.end()
        game.director.tick(0)
        assert (game.script_engine.retained_count, game._mods.reports) == (0, [])


def test_from_the_title_to_game_over_and_back(rocks):
    rocks.tap(Key.ENTER)
    assert rocks.stack() == ["play"]
    chance = random.Random(1)
    for key in Key.UP, Key.SPACE:
        rocks.director.input.press_key(key)
    for _ in range(300):
        if rocks.stack() != ["play"]:
            break
        chance.choice([rocks.director.input.press_key, rocks.director.input.release_key])(Key.LEFT)
        rocks.play(0.5)
    rocks.play(3)
    assert rocks.stack() == ["game_over"]
    score = int(rocks.texts()[1])
    assert score > 0
    rocks.tap(Key.DOWN, Key.ENTER)
    assert rocks.stack() == ["title"]
    assert f"BEST {score}" in rocks.texts()


def test_shots_are_heard_rocks_burst_and_the_best_score_outlives_the_game(rocks, vm):
    def particles():
        nodes = parents_first(rocks.director.running_scene)
        return [node.particle_count for node in nodes if isinstance(node, ParticleSystem)]

    rocks.tap(Key.ENTER)
    assert particles() == [0]
    for key in Key.LEFT, Key.SPACE:
        rocks.director.input.press_key(key)
    for _ in range(50):
        if "best" not in rocks.game.saves:
            rocks.play(0.1)
    assert sum(particles()) > 20
    assert all(name in " ".join(rocks.game.audio.played) for name in ("laser2", "explosion2"))
    rocks.director.input.release_all()
    rocks.director.input.press_key(Key.UP)
    rocks.play(0.2)
    assert particles()[0] > 10

    best = rocks.game.saves["best"]
    rocks.director.end()
    rocks.director.tick(0)
    with Game(bundled("games") / "rocks", lua=vm) as again:
        again.start()
        again.director.tick(0)
        assert f"BEST {best}" in Rocks(again).texts()


def test_the_game_stands_still_under_the_pause_screen(rocks):
    rocks.tap(Key.ENTER, Key.P)
    assert rocks.stack() == ["play", "pause"]
    nodes = parents_first(rocks.director.scene_stack[0])
    before = [node.position for node in nodes]
    rocks.play(1)
    assert [node.position for node in nodes] == before
    rocks.tap(Key.ESCAPE)
    assert rocks.stack() == ["play"]
    assert [node.position for node in nodes] != before


def test_quitting_asks_first(rocks):
    rocks.tap(Key.ENTER, Key.P, Key.DOWN, Key.ENTER)
    assert rocks.stack() == ["play", "pause", "confirm"]
    rocks.tap(Key.ENTER)
    assert rocks.stack() == ["play", "pause"]
    rocks.tap(Key.ENTER, Key.DOWN, Key.ENTER)
    assert rocks.stack() == ["title"]


def test_two_presses_in_one_frame_open_one_screen(rocks):
    rocks.tap(Key.ENTER)
    for key in Key.P, Key.ESCAPE:
        rocks.director.input.press_key(key)
    rocks.play(1)
    assert rocks.stack() == ["play", "pause"]


def test_the_storm_mode_saves_its_best_time_and_goes_when_it_is_disabled(rocks, tmp_path):
    rocks.tap(Key.DOWN, Key.ENTER)
    assert rocks.stack() == ["title", "storm"]
    for _ in range(120):
        if "A NEW BEST" not in "".join(rocks.texts()):
            rocks.play(1)
    rocks.tap(Key.ESCAPE)
    assert "best" in (tmp_path / "player" / "mod-data" / "mod-storm.json").read_text()
    rocks.tap(Key.UP, Key.UP, Key.ENTER, Key.UP, Key.ENTER, Key.ESCAPE)
    assert rocks.texts()[-3:] == ["PLAY", "MODS", "QUIT"]


def test_hunters_chase_the_ship_and_neon_changes_the_art(rocks):
    with rocks.director._as_current():
        mods.registry("enemies")._own["early"] = mods.registry("enemies")["hunter"] | {
            "firstWave": 1
        }
        before = load_image(SHIP)
        mods.enable("neon")
        assert load_image(SHIP)._pixels != before._pixels
    rocks.tap(Key.ENTER)
    (hunter,) = (
        n
        for n in parents_first(rocks.director.running_scene)
        if "Ship3" in str(getattr(n, "image", ""))
    )
    distance = math.dist(hunter.position, (480, 270))
    rocks.play(1)
    assert math.dist(hunter.position, (480, 270)) < distance - 50
