"""Frame animation: a tween of the node table's image column."""

import bisect
import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np

from lunarcade.actions.action import Action, Motion
from lunarcade.actions.channels import Channel, Values
from lunarcade.actions.format_1 import replays_format_1
from lunarcade.actions.instants import require
from lunarcade.actions.tweens import Tween
from lunarcade.core import table
from lunarcade.core.context import content_scale
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON, checked_seconds

if TYPE_CHECKING:
    from lunarcade.actions.program import Program


@dataclass(frozen=True, init=False)
class Animation:
    """Frames to show in turn: images, or their names.

    Each lasts `delay` seconds, times its entry in `units` if those are given. With `restore`,
    the sprite gets its own image back at the end.
    """

    frames: tuple[Any, ...]
    delay: float
    units: tuple[float, ...]
    loops: int
    restore: bool

    def __init__(
        self,
        frames: Iterable[Any],
        delay: float,
        *,
        units: Iterable[float] | None = None,
        loops: int = 1,
        restore: bool = False,
    ) -> None:
        frames = tuple(frames)
        units = (1,) * len(frames) if units is None else tuple(units)
        if len(units) != len(frames):
            raise ValueError(f"there are {len(frames)} frames, but {len(units)} delay units")
        for value in delay, loops, *set(units):
            checked_seconds(value, "an animation's delay, units and loops")
        vars(self).update(frames=frames, delay=delay, units=units, loops=loops, restore=restore)

    @property
    def duration(self) -> float:
        """The seconds that one loop takes."""
        return sum(self.units) * self.delay


class _Reel:
    """Images and their units, shared by all runs that show them. It keeps the images alive."""

    __slots__ = ("key", "lines", "number", "users")

    def __init__(self, key: tuple[tuple[Any, ...], tuple[float, ...]]) -> None:
        self.key, self.number, self.users = key, _next_number(), 0
        self.measure()

    def measure(self) -> None:
        images, units = self.key
        starts = list(itertools.accumulate(units, initial=0.0))[:-1]
        # Complex numbers sort by their real part first, so one search serves every reel.
        self.lines = np.array([
            [complex(self.number, start) for start in starts],
            [complex(0 if 0 in each.size else each._id, at) for at, each in enumerate(images)],
            [complex(*each.size) for each in images],
        ])  # fmt: skip


_next_number = itertools.count(1).__next__
_reels: dict[object, _Reel] = {}
#: Frames that Python must assign: the run's row, the sprite's, the reel's number, and the frame's.
unshown: list[tuple[int, int, int, int]] = []


def hold(reels: list[Any]) -> tuple[Any, ...]:
    """Keep a run's reels, each of which is followed by its sprite, until `let_go`."""
    for reel in reels[::2]:
        if not reel.users:  # a run that shows a new reel twice has made it twice
            _reels[reel if reel.key in _reels else reel.key], _IMAGE.lines = reel, None
        reel.users += 1
    return tuple(reels)


def let_go(reels: tuple[Any, ...]) -> None:
    for reel, sprite in zip(reels[::2], reels[1::2], strict=True):
        sprite._shown_image  # noqa: B018 (this has the sprite keep the last frame alive)
        reel.users -= 1
        if not reel.users:
            del _reels[reel if reel in _reels else reel.key]


def measure_again() -> None:
    """Call this when an image has changed its size."""
    for reel in list(_reels.values()):
        reel.measure()
    _IMAGE.lines = None


def assign(reels: tuple[Any, ...], row: int, number: int, frame: int) -> None:
    for reel, sprite in zip(reels[::2], reels[1::2], strict=True):
        if reel.number == number and sprite._table_row == row:
            sprite.image = reel.key[0][frame]
            return


class _Image(Channel):
    """Writes a frame and its size, only as the frame changes.

    The goal is the number of loops, then the units of one loop.
    """

    overwrites = False
    extras = 2  # the reel's number, and the run's row
    lines: Any = None  # those of all reels

    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        if self.lines is None:
            reels = sorted(_reels.values(), key=lambda reel: reel.number)
            self.lines = np.concatenate([reel.lines for reel in reels], axis=1)
        keys, ids, sizes = self.lines
        within = np.fmax(t, 0.0) * goal.real + EPSILON
        within -= np.floor(within)
        within[t >= 1] = 1
        at = keys.searchsorted(extras[0] + 1j * (within * goal.imag), "right") - 1
        frames = ids[at].imag + 1
        if len(changed := (frames != shown).nonzero()[0]):
            rows, at = rows[changed], at[changed]
            new = ids[at].real
            plain = np.logical_and(table.traits[rows] & table.PLAIN_SPRITE, new)
            if np.count_nonzero(plain) < len(rows):
                number, run = extras[:, changed]
                others = np.array([run, rows, number, ids[at].imag], np.intp)[:, ~plain]
                unshown.extend(map(tuple, others.T.tolist()))
                rows, at, new = rows[plain], at[plain], new[plain]
            table.images[rows], table.touched[table.IMAGE] = new, 1
            size = (sizes[at].view(float) / content_scale()).view(complex)
            if np.count_nonzero(self.cells[rows] != size):
                self._write(rows, size)
        return frames


_IMAGE = _Image(table.SIZE)


class _Original:
    """The two instants around an animation with `restore`: one notes the image, one assigns it."""

    __slots__ = ("_noted", "_restores")

    def __init__(self, noted: list[Any], restores: bool) -> None:
        self._noted, self._restores = noted, restores

    def _act(self, sprite: Any) -> None:
        if not self._restores:
            self._noted[:] = self._noted or [sprite.image]
        elif self._noted:
            sprite.image = self._noted.pop()


class Animate(Tween):
    """Play an animation on a sprite."""

    _channel: ClassVar[Channel] = _IMAGE

    def __init__(self, animation: Animation) -> None:
        total = sum(animation.units)
        super().__init__(total * animation.delay * animation.loops, (animation.loops, total))
        self._animation, self._restores = animation, animation.restore

    def reverse(self) -> Action:
        old = self._animation
        return Animate(
            Animation(
                old.frames[::-1], old.delay, units=old.units[::-1], loops=old.loops,
                restore=old.restore,
            )
        )  # fmt: skip

    def _check(self, node: Node) -> None:
        self._images(node)

    def _images(self, node: Node) -> tuple[Any, ...]:
        require(node, "_load_frames_ahead", self, "a sprite")
        images: tuple[Any, ...] = cast(Any, node)._load_frames_ahead(self._animation.frames)
        return images

    def _looped(self) -> Action:
        if not self._restores or self._duration < 1 / 60:
            return self
        looped = Animate(self._animation)
        looped._restores = False  # the first frame would cover the image at once
        return self if replays_format_1() else looped

    def _takes_curve(self) -> bool:
        return bool(self._animation.frames) and not replays_format_1()

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        if not self._takes_curve():
            return program.add_motion(self, node, time, at_once)
        key = self._images(node), self._animation.units
        reel = _reels.get(key) or _Reel(key)
        program.reels = program.reels or []
        program.reels += reel, node
        if self._restores:
            noted = [cast(Any, node)._shown_image] if at_once else []
            program.add_instant(_Original(noted, restores=False), node, time)
        time = program.add_tween(self, node, time, False, (reel.number, program.run))
        if self._restores:
            program.add_instant(_Original(noted, restores=True), node, time)
        return time

    def _begin(self, node: Node) -> Motion:
        sprite: Any = node
        animation, original, shown = self._animation, sprite.image, -1
        starts = list(itertools.accumulate(animation.units, initial=0.0))

        def update(t: float) -> None:
            nonlocal shown
            within = (max(t, 0) * animation.loops + EPSILON) % 1 if t < 1 else 1
            index = bisect.bisect_right(starts, within * starts[-1], hi=len(animation.frames)) - 1
            if index != shown:
                shown, sprite.image = index, animation.frames[index]

        def finish() -> None:
            if animation.restore:
                sprite.image = original

        return Motion(update, finish)
