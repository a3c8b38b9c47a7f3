from functools import partial

import pytest

from lunarcade import GamepadAxis, Key

WEAPONS = "BOLTS", "SAWS", "BOMBS", "LIGHTNING", "TORCH", "STARS"


@pytest.fixture
def start(play, vm):
    return partial(play, "horde", lua=vm, seed=1, fps=20)


def test_gems_bring_a_level_whose_card_arms_the_hero(start):
    horde = start()
    horde.press(Key.ENTER)
    assert horde.stack == ["play"]
    level = horde.script()
    horde.lua("self.hero.reach = 400")
    horde.wait_until(lambda: horde.stack == ["play", "level_up"], timeout=20)
    horde.press(Key.SPACE)  # meant as a dash
    horde.wait(0.5)
    assert horde.stack == ["play", "level_up"]
    horde.press(Key.ENTER)
    horde.wait_until(lambda: horde.stack == ["play"])
    hero = horde.script(level.hero)
    assert hero.level == sum(hero.ranks.values()) == 2


def test_a_gamepad_moves_dashes_and_pauses(start):
    horde = start(scene="play")
    hero = horde.script().hero
    horde.tilt(GamepadAxis.LEFT_Y, 1)
    horde.wait(0.2)
    walked = hero.y
    horde.press("pad_a")
    horde.wait(0.2)
    assert hero.x == 0 and hero.y > 4 * walked > 0
    horde.tilt(GamepadAxis.LEFT_Y, 0)
    horde.press("pad_start")
    assert horde.stack == ["play", "pause"]
    horde.press("pad_dpad_down", "pad_dpad_down", "pad_a")
    horde.wait_until(lambda: horde.stack == ["title"])


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_weapon_kills_at_its_last_level(play, weapon):
    horde = play("horde", scene="play", fps=20)
    horde.lua(
        """self.hero.weapons.BOLTS:removeFromParent()
        self.hero.weapons, self.hero.ranks, self.hero.taken = {}, {}, {}
        for _ = 1, 5 do self:grant(...) end
        self.world:spawn(require("enemies.kinds").Slime, cc.p(130, 0), 1)""",
        weapon,
    )
    horde.wait_until(lambda: "1 SLAIN" in horde.texts(), timeout=3)


def test_a_win_is_kept_as_the_best_and_a_later_loss_is_not(start):
    horde = start(scene="play")
    horde.lua("self.waves.time, self.hero.health = 239.9, 1000")
    horde.wait_until(lambda: horde.find_all(kind="Shot"))
    horde.lua("self.world.boss:hit(1e6, self.hero, 0)")
    horde.wait_until(lambda: {"DAWN BREAKS", "A NEW BEST"} <= set(horde.texts()))
    best = horde.saves["best"]
    assert best["won"]
    horde.press(Key.ENTER)
    horde.wait_until(lambda: "0:00" in horde.texts())
    horde.lua("""self.hero.health = 1
        self.world:spawn(require("enemies.kinds").Brute, cc.p(10, 0), 1)""")
    horde.wait_until(lambda: "OVERRUN" in horde.texts())
    assert horde.saves["best"] == best


def test_the_peak_has_a_thousand_enemies_sorted_by_y(start):
    horde = start(scene="peak")
    horde.step(4)
    drawn = sorted(horde.lua("return self.world.crowd").children, key=lambda node: node.z_order)
    heights = [int(node.y // 1) for node in drawn]
    assert len(drawn) > 1000
    assert heights == sorted(heights, reverse=True)
