import pytest

from lunarcade import Game, mods
from support.mods import HOST


class Modded:
    def __init__(self, game, capsys):
        self.game, self.director, self._capsys = game, game.director, capsys
        self.reports = game._mods.reports

    def __getattr__(self, name):
        """Call one of `lunarcade.mods` as the game would."""

        def call(*args):
            with self.director._as_current():
                return getattr(mods, name)(*args)

        return call

    def tick(self, times=1):
        for _ in range(times):
            self.director.tick(1 / 60)
        return self.printed()

    def printed(self):
        return " ".join(self._capsys.readouterr().out.split())

    def states(self):
        return {mod.id: mod.state for mod in self.installed()}

    def stack(self):
        return [scene.name for scene in self.director.scene_stack]

    def hud(self):
        return self.director.scene_stack[0].child_by_name("hud")


@pytest.fixture
def play(write_game, capsys):
    """Start a game with these mods and other files, and run its first frame."""
    games = []

    def start(*parts, **options):
        files = {"scenes/main.lua": HOST, "mods/.keep": ""}
        for part in parts:
            files |= part
        games.append(game := Game(write_game(files), seed=1, **options))
        game.start()
        game.director.tick(0)
        return Modded(game, capsys)

    yield start
    for game in games:
        game.close()
