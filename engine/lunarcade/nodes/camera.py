"""A node that scrolls, zooms and shakes the world that is made of its children."""

import math
import weakref
from itertools import takewhile

from lunarcade.core import table
from lunarcade.core.attachments import LateRank, late_seconds_ahead, note_new_aim
from lunarcade.core.context import current_director, design_size
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Affine, Pair, Rect, Size, Vec2, clamp
from lunarcade.core.node import Node
from lunarcade.core.viewport import Viewport


class Camera(Node):
    """Add the world to the camera, and what should stay put to the scene beside it.

    The camera sets its own position. Its scale is the zoom and its rotation turns the world about
    the middle of the screen, so actions can change both. `to_local` turns a touch into the world's
    coordinates.
    """

    _is_world_space = True
    _late_rank = LateRank.CAMERA
    _camera_manner: tuple[float, Vec2, Vec2] = 0, Vec2(0, 0), Vec2(0, 0)  # lag, slack and offset
    _camera_foreseen: tuple[object, tuple[Vec2, Vec2]] | None = (
        None  # and what it was worked out from
    )

    def __init__(
        self, *, bounds: Pair | None = None, zoom: float = 1, name: str | None = None
    ) -> None:
        super().__init__(name=name)
        self._camera_center = Vec2(*design_size()) * 0.5
        self._camera_bounds = None if bounds is None else Rect(*bounds)
        self._camera_target: weakref.ref[Node] | None = None
        self._camera_shake = self._camera_shake_left = self._camera_shake_seconds = 0.0
        self.zoom = zoom

    @property
    def center(self) -> Vec2:
        """The point of the world that is in the middle of the screen."""
        return self._aim_ahead()[0]

    @center.setter
    def center(self, point: Pair) -> None:
        x, y = point
        if not math.isfinite(x + y):
            raise ValueError(f"a camera cannot look at {point!r}")
        if self._camera_manner[0]:
            # A half that was only read and given back must not hurry a camera that lags.
            ahead, now = self.center, self._camera_center
            x, y = now.x if x == ahead.x else x, now.y if y == ahead.y else y
        self._aim_camera_at(Vec2(x, y))

    @property
    def zoom(self) -> float:
        """Above 1, things look larger."""
        return self.scale

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        if not 0 < zoom < math.inf:
            raise ValueError(f"a camera's zoom must be above 0, got {zoom!r}")
        self.scale = zoom
        self._aim_camera_at(self._camera_center)

    @property
    def bounds(self) -> Rect | None:
        """The (x, y, width, height) that the view stays in. A smaller one is centred."""
        return self._camera_bounds

    @bounds.setter
    def bounds(self, bounds: Pair | None) -> None:
        self._camera_bounds = None if bounds is None else Rect(*bounds)
        self._aim_camera_at(self._camera_center)

    @property
    def view(self) -> Rect:
        """The box around the part of the world that is on the screen."""
        (x, y), viewport = self.center, self._viewport_ahead()
        width, height = _seen_extent(self._camera_linear(), viewport)
        return Rect(x - width / 2, y - height / 2, width, height)

    def follow(
        self, target: Node | None, *, lag: float = 0, slack: Pair = (0, 0), offset: Pair = (0, 0)
    ) -> None:
        """Jump to a node of the world and keep it in view, or with None stop following.

        The camera closes most of a gap in `lag` seconds. It does not move while the node is
        within `slack` of the middle, and it looks at the node's position plus `offset`.
        """
        if target is not None and (not isinstance(target, Node) or target is self):
            raise NodeError(f"a camera follows a node of its world, got {target!r}")
        if not (lag >= 0 and min(slack) >= 0):
            raise ValueError(f"lag and slack cannot be negative, got {lag!r} and {slack!r}")
        self._camera_target = None if target is None else weakref.ref(target)
        self._camera_manner = lag, Vec2(*slack), Vec2(*offset)
        self._camera_jumps = True
        self._take_late_step(0)

    def shake(self, strength: float = 8, seconds: float = 0.3) -> None:
        """Jolt the view by up to `strength` on the screen, dying away. The stronger shake wins."""
        if not (0 <= strength < math.inf and 0 < seconds < math.inf):
            raise ValueError(f"cannot shake by {strength!r} for {seconds!r} seconds")
        if strength >= self._shake_strength(self._camera_shake_left):
            note_new_aim()
            self._camera_shake = strength
            self._camera_shake_left = self._camera_shake_seconds = seconds

    def _shake_strength(self, left: float) -> float:
        return self._camera_shake * left / self._camera_shake_seconds if left > 0 else 0

    def _take_late_step(self, dt: float) -> None:
        self._camera_shake_left -= dt
        goal = self._camera_goal()
        center = self._center_after(dt, goal)
        if goal is not None:
            self._camera_jumps = False
        self._aim_camera_at(center)

    def _center_after(self, dt: float, goal: Vec2 | None) -> Vec2:
        center = self._camera_center
        if goal is None or self._camera_jumps:
            return center if goal is None else goal
        lag, slack, _ = self._camera_manner
        x, y = goal - center
        gap = Vec2(x - clamp(x, -slack.x, slack.x), y - clamp(y, -slack.y, slack.y))
        return center + gap * (1 - math.exp(-3 * dt / lag) if lag else 1)

    def _aim_ahead(self) -> tuple[Vec2, Vec2]:
        """Return the center and the position that will be drawn next, and change nothing."""
        if (dt := late_seconds_ahead(self)) is None:
            return self._camera_center, self.position
        goal = self._camera_goal()
        given = table.counter_cells[table.AIMS], dt, goal, self._affine_to_parent()
        if self._camera_foreseen is None or self._camera_foreseen[0] != given:
            center, shake_left = self._center_after(dt, goal), self._camera_shake_left - dt
            self._camera_foreseen = (
                given,
                self._aimed_at(center, shake_left, self._viewport_ahead()),
            )
        return self._camera_foreseen[1]

    def _position_ahead(self) -> Vec2:
        return self._aim_ahead()[1]

    def _affine_ahead(self, child: Node | None) -> Affine:
        return self._affine_at(self._position_ahead())

    def _viewport_ahead(self) -> Viewport | None:
        director = self._tree_top()._stage_director or current_director.get()
        return director.viewport if director else None

    def _camera_goal(self) -> Vec2 | None:
        """Return where the target is in the world, or None while it is not in it."""
        target = self._camera_target() if self._camera_target else None
        if target is None or target.parent is None:
            return None
        between = list(takewhile(lambda node: node is not self, target.parent._lineage()))
        if between and between[-1].parent is None:
            return None
        point = target.position
        for node in between:
            step = (
                node._affine_ahead(None) if isinstance(node, Camera) else node._affine_to_parent()
            )
            point = step.apply(point)
        return point + self._camera_manner[2] if math.isfinite(sum(point)) else None

    def _camera_linear(self) -> Affine:
        return Affine(*self._affine_to_parent()[:4])

    def _aim_camera_at(self, center: Vec2) -> None:
        viewport = self._stage_director.viewport if self._stage_director else None
        note_new_aim()
        self._camera_center, place = self._aimed_at(center, self._camera_shake_left, viewport)
        if place != self.position:
            self.position = place

    def _aimed_at(
        self, center: Vec2, shake_left: float, viewport: Viewport | None
    ) -> tuple[Vec2, Vec2]:
        """Return the center as the bounds allow it, and the position that shows it."""
        linear = self._camera_linear()
        if (bounds := self._camera_bounds) is not None:
            extent = _seen_extent(linear, viewport)
            center = Vec2(*map(_within, center, extent, bounds[:2], bounds[2:]))
        x, y, width, height = _screen(viewport)
        place = Vec2(x + width / 2, y + height / 2) - linear.apply(center)
        if strength := self._shake_strength(shake_left):
            place += strength * math.sin(shake_left * 97), strength * math.cos(shake_left * 71)
        if viewport is not None and math.isfinite(sum(place)):
            # On whole pixels, a scrolling world does not shimmer.
            across, up = viewport.scale
            place = Vec2(round(place.x * across) / across, round(place.y * up) / up)
        return center, place


def _screen(viewport: Viewport | None) -> Rect:
    return viewport.visible_rect if viewport else Rect(0, 0, *design_size())


def _seen_extent(linear: Affine, viewport: Viewport | None) -> Size:
    return Size(*linear.inverse().bounds(_screen(viewport)[2:])[2:])


def _within(middle: float, extent: float, start: float, room: float) -> float:
    if not extent < room:
        return start + room / 2
    return clamp(middle, start + extent / 2, start + room - extent / 2)
