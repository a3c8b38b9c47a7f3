"""Actions that take no time."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lunarcade.actions.action import Action, ActionError, Motion
from lunarcade.core.callbacks import check_callback
from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.actions.program import Program


def require(node: Node, attribute: str, action: Action, kind: str) -> None:
    """Refuse a node that lacks what an action changes."""
    if not hasattr(node, attribute):
        raise ActionError(f"{type(action).__name__} needs {kind}, and {node!r} is not one")


class Instant(Action):
    def reverse(self) -> Action:
        return self

    def _act(self, node: Node) -> None:
        raise NotImplementedError

    def _begin(self, node: Node) -> Motion:
        done = False

        def update(t: float) -> None:
            nonlocal done
            if not done:
                done = True
                self._act(node)

        return Motion(update)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        return program.add_instant(self, node, time)


class Show(Instant):
    """Become visible."""

    def reverse(self) -> Action:
        return Hide()

    def _act(self, node: Node) -> None:
        node.visible = True


class Hide(Instant):
    """Become invisible."""

    def reverse(self) -> Action:
        return Show()

    def _act(self, node: Node) -> None:
        node.visible = False


class ToggleVisibility(Instant):
    """Hide if shown, and show if hidden."""

    def _act(self, node: Node) -> None:
        node.visible = not node.visible


class RemoveSelf(Instant):
    """Leave the parent."""

    def __init__(self, cleanup: bool = True) -> None:
        self._cleanup = cleanup

    def _act(self, node: Node) -> None:
        node.remove_from_parent(self._cleanup)


class _Flip(Instant):
    _attribute: str

    def __init__(self, flipped: bool = True) -> None:
        self._flipped = flipped

    def reverse(self) -> Action:
        return type(self)(not self._flipped)

    def _check(self, node: Node) -> None:
        require(node, self._attribute, self, "a sprite")

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        self._check(node)
        return program.add_instant(self, node, time)

    def _act(self, node: Node) -> None:
        setattr(node, self._attribute, self._flipped)


class FlipX(_Flip):
    """Mirror a sprite left to right, or undo that."""

    _attribute = "flip_x"


class FlipY(_Flip):
    """Mirror a sprite top to bottom, or undo that."""

    _attribute = "flip_y"


class Place(Instant):
    """Jump to a position."""

    def __init__(self, position: Pair) -> None:
        self._position = Vec2(*position)

    def _act(self, node: Node) -> None:
        node.position = self._position


class CallFunc(Instant):
    """Call a function with no arguments."""

    _parameters = ""

    def __init__(self, function: Callable[..., object]) -> None:
        check_callback(function, self._parameters, f"the function of {type(self).__name__}")
        self._function = function

    def _act(self, node: Node) -> None:
        self._function()


class CallFuncN(CallFunc):
    """Call a function with the node that runs the action."""

    _parameters = "node"

    def _act(self, node: Node) -> None:
        self._function(node)
