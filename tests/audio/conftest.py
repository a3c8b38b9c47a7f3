import pytest

from lunarcade import Game
from support.sounds import Speaker, level

EMPTY = "import lunarcade\nclass Main(lunarcade.Scene): pass"


@pytest.fixture
def game(write_game):
    """A running game that is current, with sounds of one level and of 0.5, 1 and 2 seconds."""
    sounds = {"assets/half.wav": level(0.5), "assets/one.wav": level(1), "assets/two.wav": level(2)}
    with Game(write_game({"scenes/main.py": EMPTY, **sounds})) as game:
        game.start()
        game.director.tick(0)
        with game.director._as_current():
            yield game


@pytest.fixture
def tick(game):
    def tick(seconds=0.0, times=1):
        for _ in range(times):
            game.director.tick(seconds)

    return tick


@pytest.fixture
def add(game):
    """Write an asset, and return its name."""

    def add(name, content):
        (game._folder / "assets" / name).write_bytes(content)
        return name

    return add


@pytest.fixture
def speaker(game):
    return Speaker(game)
