import ast
import gc
import weakref
from contextlib import contextmanager

import pytest

import lunarcade
from lunarcade import GamepadAxis, GamepadButton, Key
from lunarcade.assets.files import bundled
from lunarcade.testing import play

FOLDER, TILE = bundled("games") / "platformer", 64


@contextmanager
def playing(pad=False, fps=30, **options):
    with play(FOLDER, fps=fps, **options) as game:
        player = Player(game, pad)
        yield player
    gc.collect()
    assert list(player.scenes) == []


class Player:
    """Looks at the game, and touches nothing but the keyboard or a pad. Places are in tiles."""

    def __init__(self, game, pad):
        self.game, self.pad, self.scenes = game, pad, weakref.WeakSet([game.scene])

    @property
    def scene(self):
        return self.game.scene

    @property
    def hero(self):
        return self.scene.hero

    def gone(self, kind):
        return sum(each.sprite.parent is None for each in self.scene.map.objects(kind=kind))

    def until(self, condition):
        self.game.wait_until(condition, timeout=20)
        self.scenes.add(self.scene)

    def hold(self, down, key=Key.SPACE):
        (self.game.hold if down else self.game.release)(GamepadButton.A if self.pad else key)

    def tap(self, key=Key.ENTER):
        self.game.press(GamepadButton.A if self.pad else key)
        self.until(lambda: not self.game.director.in_transition)

    def push(self, right):
        if self.pad:
            self.game.tilt(GamepadAxis.LEFT_X, float(right))
        else:
            self.hold(right, Key.RIGHT)

    def run(self, x):
        self.push(True)
        self.until(lambda: self.hero.x > x * TILE)

    def hop(self, start, end):
        """Jump at one place, let go of the direction near another, and land."""
        if self.hero.x < start * TILE:
            self.run(start)
        self.hold(True)
        self.run(end - 0.6)
        self.push(False)
        self.until(lambda: self.hero.body.ground)
        self.hold(False)

    def bounce(self, spring, end):
        self.run(spring - 0.6)
        self.push(False)
        self.until(lambda: self.hero.body.velocity_y > 1000)
        self.hop(0, end)

    def await_thing(self, kind, x, y):
        """Stand until something comes by a place."""
        self.push(False)
        sprites = [each.sprite for each in self.scene.map.objects(kind=kind)]
        self.until(lambda: any(abs(s.x - x * TILE) + abs(s.y - y * TILE) < 8 for s in sprites))

    def fetch_star(self):
        level = self.scene
        self.push(True)
        self.until(lambda: self.scene is not level)
        self.push(False)


def reach_the_pond(player):
    player.hop(12.5, 15)
    player.hop(17.8, 21)
    player.run(23)
    player.await_thing("slime", 26.5, 3.56)
    player.hop(23.8, 29.5)
    player.hop(31.7, 36)
    player.hop(38, 42)
    player.run(44.5)


def finish_the_meadow(player):
    player.await_thing("lift", 47.5, 2.75)
    player.hop(44.6, 48.2)
    player.await_thing("lift", 54.5, 2.75)
    player.hop(55, 57.3)
    player.hop(57.5, 60)
    player.run(61.3)
    player.bounce(65.5, 69)
    player.run(74)
    player.hop(74.6, 78.5)
    player.await_thing("bee", 81, 6.5)
    player.hop(79.5, 83.5)
    player.hop(84.8, 88.5)
    player.await_thing("slime", 90.5, 4.56)
    player.hop(88.6, 93.5)
    player.fetch_star()


def finish_the_peaks(player):
    player.hop(8.6, 13)
    player.hop(14.7, 19)
    player.await_thing("saw", 26.5, 5.55)
    player.hop(19.5, 23)
    player.hop(24.5, 28.4)
    player.await_thing("lift", 31.5, 4.75)
    player.hop(28.6, 31.5)
    player.await_thing("lift", 31.5, 9.75)
    player.hop(32, 36)
    player.await_thing("slime", 38.5, 10.56)
    player.hop(36.5, 41.5)
    player.hop(42.6, 46.5)
    player.await_thing("bee", 49, 8)
    player.hop(47.5, 51.5)
    player.hop(52, 54)
    player.hop(55.5, 59)
    player.run(66.3)
    player.await_thing("lift", 70.5, 5.75)
    player.hop(67, 71)
    player.await_thing("lift", 75.8, 5.75)
    player.hop(76, 80.2)
    player.await_thing("lift", 85.5, 5.75)
    player.hop(86, 89)
    player.bounce(91.5, 96)
    player.await_thing("saw", 98.5, 12.55)
    player.hop(96.5, 102)
    player.fetch_star()


def test_both_levels_are_played_to_the_end_with_a_restart_between(tmp_path):
    with playing(save_dir=tmp_path) as player:
        assert "Continue" not in player.game.texts()
        player.tap()
        reach_the_pond(player)
        finish_the_meadow(player)
        assert "Moonlit Peaks" in player.game.texts()
        saved = player.game.saves["progress"]
        assert (saved["level"], saved["falls"]) == ("peaks.tmj", 0)
        assert saved["coins"] > 15
        heard = " ".join(player.game.audio.played)
        assert all(name in heard for name in ("jump1", "coin1", "upgrade1", "secret4"))

    with playing(pad=True, save_dir=tmp_path) as player:
        player.tap()
        assert {"Moonlit Peaks", str(saved["coins"])} <= set(player.game.texts())
        finish_the_peaks(player)
        player.game.wait(1)
        assert player.game.stack == ["ending"]
        best = player.game.saves["best"]
        assert best > saved["coins"]
        assert f"Coins {best}      Falls 0" in "".join(player.game.texts())

    with playing(save_dir=tmp_path) as player:
        assert f"Best: {best} coins" in player.game.texts()
        assert "Continue" not in player.game.texts()


def test_a_flag_is_where_a_fall_and_a_restart_lead_and_coins_stay_taken(tmp_path):
    with playing(save_dir=tmp_path) as player:
        player.tap()
        reach_the_pond(player)
        coins = player.game.saves["progress"]["coins"]
        player.await_thing("lift", 54.5, 2.75)
        player.push(True)
        player.until(lambda: not player.hero.visible)
        player.push(False)
        player.game.wait(1.5)
        assert (player.hero.x, player.scene.progress.falls) == (pytest.approx(44 * TILE), 1)

    with playing(save_dir=tmp_path) as player:
        player.tap()
        assert player.hero.x == pytest.approx(44 * TILE)
        assert player.gone("coin") == coins > 0
        player.tap(Key.ESCAPE)
        player.tap(Key.DOWN)
        player.tap()
        assert player.game.stack == ["title"]
        player.game.click("New game")
        player.game.wait(1)
        assert (player.hero.x, player.scene.progress.coins) == (pytest.approx(3.5 * TILE), 0)


@pytest.fixture
def player():
    """Continues from a flag with a slime to its right and an edge to its left."""
    with playing(fps=60, saves={"progress": {"level": "peaks.tmj", "place": "summit"}}) as player:
        player.tap()
        yield player


def test_a_held_jump_is_higher_and_one_pressed_just_before_landing_counts(player):
    floor = player.hero.y

    def height():
        player.until(lambda: player.hero.body.velocity_y > 100)
        player.until(lambda: player.hero.body.velocity_y <= 0)
        return (player.hero.y - floor) / TILE

    player.hold(True)
    player.hold(False)
    assert 0.8 < height() < 1.4
    player.until(lambda: player.hero.y < floor + 30)
    player.hold(True)
    assert 3.1 < height() < 3.6


@pytest.mark.parametrize(("late", "jumps"), [(0.05, True), (0.15, False)])
def test_a_jump_works_for_a_moment_after_an_edge(player, late, jumps):
    player.hold(True, Key.LEFT)
    player.until(lambda: not player.hero.body.ground)
    player.game.wait(late)
    player.hold(True)
    player.game.wait(0.05)
    assert (player.hero.body.velocity_y > 0) == jumps


@pytest.mark.parametrize("from_above", [True, False])
def test_a_slime_hurts_unless_it_is_landed_on(player, from_above):
    if from_above:
        player.game.wait(0.1)
        player.hop(35.6, 38.8)
    else:
        player.push(True)
        player.until(lambda: not player.hero.visible)
    assert (player.gone("slime"), player.scene.progress.falls) == (from_above, not from_above)


def test_the_level_stands_still_under_the_pause_screen(player):
    player.run(36)
    player.game.hold(Key.P, Key.ESCAPE)
    player.game.wait(0.3)
    assert player.game.stack == ["level", "pause"]
    nodes = player.game.find_all(within=player.game.director.scene_stack[0])
    before = [node.position for node in nodes]
    player.game.wait(0.3)
    assert [node.position for node in nodes] == before
    player.game.press(GamepadButton.START)
    player.game.wait(0.3)
    assert player.game.stack == ["level"]
    assert [node.position for node in nodes] != before


def test_the_game_uses_only_the_public_api():
    for file in FOLDER.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Attribute):
                assert not node.attr.startswith("_") or node.attr.endswith("__"), file
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("lunarcade."):
                assert node.module.removeprefix("lunarcade.") in lunarcade.__all__, file
