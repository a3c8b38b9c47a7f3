"""Run code that was written for Arcade alone: views, GUI managers and draw calls.

Such code expects a window to itself. `facade` makes the real one look like that, `screen` stands
in for its framebuffer, and a `guest` keeps what one view has asked of it. This module alone can
be imported without importing Arcade.
"""

import inspect
import sys
from typing import Any

from lunarcade.core.scene import Scene


def is_view_class(kind: object) -> bool:
    view = getattr(sys.modules.get("arcade"), "View", None)
    return view is not None and isinstance(kind, type) and issubclass(kind, view)


def scene_for_view(view: Any) -> Scene | None:
    """Return the scene that shows an `arcade.View`, making one if need be."""
    if not is_view_class(type(view)):
        return None
    from lunarcade.backend.hosting.views import ViewScene, scene_of

    return scene_of(view) or ViewScene(view)


def scene_for_new_view(view: Any) -> Scene:
    """Return a scene for a view that the engine has just made from its class.

    Arcade's convention is that whoever makes a view calls its `setup()`, if it has one.
    """
    from lunarcade.backend.hosting.views import ViewScene

    if callable(setup := getattr(view, "setup", None)):
        parameters = inspect.signature(setup).parameters.values()
        if all(p.default is not p.empty or p.kind is p.VAR_POSITIONAL for p in parameters):
            setup()
    return ViewScene(view)
