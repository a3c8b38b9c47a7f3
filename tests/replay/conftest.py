import gzip
import json

import pytest

from lunarcade.cli import main


class Tape:
    """Runs the command in this process, headless, on one game and one recording."""

    def __init__(self, write_game, tmp_path, capsys):
        self.write, self._capsys = write_game, capsys
        self.folder, self.path = tmp_path / "game", tmp_path / "run.rec"
        self.saves = tmp_path / "saves"

    def run(self, *flags):
        arguments = ["run", self.folder, "--headless", "--save-dir", self.saves, *flags]
        self.status = main(list(map(str, arguments)))
        self.out, self.err = self._capsys.readouterr()
        return self.status

    def record(self, *flags, frames=10):
        return self.run("--record", self.path, "--frames", frames, *flags)

    def replay(self, *flags):
        return self.run("--replay", self.path, *flags)

    def repeats(self, *flags, frames=10):
        """Record and replay, and return the words that both printed."""
        assert self.record(*flags, frames=frames) == 0, self.err
        printed = self.out
        assert (self.replay(), self.out) == (0, printed), self.err
        return " ".join(printed.split())

    @property
    def lines(self):
        return [json.loads(line) for line in gzip.decompress(self.path.read_bytes()).splitlines()]

    @lines.setter
    def lines(self, lines):
        self.path.write_bytes(gzip.compress("".join(json.dumps(x) + "\n" for x in lines).encode()))


@pytest.fixture
def tape(write_game, tmp_path, capsys):
    return Tape(write_game, tmp_path, capsys)
