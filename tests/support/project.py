"""Write a small cocos2d-x project, and play it."""

import io
import json
import textwrap

import PIL.Image

from lunarcade import Game
from lunarcade.cli import main

FIRST_SCENE = (
    "director, files = cc.Director:getInstance(), cc.FileUtils:getInstance() "
    "scene = cc.Scene:create() director:runWithScene(scene) "
)


def png(width, height, color="white"):
    PIL.Image.new("RGBA", (width, height), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def config(**values):
    return json.dumps({"init_cfg": values})


class Project:
    def __init__(self, tmp_path, vm, capsys):
        self.folder, self.saves = tmp_path / "a project", tmp_path / "saves"
        self.game, self._vm, self._capsys = None, vm, capsys

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = textwrap.dedent(content).encode() if isinstance(content, str) else content
            (self.folder / name).write_bytes(data)
        return self.folder

    def start(self, files, **options):
        """Play the first frame, and return what was printed."""
        self.close()
        self.game = Game(self.write(files), lua=self._vm, seed=1, save_dir=self.saves, **options)
        self.game.start()
        return self.tick()

    def __call__(self, code, files=(), errors=0):
        """Start with code that sees `scene`, `director` and `files`. Its first line is line 1."""
        source = FIRST_SCENE + textwrap.dedent(code).lstrip()
        printed = self.start({"src/main.lua": source, **dict(files)})
        assert len(self.game.errors) == errors, self.game.errors
        return printed

    def run(self, code, *flags):
        """Play such code for a second through the command, and return what was printed."""
        folder = self.write({"src/main.lua": FIRST_SCENE + code})
        assert (
            main(["run", str(folder), "--headless", "--frames", "61", "--lua", self._vm, *flags])
            == 0
        )
        return self.tick(times=0)

    def tick(self, dt=0, times=1):
        for _ in range(times):
            self.game.director.tick(dt)
        return " ".join(self._capsys.readouterr().out.split())

    @property
    def headlines(self):
        return [error.splitlines()[-1] for error in self.game.errors]

    def close(self):
        if self.game is not None:
            self.game.close()
