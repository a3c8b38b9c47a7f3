import textwrap

import pytest

from lunarcade import Game
from lunarcade.reload.reloader import Reloader


class Editing:
    """A running game whose files a test saves."""

    def __init__(self, game, capsys):
        self.game, self.director, self._capsys = game, game.director, capsys
        self.reloader = Reloader(game)

    @property
    def scene(self):
        return self.director.running_scene

    def write(self, name, content):
        path = self.game._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
        return path

    def save(self, name, content):
        assert self.reloader.reload([self.write(name, content)]), self.reloader.error

    def edited(self, name, *changes):
        text = (self.game._folder / name).read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    def edit(self, name, *changes):
        self.save(name, self.edited(name, *changes))

    def refused(self, name, *changes):
        assert not self.reloader.reload([self.write(name, self.edited(name, *changes))])
        return str(self.reloader.error)

    def tick(self, times=1):
        """Return what has been printed, with a space for each tab or line end."""
        for _ in range(times):
            self.director.tick(1 / 60)
        return " ".join(self._capsys.readouterr().out.split())


@pytest.fixture
def editing(write_game, capsys):
    """Start a game, and play the frame in which its first scene enters."""
    games = []

    def start(files, **options):
        folder = write_game(files)
        if "src/main.lua" in files:
            (folder / "game.toml").unlink()
        games.append(game := Game(folder, seed=1, **options))
        game.start()
        (started := Editing(game, capsys)).tick()
        return started

    yield start
    for game in games:
        game.close()


@pytest.fixture
def editing_lua(editing, vm):
    return lambda main, files=(): editing({"scenes/main.lua": main, **dict(files)}, lua=vm)
