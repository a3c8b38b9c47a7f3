"""Actions made of other actions.

Each can lay its members out as the steps of a program, which is how they run as arrays. Each can
also play them in Python, for when its own time is bent, as in an eased sequence.
"""

import bisect
import itertools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from lunarcade.actions.action import MAX_NESTING, MAX_SIZE, Action, ActionError, Motion
from lunarcade.actions.easing import LINEAR, Easing
from lunarcade.actions.timed import DelayTime
from lunarcade.core.accounts import current_account
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON, checked_seconds

if TYPE_CHECKING:
    from lunarcade.actions.program import Program

#: The most times that a repeat may go round in 1/60 s.
MAX_REPEATS_PER_FRAME = 10_000


class _Composite(Action):
    @property
    def _members(self) -> tuple[Action, ...]:
        raise NotImplementedError

    def _check(self, node: Node) -> None:
        for member in self._members:
            member._check(node)

    def _reach(self, node: Node) -> list[Node]:
        return list({id(n): n for member in self._members for n in member._reach(node)}.values())

    def _calls_the_game(self) -> bool:
        return any(member._calls_the_game() for member in self._members)

    def _refuse(self, member: object) -> Exception:
        name = type(self).__name__
        if not isinstance(member, Action):
            return TypeError(f"{name} is made of actions, got {member!r}")
        if member._nesting >= MAX_NESTING:
            return ActionError(f"actions can be nested {MAX_NESTING} deep at most")
        return ActionError(
            f"{name} cannot hold {type(member).__name__}, which never ends; "
            "run that as an action of its own"
        )


class _Group(_Composite):
    """A group takes over the members of a group of its own kind.

    It does so only when they are asked for, so that adding one at a time costs no more than that.
    """

    _in_turn: bool

    def __init__(self, *actions: Action) -> None:
        kind, in_turn, is_flat = type(self), self._in_turn, True
        duration: float = 0
        size = nesting = 0
        for member in actions:
            if not isinstance(member, Action):
                raise self._refuse(member)
            depth, length = member._nesting, member._duration
            if type(member) is kind:
                depth, is_flat = depth - 1, False
            if depth >= MAX_NESTING or (length == math.inf and not in_turn):
                raise self._refuse(member)
            if depth > nesting:
                nesting = depth
            if in_turn:
                duration += length
            elif length > duration:
                duration = length
            size += member._size
        if size > MAX_SIZE:
            raise ActionError(f"an action can be made of {MAX_SIZE:,} others at most")
        self._parts, self._is_flat = actions, is_flat
        self._duration, self._nesting, self._size = duration, nesting + 1, size or 1

    @property
    def _members(self) -> tuple[Action, ...]:
        if not self._is_flat:
            members, waiting = [], list(self._parts)
            while waiting:
                part = waiting.pop()
                if type(part) is type(self):
                    waiting += part._parts
                else:
                    members.append(part)
            self._parts, self._is_flat = tuple(reversed(members)), True
        return self._parts


class Sequence(_Group):
    """One action after another, on one clock: a long frame skips none of them."""

    _in_turn = True

    def reverse(self) -> Action:
        return Sequence(*(member.reverse() for member in reversed(self._members)))

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        for member in self._members:
            time = member._compile(program, node, time, False)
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


class Spawn(_Group):
    """Actions that start together. It lasts as long as the longest."""

    _in_turn = False

    def reverse(self) -> Action:
        # A short member that finished early starts late on the way back.
        def back(member: Action) -> Action:
            spare = self._duration - member._duration
            return Sequence(DelayTime(spare), member.reverse()) if spare else member.reverse()

        return Spawn(*map(back, self._members))

    def _takes_curve(self) -> bool:
        return all(m._takes_curve() and m._duration == self._duration for m in self._members)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        return program.add_together(self._members, node, time, at_once)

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
    _may_be_endless = False

    def __init__(self, action: Action) -> None:
        if (
            not isinstance(action, Action)
            or action._nesting >= MAX_NESTING
            or (action._duration == math.inf and not self._may_be_endless)
        ):
            raise self._refuse(action)
        self._inner, self._duration = action, action._duration
        self._nesting, self._size = action._nesting + 1, action._size

    @property
    def _members(self) -> tuple[Action, ...]:
        return (self._inner,)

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

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        return program.add_repeat(self, self._inner, self._times, node, time, at_once)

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

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        return program.add_loop(self._inner._looped(), math.inf, node, time, at_once)


class Ease(_Wrapper):
    """Bend an action's time by a curve."""

    def __init__(self, action: Action, curve: Callable[[float], float]) -> None:
        super().__init__(action)
        if not isinstance(curve, Easing):
            if not callable(curve):
                raise TypeError(f"expected an easing such as easing.SINE_OUT, got {curve!r}")
            if getattr(curve, "__module__", "") == Easing.__module__:
                raise TypeError(f"call easing.{curve.__name__}(...) to make the easing")
        self._curve = curve

    def reverse(self) -> Action:
        curve = self._curve
        back = curve._reversed() if isinstance(curve, Easing) else lambda t: 1 - curve(1 - t)
        return Ease(self._inner.reverse(), back)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        if not (isinstance(self._curve, Easing) and self._inner._takes_curve()):
            return program.add_motion(self, node, time, at_once)
        program.curve = self._curve
        end = self._inner._compile(program, node, time, at_once)
        program.curve = LINEAR
        return end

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

    _may_be_endless = True

    def __init__(self, action: Action, speed: float) -> None:
        super().__init__(action)
        self._speed = checked_seconds(speed, "a speed")
        self._duration = self._duration / speed if speed else math.inf

    def reverse(self) -> Action:
        return Speed(self._inner.reverse(), self._speed)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        # The outermost Speed never gets here: it becomes the speed of the whole run.
        if self._duration == math.inf:
            raise ActionError("a Speed that never ends must be the outermost action")
        return program.add_motion(self, node, time, at_once)


class TargetedAction(_Wrapper):
    """Run an action on another node than the one that runs this."""

    _may_be_endless = True

    def __init__(self, target: Node, action: Action) -> None:
        super().__init__(action)
        if not isinstance(target, Node):
            raise TypeError(f"TargetedAction takes a node first, got {target!r}")
        self._target = target

    def reverse(self) -> Action:
        return TargetedAction(self._target, self._inner.reverse())

    def _takes_curve(self) -> bool:
        return self._inner._takes_curve()

    def _check(self, node: Node) -> None:
        self._inner._check(self._target)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        program.held.append(self._target)
        return self._inner._compile(program, self._target, time, at_once)

    def _reach(self, node: Node) -> list[Node]:
        return self._inner._reach(self._target)

    def _begin(self, node: Node) -> Motion:
        return self._inner._begin(self._target)
