"""What every action is: an immutable description of a change, which any number of nodes can run."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Self

import lunarcade.actions
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.node import Node
from lunarcade.core.scheduler import checked_seconds

if TYPE_CHECKING:
    from lunarcade.actions.program import Program
    from lunarcade.actions.runs import Run

MAX_NESTING = 60
MAX_SIZE = 1_000_000

_PLAIN = float, int


class ActionError(LunarcadeError):
    """An action cannot be reversed, combined or run in the way that was asked."""


class Motion(NamedTuple):
    """One node's playing of an action, in Python. `update` takes the time from 0 to 1."""

    update: Callable[[float], object]
    finish: Callable[[], object] = lambda: None

    def complete(self) -> None:
        self.update(1)
        self.finish()


class Action:
    """Give one to `Node.run_action`. `a + b` is a, then b; `a | b` is both together."""

    _duration: float = 0
    _nesting = 0
    _size = 1  # how many actions it is made of

    @property
    def duration(self) -> float:
        """In seconds. Infinite for an action that does not end by itself."""
        return self._duration

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._duration:g} s>"

    def reverse(self) -> "Action":
        """Return the action that undoes this one. One that aims at a fixed value has none."""
        raise ActionError(
            f"{type(self).__name__} cannot be reversed, since it does not know where it will "
            "start; use its By twin, or make the way back yourself"
        )

    def clone(self) -> Self:
        """Return the action itself. It holds no state, so there is nothing to copy."""
        return self

    # These go through the package, since the modules that define the results import this one.
    def __add__(self, other: "Action") -> "Action":
        return (
            lunarcade.actions.Sequence(self, other) if isinstance(other, Action) else NotImplemented
        )

    def __or__(self, other: "Action") -> "Action":
        return lunarcade.actions.Spawn(self, other) if isinstance(other, Action) else NotImplemented

    def eased(self, curve: Callable[[float], float]) -> "Action":
        """Bend the action's time by one of `lunarcade.easing`, or by any function of 0 to 1."""
        return lunarcade.actions.Ease(self, curve)

    def repeated(self, times: int) -> "Action":
        return lunarcade.actions.Repeat(self, times)

    def forever(self) -> "Action":
        return lunarcade.actions.RepeatForever(self)

    def _check(self, node: Node) -> None:
        """Raise now, where the game has a line, if the action could not run on this node."""

    def _begin(self, node: Node) -> Motion:
        """Capture what the action starts from, and return how to play it in Python."""
        raise NotImplementedError

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        """Add the action's steps to a program, and return the time at which it ends there."""
        return program.add_motion(self, node, time, at_once)

    def _takes_curve(self) -> bool:
        """Whether `_compile` can apply `program.curve` without leaving the arrays."""
        return False

    def _looped(self) -> "Action":
        """Return what looks the same when it is repeated without end."""
        return self

    def _reach(self, node: Node) -> list[Node]:
        """Return the nodes that it changes when it runs on this one."""
        return [node]

    def _calls_the_game(self) -> bool:
        """Whether the game could tell if its motion were updated twice for one time."""
        return False

    def _run_on(self, node: Node, tag: int) -> "Run":
        return lunarcade.actions.Run(node, self, tag)


class Interval(Action):
    """An action that takes time."""

    def __init__(self, duration: float) -> None:
        if type(duration) not in _PLAIN or not 0 <= duration < math.inf:
            self._check_duration(duration)
        self._duration = duration

    def _check_duration(self, duration: float) -> None:
        if not isinstance(duration, int | float):
            raise TypeError(
                f"{type(self).__name__} takes its duration in seconds first, got {duration!r}"
            )
        checked_seconds(duration, "an action's duration")
