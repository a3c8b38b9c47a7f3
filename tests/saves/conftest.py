from contextlib import contextmanager

import pytest

from lunarcade import Game


@pytest.fixture
def file(tmp_path):
    (tmp_path / "player" / "saves").mkdir(parents=True)
    return tmp_path / "player" / "saves" / "save-main.json"


@pytest.fixture
def run(write_game):
    """One run of a game, which is current meanwhile."""
    folder = write_game({"scenes/main.py": "import lunarcade\nclass Main(lunarcade.Scene): pass"})

    @contextmanager
    def run():
        with Game(folder) as game, game.director._as_current():
            game.start()
            yield game

    return run
