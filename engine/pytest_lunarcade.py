"""The pytest plugin: two fixtures and two flags over `lunarcade.testing`.

pytest loads this in every run, for any project. So it is outside the package, and imports the
engine only when a test asks for a game.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from lunarcade.testing import Playtest

__tracebackhide__ = True


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("lunarcade").addoption
    add("--lunarcade-update", action="store_true", help="store the screenshots that do not match")
    add("--lunarcade-lua", choices=["luajit", "lua51"], help="the Lua VM on which games run")


def pytest_configure(config: pytest.Config) -> None:
    environment = pytest.MonkeyPatch()
    config.add_cleanup(environment.undo)
    if config.getoption("lunarcade_update"):
        environment.setenv("LUNARCADE_UPDATE_SCREENSHOTS", "1")
    if vm := config.getoption("lunarcade_lua"):
        environment.setenv("LUNARCADE_TEST_LUA", vm)


@pytest.fixture(name="play")
def _play(request: pytest.FixtureRequest) -> Iterator[Callable[..., "Playtest"]]:
    """`lunarcade.testing.play`, by default of the game or mod that the test's file is in."""
    from lunarcade import testing
    from lunarcade.testing.loading import enclosing

    own_game, own_mod = enclosing(request.path)

    def play(game: str | Path | None = own_game, **options: Any) -> "Playtest":
        mods = options.setdefault("mods", True)
        if own_mod and (mods is True or isinstance(mods, list | tuple)):
            options["mods"] = [*(() if mods is True else mods), own_mod]
        return games.enter_context(testing.play(game, **options))

    with ExitStack() as games:
        yield play


@pytest.fixture(name="game")
def _game(play: Callable[..., "Playtest"]) -> "Playtest":
    """The game or mod that the test's file is in, at its first frame."""
    return play()
