"""Get to a game's first frame quickly."""

import gc
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from lunarcade.assets.library import Assets
from lunarcade.backend import startup
from lunarcade.backend.audio import open_device
from lunarcade.game.game import Game
from lunarcade.lua.vm import prepare

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow


def open_window(game: Game, vsync: bool) -> "GameWindow":
    """Open a window and connect the game to it.

    Loading the graphics driver needs no Python, so a thread prepares the Lua API meanwhile.
    """
    director, title = game.director, game._manifest.name
    with _without_collecting(), ThreadPoolExecutor(1) as thread:
        startup.import_window()  # first, so that the two threads import nothing in common
        lua = thread.submit(_prepare_lua, game._vm) if game._starts_in_lua() else None
        window = startup.open_window(director, title, vsync)
    if lua is not None:
        lua.result()
    else:
        window.lend()
    director._wall_clock = time.time
    director._services[Assets].upload = window.renderer.trees.atlas.load
    game.audio._open_device = partial(open_device, name=title)
    return window


def _prepare_lua(vm: str | None) -> None:
    import lunarcade.lua.bindings
    import lunarcade.mods.bindings  # noqa: F401
    from lunarcade.lua import declare

    declare.listing(for_mod=False)
    prepare(vm)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Imports make many objects and no garbage, so looking for it is a fifth of their time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This pair makes them all old, or else the next collection would go through them.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()
