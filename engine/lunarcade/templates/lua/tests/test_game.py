"""Run with `pytest`. The fixtures `game` and `play` start this game with no window."""


def test_enter_starts_the_game(game):
    assert game.stack == ["title"]
    game.press("enter")
    assert game.stack == ["play"]


def test_the_ship_is_steered_under_a_star_and_catches_it(play):
    game = play(scene="play")
    scene = game.script()
    scene.addStar(700, 300)
    game.hold("right")
    game.wait_until(lambda: scene.ship.x > 690)
    game.release("right")
    game.wait_until(lambda: scene.score > 0)
    assert scene.lives == 3
    assert game.saves["best"] == scene.score


def test_missing_the_stars_leads_back_to_the_title(play):
    game = play(scene="play", fps=15)
    game.hold("left")
    game.wait_until(lambda: game.stack == ["title"], timeout=60)
