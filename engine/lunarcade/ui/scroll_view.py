"""A window onto something larger, moved by dragging, by the wheel and by the focus."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Self, TypeVar

from lunarcade.core.geometry import Pair, Rect, Size, Vec2, clamp
from lunarcade.core.listeners import MouseEvent, MouseListener, TouchEvent
from lunarcade.core.node import Node
from lunarcade.nodes.focus import Focusable
from lunarcade.ui.layout import Layout
from lunarcade.ui.looks import DEFAULT_THEME, SkinLike, Theme
from lunarcade.ui.scroll_bars import ScrollBars
from lunarcade.ui.widget import Callback, TouchPhase, Widget

N = TypeVar("N", bound=Node)

_DRAG_THRESHOLD = 5  # beyond which a press on a child is no longer a click
_WHEEL_STEP, _FOCUS_MARGIN = 48, 10
_COAST_SECONDS, _SPRING_SECONDS = 1.2, 0.5
_EDGES = ("left", "right"), ("top", "bottom")


class Scrolling(IntEnum):
    NONE = 0
    VERTICAL = 1
    HORIZONTAL = 2
    BOTH = 3


@dataclass
class _Glide:
    start: Vec2
    end: Vec2
    seconds: float
    slows: bool
    elapsed: float = 0


class _Content(Layout):
    """What is scrolled. It is never smaller than the view."""

    _least = Size(0, 0)

    def _natural_size(self) -> Pair:
        return list(map(max, self._least, self._given_size, self._needed))


class ScrollView(Layout):
    """Its children go into `content`, which is `inner_size` big and starts at its top left."""

    on_scroll: Callback = None
    #: Whether a drag can pull the content past its edge, from where it springs back.
    bounces = False
    #: Whether the content coasts on after a flick.
    coasts = True

    _COPIED: ClassVar[tuple[str, ...]] = ("_scrolling", "bounces", "coasts", "on_scroll")

    _scrolling = Scrolling.VERTICAL
    _offset = _velocity = _drag_step = Vec2(0, 0)
    _glide: _Glide | None = None
    _pulled = _moving = False

    def __init__(
        self,
        size: Pair = (0, 0),
        inner_size: Pair = (0, 0),
        *,
        scrolling: Scrolling = Scrolling.VERTICAL,
        background: Pair | None = None,
        skin: SkinLike = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(
            size=size, background=background, skin=skin, theme=theme, position=position, name=name
        )
        self.scrolling, self.inner_size = scrolling, Size(*inner_size)

    def _set_up(self) -> None:
        self._content = self._adopt_as_part(_Content(theme=self._theme), 0)
        self._content.anchor = 0, 0
        self._bars = self._adopt_as_part(ScrollBars(self._theme), 1)
        self.clips = self.interactive = True
        self._listen(MouseListener(on_scroll=self._on_wheel))
        self._watch()

    @property
    def content(self) -> Layout:
        """The parent of the children."""
        return self._content

    @property
    def scrolling(self) -> Scrolling:
        """Which ways the player can scroll."""
        return self._scrolling

    @scrolling.setter
    def scrolling(self, scrolling: Scrolling) -> None:
        self._scrolling = Scrolling(scrolling)

    @property
    def inner_size(self) -> Size:
        self._content._tidy()
        return self._content.content_size

    @inner_size.setter
    def inner_size(self, size: Pair) -> None:
        self._content._given_size = Size(*map(float, size))
        self._content._refresh()

    @property
    def offset(self) -> Vec2:
        """How far it has been scrolled, to the right and down."""
        return self._offset

    def scroll_to(self, offset: Pair, seconds: float = 0) -> None:
        """Go to an offset, or as near as there is content."""
        self._content._tidy()
        self._glide_to(self._within_reach(offset), seconds)

    def scroll_into_view(self, node: Node, seconds: float = 0) -> None:
        """Scroll as little as it takes to show a node that is inside."""
        self._content._tidy()
        box = (
            node._affine_to_world()
            .then(self._content._affine_to_world().inverse())
            .bounds(node.content_size)
        )
        starts = box.x, self._content.content_size.height - box.y - box.height
        offset = [
            min(max(at, start + length + _FOCUS_MARGIN - room), start - _FOCUS_MARGIN)
            for at, start, length, room in zip(
                self._offset, starts, box[2:], self.content_size, strict=True
            )
        ]
        self.scroll_to(self._offset + self._allowed(Vec2(*offset) - self._offset), seconds)

    def add_child(
        self, child: N, z_order: float | None = None, *, name: str | None = None,
        tag: int | None = None,
    ) -> N:  # fmt: skip
        return self._content.add_child(child, z_order, name=name, tag=tag)

    def remove_child(self, child: Node, cleanup: bool = True) -> None:
        if child._tree_parent is self:
            super().remove_child(child, cleanup)
        else:
            self._content.remove_child(child, cleanup)

    def _listed_children(self) -> Any:
        return self._content._listed_children()

    def _count_children(self) -> int:
        return self._content._count_children()

    def arrange(self) -> None:
        self._content.arrange()
        self._untidy = False

    def _scroll_to_show(self, node: Node) -> None:
        self.scroll_into_view(node)

    @property
    def _reach(self) -> Vec2:
        """The largest offset."""
        return Vec2(*self._content.content_size) - self.content_size

    def _within_reach(self, offset: Pair) -> Vec2:
        return Vec2(*(clamp(at, 0, most) for at, most in zip(offset, self._reach, strict=True)))

    def _allowed(self, step: Pair) -> Vec2:
        ways = self._scrolling
        return Vec2(
            step[0] * bool(ways & Scrolling.HORIZONTAL), step[1] * bool(ways & Scrolling.VERTICAL)
        )

    def _lay_out(self, box: Rect) -> None:
        super()._lay_out(box)
        self._content._least = self.content_size
        self._content._refresh()
        self._child_resized()

    def _child_resized(self) -> None:
        if not self._pulled:
            self._offset = self._within_reach(self._offset)
        self._place_content()

    def _place_content(self) -> None:
        self._content.position = -self._offset.x, self._offset.y - self._reach.y
        self._bars.follow(self.content_size, self._allowed(self._reach), self._offset)

    def _set_offset(self, offset: Vec2) -> None:
        before, self._offset = self._offset, offset
        if offset == before:
            return
        self._place_content()
        self._bars.wake()
        for now, was, most, (low, high) in zip(offset, before, self._reach, _EDGES, strict=True):
            if now != was and not 0 < now < most:
                edge = low if now <= 0 and (most or now < was) else high
                self._tell("scroll", f"{'at' if 0 <= now <= most else 'past'} {edge}")
        self._tell("scroll", "scrolling")
        self._tell("scroll", "moved")
        if self.on_scroll is not None:
            self.on_scroll(self)

    def _glide_to(self, offset: Vec2, seconds: float, slows: bool = True) -> None:
        self._glide = _Glide(self._offset, offset, seconds, slows) if seconds > 0 else None
        if self._glide is None:
            self._set_offset(offset)

    def _resting_place(self, offset: Vec2) -> Vec2:
        """Return where a drag or a flick that is heading for `offset` should end."""
        return self._within_reach(offset)

    def _catch_up(self, dt: float) -> None:
        super()._catch_up(dt)
        self._content._tidy()
        if self._pulled and dt > 0:
            fresh = min(dt / 0.05, 1)
            self._velocity = self._velocity * (1 - fresh) + self._drag_step * (fresh / dt)
            self._drag_step = Vec2(0, 0)
        elif (glide := self._glide) is not None:
            glide.elapsed += dt
            left = max(1 - glide.elapsed / glide.seconds, 0) ** (5 if glide.slows else 1)
            if not left:
                self._glide = None
            self._set_offset(glide.end + (glide.start - glide.end) * left)
            if not left:
                self._tell("scroll", "settled")
        self._bars.fade(dt)

    def _on_touch(self, phase: TouchPhase, touch: TouchEvent) -> None:
        self._intercept(phase, self, touch)

    def _intercept(self, phase: TouchPhase, sender: Widget, touch: TouchEvent) -> None:
        if not self.interactive or not self._is_usable():
            self._pulled = False
        elif phase is TouchPhase.BEGAN:
            self._pulled, self._moving, self._glide = True, False, None
            self._velocity = self._drag_step = Vec2(0, 0)
        elif self._pulled and phase is TouchPhase.MOVED:
            travel = self._step_between(touch.start, touch.position)
            if self._moving:
                self._pull(self._step_between(touch.previous, touch.position))
            elif math.hypot(*travel) > _DRAG_THRESHOLD:
                self._moving = sender._touch_abandoned = True
                self._pull(travel)
        elif self._pulled:
            self._let_go()

    def _step_between(self, start: Pair, end: Pair) -> Vec2:
        x, y = self.to_local(end) - self.to_local(start)
        return self._allowed((-x, y))

    def _pull(self, step: Vec2) -> None:
        self._drag_step += step
        wanted = self._offset + step
        held = self._within_reach(wanted)
        if self.bounces and held != wanted:
            held = Vec2(*(
                goal if goal == stop else at + move / 2
                for goal, stop, at, move in zip(wanted, held, self._offset, step, strict=True)
            ))  # fmt: skip
        self._set_offset(held)

    def _let_go(self) -> None:
        self._pulled = False
        coast = self._velocity * (_COAST_SECONDS / 5) if self.coasts else Vec2(0, 0)
        flicked = math.hypot(*coast) > _DRAG_THRESHOLD
        heading = self._offset + coast if flicked else self._offset
        rest = self._resting_place(heading) if self._moving else self._within_reach(heading)
        if rest != self._offset:
            # The speed at first is the flick's, so a nearer end is reached sooner.
            share = math.dist(rest, self._offset) / math.hypot(*coast) if flicked else 0
            self._glide_to(rest, clamp(_COAST_SECONDS * share, _SPRING_SECONDS, _COAST_SECONDS))
        self._moving = False

    def _on_wheel(self, event: MouseEvent) -> None:
        if self.interactive and self._is_under(event.position):
            x, y = event.scroll
            sideways = self._scrolling is Scrolling.HORIZONTAL
            if self._nudge(Vec2(x - y * sideways, -y) * _WHEEL_STEP):
                event.stop_propagation()

    def _nudge(self, step: Vec2) -> bool:
        before = self._offset
        self.scroll_to(before + self._allowed(step))
        return self._offset != before

    def _is_control(self) -> bool:
        """It takes the focus itself only if nothing inside does, as with a page of text."""
        return any(self._allowed(self._reach)) and not _holds_a_control(self._content)

    def _steer(self, direction: Vec2) -> bool:
        return self._nudge(Vec2(direction.x, -direction.y) * _WHEEL_STEP)

    def _confirm(self) -> None:
        pass

    def _copy_from(self, other: Self) -> None:
        super()._copy_from(other)
        for name in "_given_size", *Layout._COPIED:
            setattr(self._content, name, getattr(other._content, name))
        self._bars.style = other._bars.style

    def _calm_down(self) -> bool:
        pulled, self._pulled, self._moving = self._pulled, False, False
        return super()._calm_down() or pulled


def _holds_a_control(root: Node) -> bool:
    waiting = list(root._each_tree_child())
    while waiting:
        node = waiting.pop()
        if isinstance(node, Focusable) and node.focusable and node._takes_focus():
            return True
        waiting.extend(node._each_tree_child())
    return False
