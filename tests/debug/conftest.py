import pytest

from lunarcade import Game
from lunarcade.game.aid import Aid
from lunarcade.play.player import Options, Player
from lunarcade.reload.reloader import Reloader


class ByHand(Reloader):
    def watch(self):
        """The test says when a file has been saved."""


class Seat(Aid):
    """Plays a generator beside the real loop. Each `yield` is a turn, and its end is the game's."""

    def __init__(self, game, script, watch, debug, capsys):
        self.game, self.director, self._capsys = game, game.director, capsys
        self.reloader = ByHand(game)
        aids = [self, self.reloader] if watch else [self]
        self.player = Player(game, Options(headless=True, frames=2000, aids=aids, debug=debug))
        self.devices, self._steps = self.player._devices, script(self)
        self.failure, self.finished = None, False

    def holds_game(self):
        try:
            next(self._steps)
        except BaseException as stop:
            self.finished = isinstance(stop, StopIteration)
            self.failure = None if self.finished else stop
            self.director.end()
            return True
        return False

    def press(self, *keys):
        for key in keys:
            self.devices.press_key(key)
            self.devices.release_key(key)

    def slate(self):
        return self.player._screens().compose()

    def shown(self):
        """Return the text on the screen, a row per line."""
        rows = {}
        for start, text, _ in sorted(self.slate().texts, key=lambda t: (t[0].imag, t[0].real)):
            rows[start.imag] = rows.get(start.imag, "") + text
        return "\n".join(filter(None, rows.values())).replace("\0", "")

    def click(self, label):
        slate = self.slate()
        start = next(start for start, text, _ in slate.texts if label in text)
        point = self.director.viewport.to_design((start.real + 2, slate.height - start.imag - 2))
        self.devices.press_button(point)
        self.devices.release_button(point)

    def printed(self):
        return self._capsys.readouterr().out.split()

    def replace(self, file, old, new):
        path = self.game._folder / file
        path.write_text(path.read_text().replace(old, new))
        self.reloader.reload([path])


@pytest.fixture
def sit(write_game, capsys, monkeypatch):
    """Play a game with `script(seat)`, and return the seat with the exit status in it."""
    monkeypatch.setattr("lunarcade.play.player.HELD_STEP", 0)

    def play(files, script, *, watch=False, debug=True, window=(960, 540), lua=None, ends=False):
        folder = write_game(files)
        if "src/main.lua" in files:
            (folder / "game.toml").unlink()
        game = Game(folder, lua=lua, seed=1, window=window)
        seat = Seat(game, script, watch, debug, capsys)
        seat.status = seat.player.play()
        if seat.failure:
            raise seat.failure
        assert seat.finished != ends
        return seat

    return play
