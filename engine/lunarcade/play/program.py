"""Run a plain Python program as a game, with no game.toml."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lunarcade.assets.manifest import Manifest
from lunarcade.backend.hosting import is_view_class, scene_for_new_view
from lunarcade.backend.startup import use_hidden_window
from lunarcade.core.errors import DisplayError, ProjectError
from lunarcade.core.geometry import Pair, Size
from lunarcade.core.scene import ArcadeView, Scene, as_scene
from lunarcade.core.viewport import DEFAULT_SIZE, ResolutionPolicy
from lunarcade.game.game import Game
from lunarcade.play.player import Options, Player, log
from lunarcade.saves.identity import main_file

_ARCADES_SIZE = Size(1280, 720)
_UNNAMED = "Lunarcade"


def run(
    scene: Callable[[], Scene | ArcadeView] | Scene | ArcadeView,
    *,
    name: str = _UNNAMED,
    id: str | None = None,
    size: Pair | None = None,
    policy: ResolutionPolicy = ResolutionPolicy.SHOW_ALL,
    fullscreen: bool = False,
    headless: bool = False,
    frames: int | None = None,
    seed: int | None = None,
    screenshot: str | Path | None = None,
    save_dir: str | Path | None = None,
    debug: bool | None = None,
    watch: bool = False,
    record: str | Path | None = None,
    replay: str | Path | None = None,
    gif: str | Path | None = None,
) -> None:
    """Open a window and play until the game ends. On an error, report it and exit the process.

    Give the first scene's class rather than an instance: it is then made inside the game, where
    it finds the `assets` and `scenes` beside the program's main file, and a restart makes another.
    It may be an `arcade.View`. The size is 960x540 unless given, or Arcade's 1280x720 for a view.
    `id` is any text that no other game has. It keeps the saves when the `name` changes.
    With `watch`, the program's files are reloaded as they are saved.
    `record`, `replay` and `gif` name files, as the command's flags do.
    `debug` gives the inspector and the full error screen. It is on unless the program is frozen.
    """

    def first_scene() -> Scene:
        made = scene() if callable(scene) and not isinstance(scene, Scene) else scene
        return scene_for_new_view(made) if is_view_class(scene) else as_scene(made)

    if size is None:
        size = _ARCADES_SIZE if is_view_class(scene) else DEFAULT_SIZE
    if id is not None and not (isinstance(id, str) and id.strip()):
        raise ValueError(f'id must be a text, as in id="example.com/my-game"; got {id!r}')
    manifest = Manifest(
        name, size=Size(*size), policy=policy, fullscreen=fullscreen, id=id and id.strip(),
        named=bool(name) and name != _UNNAMED,
    )  # fmt: skip
    main = getattr(sys.modules.get("__main__"), "__file__", None)
    folder, program = Path(main).parent if main else Path.cwd(), main_file()
    options = Options(headless, frames, screenshot=Path(screenshot) if screenshot else None)
    options.debug = not getattr(sys, "frozen", False) if debug is None else debug
    if watch and (record or replay):
        raise ValueError("a recording does not keep edits, so watch cannot go with it")

    def make_game(**settings: Any) -> Game:
        game = Game.__new__(Game)
        lua, seed, save_dir = map(settings.get, ("lua", "seed", "save_dir"))
        game._set_up(folder, manifest, first_scene, lua, seed, save_dir, program)
        if headless:
            use_hidden_window(game.director)
        if watch and options.debug:
            from lunarcade.reload.reloader import Reloader

            options.aids.append(Reloader(game))
        return game

    settings = {"seed": seed, "save_dir": save_dir}
    try:
        if record or replay or gif:
            from lunarcade.play.recorded import play_recorded

            files = (Path(file).absolute() if file else None for file in (record, replay, gif))
            status = play_recorded(make_game, settings, options, *files)
        else:
            status = Player(make_game(**settings), options).play()
    except (DisplayError, ProjectError) as error:
        log.error("lunarcade: %s", str(error).replace("run with --headless", "pass headless=True"))
        status = 2
    if status:
        raise SystemExit(status)
