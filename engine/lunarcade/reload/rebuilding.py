"""Make a scene anew, and put it where the old one is on the stack."""

import inspect
import weakref
from typing import Any

from lunarcade.backend.hosting import is_view_class, scene_for_new_view
from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.scene import Scene
from lunarcade.game.game import Game


def rebuild(game: Game, old: Scene) -> None:
    director = game.director
    before = director.scene_stack
    try:
        new = _like(game, old)
    except Exception:
        for scene in director.scene_stack:
            if scene not in before:  # pushed by the constructor that failed
                director.remove_scene(scene)
        raise
    if old in director._stack:  # or else the constructor has put another in its place
        _put_in_place(director, old, new)


def _like(game: Game, old: Scene) -> Scene:
    if old._script_link and (request := game._scenes.requests.get(old._script_link)):
        return game.scene(*request)
    if old is game._first_made() and (new := game._first_scene()) is not old:
        game._first_made = weakref.ref(new)
        return new
    view_kind = type(getattr(old, "view", None))
    kind: Any = view_kind if is_view_class(view_kind) else type(old)
    if not kind.__module__.startswith("lunarcade."):
        try:
            inspect.signature(kind.__init__).bind(old)
        except TypeError:
            pass
        else:
            return kind() if issubclass(kind, Scene) else scene_for_new_view(kind())
    raise LunarcadeError(
        f"cannot rebuild {old!r}: it is not known what it was made from; make it with "
        "lunarcade.scene(name, args), or from a class that needs no arguments"
    )


def _put_in_place(director: Director, old: Scene, new: Scene) -> None:
    stack = director.scene_stack
    above = stack[next(at for at, scene in enumerate(stack) if scene is old) + 1 :]
    for scene in above:
        director._stack.remove(scene)
    director.replace_scene(new)
    for scene in above:
        director._stack.push(scene)
