"""Run with `pytest`. The fixture `play` starts a game with this mod in it, and no window."""

from lunarcade import mods


def test_every_fifth_hit_is_worth_triple(play):
    play()
    points = [mods.emit("score", {"points": 10})["points"] for _ in range(6)]
    assert points == [10, 10, 10, 10, 30, 10]


def test_a_hit_in_rocks_lights_a_star(play):
    game = play("rocks", scene="play")
    game.script().smash(game.find_all(kind="Rock")[0])
    assert [star.opacity == 1 for star in game.find_all("hit")] == [True, False, False, False]
