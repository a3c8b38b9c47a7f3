import os
import textwrap

import PIL.Image
import pytest
from hypothesis import HealthCheck, settings

from lunarcade import Director, Game
from lunarcade.backend.startup import hidden_renderer
from lunarcade.core.errors import DisplayError
from lunarcade.lua.vm import available_vms
from lunarcade.saves import player_folder
from support.log import Log
from support.lua import LuaScene
from support.stage import Stage

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_real_saves(tmp_path, monkeypatch):
    def one_for_all(game):
        folder = player_folder.PlayerFolder(game)
        folder.path = tmp_path / "player"
        return folder

    for module in "game.game", "cli.commands.mods":
        monkeypatch.setattr(f"lunarcade.{module}.PlayerFolder", one_for_all)
    monkeypatch.setattr(player_folder, "games_folder", lambda: tmp_path / "data")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))  # for other processes


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def director(log):
    return Director(script_engine=log)


@pytest.fixture
def scene(director, log):
    """A running scene."""
    return log.stack(director, "S")[0]


@pytest.fixture(params=available_vms())
def vm(request):
    return request.param


@pytest.fixture
def write_game(tmp_path):
    """Write files, by name, into a game of 200x100 whose entry is "main" and that has box.png."""

    def write(files):
        folder = tmp_path / "game"
        files = {"game.toml": 'entry = "main"\nsize = [200, 100]\n', **files}
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = textwrap.dedent(content).encode() if isinstance(content, str) else content
            (folder / name).write_bytes(data)
        (folder / "assets").mkdir(exist_ok=True)
        PIL.Image.new("RGBA", (20, 10), "white").save(folder / "assets" / "box.png")
        return folder

    return write


@pytest.fixture
def start_game(write_game, vm):
    """Start a game on each VM, and run its first frame."""
    games = []

    def start(files):
        games.append(game := Game(write_game(files), lua=vm, seed=1))
        game.start()
        game.director.tick(0)
        return game

    yield start
    for game in games:
        game.close()


@pytest.fixture
def lua(start_game, capsys):
    """A running Lua scene in which a test can run code."""
    return LuaScene(start_game, capsys)


@pytest.fixture(scope="session")
def renderer():
    try:
        return hidden_renderer()
    except DisplayError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture
def stage(renderer):
    return Stage(renderer)
