"""Render the pictures in docs/images with the engine: `python docs/make_images.py`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import PIL.Image

from lunarcade import (
    Director,
    DrawNode,
    Game,
    Image,
    Key,
    Label,
    LayerColor,
    Scene,
    Sprite,
    testing,
    transitions,
)
from lunarcade.assets.files import bundled
from lunarcade.backend.startup import hidden_renderer
from lunarcade.cli import main

IMAGES = Path(__file__).parent / "images"
COLUMNS, CELL, THUMBNAIL = 3, (400, 100), (128, 72)


def moments(transition: transitions.Transition) -> list[PIL.Image.Image]:
    """Return the frames at 20, 40 and 70 percent of a switch between two gallery scenes."""
    with Game(bundled("games") / "gallery", seed=1) as game:
        game.start()
        game.director.tick(0)
        game.director.push_scene(game.scene("postcard", {"name": "New"}), transition)
        game.director.tick(0)
        frames = []
        for dt in 0.2, 0.2, 0.3:
            game.director.tick(dt)
            frames.append(hidden_renderer().capture(game.director))
        return frames


def contact_sheet() -> PIL.Image.Image:
    size = COLUMNS * CELL[0], len(transitions.BUILT_IN) // COLUMNS * CELL[1] + 8
    director, sheet = Director(), Scene()
    director.viewport.set_design(size)
    director.viewport.window_size = size
    sheet.add_child(LayerColor((255, 255, 255), size))
    for index, kind in enumerate(transitions.BUILT_IN):
        row, column = divmod(index, COLUMNS)
        x, y = (column + 0.5) * CELL[0], size[1] - row * CELL[1]
        sheet.add_child(Label(kind.__name__, 15, color=(0, 0, 0), position=(x, y - 17)))
        for place, frame in enumerate(moments(kind(1)), -1):
            small = Image(frame.resize(THUMBNAIL, PIL.Image.Resampling.LANCZOS))
            sheet.add_child(Sprite(small, position=(x + place * (THUMBNAIL[0] + 2), y - 64)))
    director.run_with_scene(sheet)
    director.tick(0)
    return hidden_renderer().capture(director)


def platformer() -> PIL.Image.Image:
    """Return the first leap of the second level."""
    with (
        TemporaryDirectory() as saves,
        Game(bundled("games") / "platformer", save_dir=saves) as game,
    ):
        game.saves["progress"] = {"level": "peaks.tmj", "coins": 34, "seconds": 41}
        game.start()
        game.director.tick(0)
        for key, frames in (Key.ENTER, 240), (Key.RIGHT, 48), (Key.SPACE, 19):
            game.director.input.press_key(key)
            for _ in range(frames):
                game.director.tick(1 / 60)
        return hidden_renderer().capture(game.director)


def horde() -> PIL.Image.Image:
    """Return a moment of the peak at which lightning strikes."""
    with testing.play("horde", scene="peak", seed=2) as game:
        game.wait(2)
        game.wait_until(
            lambda: game.find_all(kind=DrawNode, within=game.lua("return self.world.air"))
        )
        game.step(4)
        return game.screenshot()


def debugging_screens(autoplay: list[str], folder: Path) -> None:
    """Play Rocks to the inspector, and a copy with a slip in it to the error screen."""
    game = shutil.copytree(bundled("games") / "rocks", folder / "rocks")
    run = ["run", str(game), "--headless", "--save-dir", str(folder), *autoplay]
    keys = "F1", *["DOWN"] * 3, "RIGHT", "DOWN", "DOWN", "RIGHT", *["DOWN"] * 3
    presses = [f"--press={frame}:{key}" for frame, key in [(90, "F12"), *enumerate(keys, 205)]]
    main([*run, *presses, "--frames=220", f"--screenshot={IMAGES / 'inspector.png'}"])
    ship = game / "parts" / "ship.lua"
    ship.write_text(ship.read_text().replace("self.flame:setScale", "self.flames:setScale"))
    main([*run, "--watch", "--frames=200", f"--screenshot={IMAGES / 'error-screen.png'}"])


if __name__ == "__main__":
    contact_sheet().save(IMAGES / "transitions.png", optimize=True)
    platformer().save(IMAGES / "platformer.png", optimize=True)
    horde().save(IMAGES / "horde.png", optimize=True)
    lines = (bundled("games") / "rocks" / "autoplay.txt").read_text().splitlines()
    flags = " ".join(lines[1:]).split()
    with TemporaryDirectory() as saves:
        debugging_screens(flags, Path(saves))
    with TemporaryDirectory() as saves:
        flags += "--save-dir", saves, "--screenshot", str(IMAGES / "rocks.png")
        main(["demo", "--headless", "--no-mods", *flags])
