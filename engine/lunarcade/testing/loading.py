"""Start whatever is to be tested: a folder, a bundled game, one scene, or mods alone."""

import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from lunarcade.assets.files import bundled, descend
from lunarcade.assets.manifest import Manifest
from lunarcade.assets.project import _USUAL_ENTRIES
from lunarcade.backend.hosting import is_view_class, scene_for_new_view
from lunarcade.backend.startup import use_hidden_window
from lunarcade.core.data import scene_copy
from lunarcade.core.errors import ProjectError
from lunarcade.core.geometry import Pair, Size
from lunarcade.core.scene import ArcadeView, Scene
from lunarcade.core.viewport import DEFAULT_SIZE
from lunarcade.game.game import Game
from lunarcade.game.scenes import _construct
from lunarcade.play.program import _ARCADES_SIZE
from lunarcade.testing.playtest import Playtest
from lunarcade.testing.repeating import Onlooker

__tracebackhide__ = True  # pytest then shows the test's line, and not ours

_Path = str | os.PathLike[str]


def play(
    game: _Path | None = None,
    *,
    scene: str | type[Scene] | type[ArcadeView] | None = None,
    args: object = None,
    mods: bool | Sequence[_Path] = True,
    lua: str | None = None,
    seed: int = 0,
    fps: float = 60,
    saves: Mapping[str, object] | None = None,
    save_dir: _Path | None = None,
    size: Pair | None = None,
    entry: _Path | None = None,
    allow_leaks: bool = False,
) -> Playtest:
    """Start a game and play its first frame. Use the result in a `with`, or close it.

    `game` is a folder, or a bundled game's name. `scene` is a name or a class, and starts with
    `args` in place of the entry scene. A class needs no game, nor does a list of `mods`.
    The player's folder is a scratch one, holding `saves`, unless `save_dir` is given.
    """
    if isinstance(game, type) and scene is None:
        game, scene = None, game
    if not (scene is None or isinstance(scene, str) or _is_scene_class(scene)):
        raise TypeError(f"scene is a scene's name or class, got {scene!r}")
    if isinstance(mods, str | os.PathLike):
        raise TypeError(f"mods is a list, as in mods=[{mods!r}]")
    if not fps > 0:
        raise ValueError(f"fps must be above 0, got {fps!r}")
    lua = lua or os.environ.get("LUNARCADE_TEST_LUA") or None
    with ExitStack() as undo:
        scratch = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="lunarcade-test-")))
        common: dict[str, Any] = {"lua": lua, "seed": seed, "save_dir": save_dir or scratch}
        if game is None:
            loaded = _without_folder(scene, mods, size, scratch, common)
        else:
            loaded = Game(_folder(game), mods=mods, entry=entry, window=size, **common)
        undo.callback(loaded.close)
        loaded.director._witness = Onlooker(seed)
        if scene is not None or args is not None:
            loaded._first_scene = _maker(loaded, scene or loaded._manifest.entry, args)
        loaded.saves.update(saves or {})
        playtest = Playtest(loaded, 1 / fps, allow_leaks, undo.pop_all())
    playtest._start()
    return playtest


def enclosing(file: Path) -> tuple[Path | None, Path | None]:
    """Return the folders of the game and of the mod that a file is in."""
    mod = next((folder for folder in file.parents if _has(folder, "mod.toml")), None)
    games = (path for path in (mod or file).parents if _has(path, "game.toml", *_USUAL_ENTRIES))
    return next(games, None), mod


def _has(folder: Path, *files: str) -> bool:
    return any(descend(folder, file.split("/")) for file in files)


def _is_scene_class(kind: object) -> bool:
    return is_view_class(kind) or (isinstance(kind, type) and issubclass(kind, Scene))


def _folder(game: _Path) -> Path:
    folder = Path(game)
    if _has(folder, "mod.toml"):
        raise ProjectError(f"{folder} is a mod; give it as in play(GAME, mods=[MOD])")
    demos = {path.name: path for path in bundled("games").iterdir()}
    return demos.get(game, folder) if isinstance(game, str) and not folder.is_dir() else folder


def _without_folder(
    scene: object, mods: bool | Sequence[_Path], size: Pair | None, scratch: Path,
    common: dict[str, Any],
) -> Game:  # fmt: skip
    """Return a game of one empty scene. A class finds its assets beside its file, as a program."""
    more_mods = () if isinstance(mods, bool) else mods
    if not isinstance(scene, type) and not more_mods:
        raise TypeError("there is nothing to play; give a game's folder, a scene class, or mods")
    module = sys.modules.get(scene.__module__) if isinstance(scene, type) else None
    file = getattr(module, "__file__", None)
    size = size or (_ARCADES_SIZE if is_view_class(scene) else DEFAULT_SIZE)
    game = Game.__new__(Game)
    game._set_up(
        Path(file).parent if file else scratch, Manifest("Test", size=Size(*size)), Scene, **common
    )
    game._takes_mods, game._more_mods = bool(more_mods), more_mods
    return game


def _maker(game: Game, scene: str | type, args: object) -> Callable[[], Scene]:
    if game._project is not None:
        raise ProjectError("a cocos2d-x project has no scenes by name; give it another `entry`")
    if isinstance(scene, str):
        return partial(game.scene, scene, args)
    use_hidden_window(game.director)

    def make() -> Scene:
        made = _construct(scene, scene_copy(args, "args"))
        return made if isinstance(made, Scene) else scene_for_new_view(made)

    return make
