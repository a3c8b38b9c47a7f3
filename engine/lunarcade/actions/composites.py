"""Actions made of other actions.

Each can lay its members out as the steps of a program, which is how they run as arrays. Each can
also play them in Python, for when its own time is bent, as in an eased sequence.
"""

import bisect
import itertools
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from lunarcade.actions.action import MAX_NESTING, Action, ActionError, Motion
from lunarcade.actions.easing import Easing
from lunarcade.actions.timed import DelayTime
from lunarcade.core.accounts import current_account
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON, checked_seconds

if TYPE_CHECKING:
    from lunarcade.actions.program import Program, ProgramPlace

#: The most times that a repeat may go round in 1/60 s.
MAX_REPEATS_PER_FRAME = 10_000


class _Composite(Action):
    _members: tuple[Action, ...]

    def _adopt(self, members: Iterable[Action], *, may_be_endless: bool = False) -> None:
        self._members, name = tuple(members), type(self).__name__
        for member in self._members:
            if not isinstance(member, Action):
                raise TypeError(f"{name} is made of actions, got {member!r}")
            if member._duration == math.inf and not may_be_endless:
                raise ActionError(
                    f"{name} cannot hold {type(member).__name__}, which never ends; "
                    "run that as an action of its own"
                )
        self._nesting = 1 + max((member._nesting for member in self._members), default=0)
        if self._nesting > MAX_NESTING:
            raise ActionError(f"actions can be nested {MAX_NESTING} deep at most")

    def _check(self, node: Node) -> None:
        for member in self._members:
            member._check(node)

    def _flattened(self, members: Iterable[Action]) -> Iterable[Action]:
        for member in members:
            if isinstance(member, _Composite) and type(member) is type(self):
                yield from member._members
            else:
                yield member


class Sequence(_Composite):
    """One action after another, on one clock: a long frame skips none of them."""

    def __init__(self, *actions: Action) -> None:
        self._adopt(self._flattened(actions), may_be_endless=True)
        self._duration = sum(member._duration for member in self._members)

    def reverse(self) -> Action:
        return Sequence(*(member.reverse() for member in reversed(self._members)))

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        time = slot.time
        for member in self._members:
            time = member._compile(program, slot._replace(time=time, at_once=False))
        return time

    def _begin(self, node: Node) -> Motion:
        members, begun, current = self._members, list[Motion](), -1
        starts = list(itertools.accumulate((m._duration for m in members), initial=0.0))

        def update(t: float) -> None:
            nonlocal current
            time = t * self._duration
            wanted = max(bisect.bisect_right(starts, time + EPSILON, hi=len(members)) - 1, 0)
            while current < wanted:
                if current >= 0:
                    begun[current].complete()
                current += 1
                if current == len(begun):
                    begun.append(members[current]._begin(node))
            while current > wanted:  # an easing has turned back
                begun[current].update(0)
                current -= 1
            length = members[current]._duration
            begun[current].update((time - starts[current]) / length if length and t != 1 else 1)

        if not members:
            return Motion(lambda t: None)
        return Motion(update, lambda: begun[current].finish())


class Spawn(_Composite):
    """Actions that start together. It lasts as long as the longest."""

    def __init__(self, *actions: Action) -> None:
        self._adopt(self._flattened(actions))
        self._duration = max((member._duration for member in self._members), default=0)

    def reverse(self) -> Action:
        # A short member that finished early starts late on the way back.
        def back(member: Action) -> Action:
            spare = self._duration - member._duration
            return Sequence(DelayTime(spare), member.reverse()) if spare else member.reverse()

        return Spawn(*map(back, self._members))

    def _takes_curve(self) -> bool:
        return all(m._takes_curve() and m._duration == self._duration for m in self._members)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        first, shared = len(program.steps), slot._replace(alone=False)
        end = max((m._compile(program, shared) for m in self._members), default=slot.time)
        program.sort_from(first)
        return end

    def _begin(self, node: Node) -> Motion:
        def padded(member: Action) -> Action:
            spare = self._duration - member._duration
            return Sequence(member, DelayTime(spare)) if spare else member

        motions = [padded(member)._begin(node) for member in self._members]
        return Motion(
            lambda t: [motion.update(t) for motion in motions],
            lambda: [motion.finish() for motion in motions],
        )


class _Wrapper(_Composite):
    def __init__(self, action: Action, *, may_be_endless: bool = False) -> None:
        self._adopt([action], may_be_endless=may_be_endless)
        self._inner, self._duration = action, action._duration

    def _begin(self, node: Node) -> Motion:
        return self._inner._begin(node)


class Repeat(_Wrapper):
    """Run an action a number of times."""

    def __init__(self, action: Action, times: int) -> None:
        super().__init__(action)
        self._times = int(checked_seconds(times, "the number of times"))
        self._duration *= self._times
        if self._times > MAX_REPEATS_PER_FRAME * max(1, 60 * self._duration):
            raise ActionError(
                f"this would repeat more than {MAX_REPEATS_PER_FRAME:,} times in a frame; "
                "give the action a duration"
            )

    def reverse(self) -> Action:
        return Repeat(self._inner.reverse(), self._times)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        return program.add_repeat(self, self._inner, self._times, slot)

    def _begin(self, node: Node) -> Motion:
        if not self._times:
            return Motion(lambda t: None)
        motion, rounds, account = self._inner._begin(node), 0, current_account.get()

        def update(t: float) -> None:
            nonlocal motion, rounds
            while rounds < self._times - 1 and t * self._times + EPSILON >= rounds + 1:
                if account is not None:
                    account.check_time()
                motion.complete()
                motion, rounds = self._inner._begin(node), rounds + 1
            motion.update(t * self._times - rounds)

        return Motion(update, lambda: motion.finish())


class RepeatForever(_Wrapper):
    """Run an action again and again. One shorter than 1/60 s goes round once a frame."""

    def __init__(self, action: Action) -> None:
        super().__init__(action)
        self._duration = math.inf

    def reverse(self) -> Action:
        return RepeatForever(self._inner.reverse())

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        return program.add_loop(self._inner, math.inf, slot)


class Ease(_Wrapper):
    """Bend an action's time by a curve."""

    def __init__(self, action: Action, curve: Callable[[float], float]) -> None:
        super().__init__(action)
        if not callable(curve):
            raise TypeError(f"expected an easing such as easing.SINE_OUT, got {curve!r}")
        if getattr(curve, "__module__", "") == Easing.__module__ and not isinstance(curve, Easing):
            raise TypeError(f"call easing.{curve.__name__}(...) to make the easing")
        self._curve = curve

    def reverse(self) -> Action:
        curve = self._curve
        back = curve._reversed() if isinstance(curve, Easing) else lambda t: 1 - curve(1 - t)
        return Ease(self._inner.reverse(), back)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        if isinstance(self._curve, Easing) and self._inner._takes_curve():
            return self._inner._compile(program, slot._replace(curve=self._curve))
        return super()._compile(program, slot)

    def _begin(self, node: Node) -> Motion:
        inner = self._inner._begin(node)
        return Motion(lambda t: inner.update(self._curve(t)), inner.finish)


class ReverseTime(_Wrapper):
    """Play an action from its end to its start."""

    def reverse(self) -> Action:
        return self._inner

    def _begin(self, node: Node) -> Motion:
        inner = self._inner._begin(node)
        return Motion(lambda t: inner.update(1 - t), inner.finish)


class Speed(_Wrapper):
    """Run an action faster or slower. To change that on the way, set `Run.speed`."""

    def __init__(self, action: Action, speed: float) -> None:
        super().__init__(action, may_be_endless=True)
        self._speed = checked_seconds(speed, "a speed")
        self._duration = self._duration / speed if speed else math.inf

    def reverse(self) -> Action:
        return Speed(self._inner.reverse(), self._speed)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        # The outermost Speed never gets here: it becomes the speed of the whole run.
        if self._duration == math.inf:
            raise ActionError("a Speed that never ends must be the outermost action")
        return super()._compile(program, slot)


class TargetedAction(_Wrapper):
    """Run an action on another node than the one that runs this."""

    def __init__(self, target: Node, action: Action) -> None:
        super().__init__(action, may_be_endless=True)
        if not isinstance(target, Node):
            raise TypeError(f"TargetedAction takes a node first, got {target!r}")
        self._target = target

    def reverse(self) -> Action:
        return TargetedAction(self._target, self._inner.reverse())

    def _takes_curve(self) -> bool:
        return self._inner._takes_curve()

    def _check(self, node: Node) -> None:
        self._inner._check(self._target)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        return self._inner._compile(program, slot._replace(node=self._target))

    def _begin(self, node: Node) -> Motion:
        return self._inner._begin(self._target)
