import random

import pytest

from lunarcade import Game, Key, Label
from lunarcade.assets.files import bundled
from lunarcade.core.lifecycle import parents_first


class Rocks:
    def __init__(self, game):
        self.director = game.director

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
        assert game.script_engine.retained_count == 0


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
