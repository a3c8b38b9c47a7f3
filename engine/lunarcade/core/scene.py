"""The root of a node tree, which is what the Director stacks."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, cast

from lunarcade.core.attachments import note_new_aim
from lunarcade.core.context import design_size
from lunarcade.core.data import scene_copy
from lunarcade.core.geometry import Pair
from lunarcade.core.node import Node
from lunarcade.core.scheduler import checked_seconds

if TYPE_CHECKING:
    from lunarcade.core.switcher import Timed
    from lunarcade.physics import World


class Layer(Node):
    """A node the size of the screen. It is placed by its corner, and turns about its centre."""

    def __init__(self, *, position: Pair | None = None, name: str | None = None) -> None:
        super().__init__(position=position, name=name)
        self.content_size = design_size()
        self.anchor = 0.5, 0.5
        self.ignore_anchor = True


class Scene(Layer):
    """One screen of a game."""

    #: The plain data given to `lunarcade.scene(name, args)`, if the scene was made by name.
    args: Any = None
    #: Whether the scenes below stay drawn. They are paused and hear no input, as under any scene.
    overlay = False
    _made_by_name = False
    _simulated_world: "World | None" = None

    def close(self, result: object = None, transition: "Timed | None" = None) -> None:
        """Leave the stack, with plain data for the scene that pushed this one.

        A scene that is not on the stack is left alone, so a double click closes it once.
        """
        director = self._held_as_root_by
        if director is not None and self in director._stack:
            result = scene_copy(result, "the result")
            director.remove_scene(self, transition)
            director._switcher.results.record(self, result)

    def on_result(self, result: Any) -> None:
        """A scene that this one pushed has closed, and this one has resumed."""

    @property
    def time_scale(self) -> float:
        """How fast this scene's time runs, on top of the Director's. At 0 it stands still."""
        return self._tree_time_factor

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self._tree_time_factor = checked_seconds(scale, "a time scale")
        if self._stage_director is not None:
            self._stage_director.scheduler._updates.note_time_scale()
            note_new_aim()

    @property
    def _is_only_a_root(self) -> bool:  # type: ignore[override]
        # The game must be able to push a scene that a mod gives it.
        return self._mod_account is not None

    def _wants_updates(self) -> bool:
        return True  # there are few scenes, and on_update may be assigned at any time


class ArcadeView(Protocol):
    """Stands for `arcade.View` in annotations. The stack takes one for a scene."""

    def on_show_view(self) -> None: ...

    def on_hide_view(self) -> None: ...


#: Each returns the scene that stands for something that is not one, or None.
SCENE_ADAPTERS: list[Callable[[object], Scene | None]] = []


def as_scene(given: Scene | ArcadeView) -> Scene:
    """What no adapter knows is returned as it is, for the Director to refuse."""
    for adapt in () if isinstance(given, Scene) else SCENE_ADAPTERS:
        if (scene := adapt(given)) is not None:
            return scene
    return cast(Scene, given)
