"""Run a plain Python program as a game, with no game.toml."""

import sys
from collections.abc import Callable
from pathlib import Path

from lunarcade.assets.manifest import Manifest
from lunarcade.core.errors import DisplayError
from lunarcade.core.geometry import Pair, Size
from lunarcade.core.scene import Scene
from lunarcade.core.viewport import DEFAULT_SIZE, ResolutionPolicy
from lunarcade.game.game import Game
from lunarcade.game.player import Options, Player, log


def run(
    scene: Callable[[], Scene] | Scene,
    *,
    name: str = "Lunarcade",
    size: Pair = DEFAULT_SIZE,
    policy: ResolutionPolicy = ResolutionPolicy.SHOW_ALL,
    fullscreen: bool = False,
    headless: bool = False,
    frames: int | None = None,
    seed: int | None = None,
    screenshot: str | Path | None = None,
    save_dir: str | Path | None = None,
) -> None:
    """Open a window and play until the game ends. On an error, report it and exit the process.

    Give the first scene's class rather than an instance: it is then made inside the game, where
    it finds the `assets` and `scenes` beside the program's main file, and a restart makes another.
    """
    main_file = getattr(sys.modules.get("__main__"), "__file__", None)
    game = Game.__new__(Game)
    game._set_up(
        Path(main_file).parent if main_file else Path.cwd(),
        Manifest(name, size=Size(*size), policy=policy, fullscreen=fullscreen),
        (lambda: scene) if isinstance(scene, Scene) else scene,
        seed=seed,
        save_dir=save_dir,
    )
    options = Options(headless, frames, screenshot=Path(screenshot) if screenshot else None)
    try:
        status = Player(game, options).play()
    except DisplayError as error:
        log.error("lunarcade: %s", str(error).replace("run with --headless", "pass headless=True"))
        status = 2
    if status:
        raise SystemExit(status)
