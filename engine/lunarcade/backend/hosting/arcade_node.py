"""A node whose look is made by Arcade's own draw calls."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, Self

import arcade
from arcade.gl import Framebuffer
from pyglet.math import Mat4, Vec2, Vec3

from lunarcade.backend.depth import DeepScreen
from lunarcade.backend.hosting.gl_state import GlState, premultiplying
from lunarcade.backend.hosting.host import Host
from lunarcade.backend.hosting.picture import new_canvas
from lunarcade.backend.hosting.screen import Aim, Behind
from lunarcade.core.blending import Blend
from lunarcade.core.geometry import Affine, Pair, Rect
from lunarcade.drawing.drawn import Foreign, ForeignPlace


class ArcadeNode(Foreign):
    """Draws with Arcade in tree order, in the node's own space.

    Give it sprite lists, or anything else with a `draw()` method, Arcade's sprites, and functions
    of no arguments; or override `on_draw`. Its opacity, colour and blend apply to the whole.
    """

    _arcade_canvas: Framebuffer | None = None

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        DeepScreen.wanted = True
        return super().__new__(cls)

    def __init__(
        self, *drawables: Any, position: Pair | None = None, name: str | None = None
    ) -> None:
        super().__init__(position=position, name=name)
        for drawable in drawables:
            _drawer(drawable)
        #: What `on_draw` draws, back to front. It can be changed at any time.
        self.drawables = list(drawables)

    def on_draw(self) -> None:
        """Called whenever the node is drawn, even under an overlay, but not in a headless frame."""
        for drawable in self.drawables:
            _drawer(drawable)()

    def _draw_foreign(self, place: ForeignPlace) -> None:
        if not place.opacity or not all(map(math.isfinite, place.matrix.inverse())):
            return
        host = Host.current()
        target: Any = host.ctx.active_framebuffer
        pixels = target._viewport  # the public one is not in pixels on a HiDPI screen
        if place.opacity == 1 and min(place.color) == 255 and self.blend is Blend.NORMAL:
            self._arcade_canvas = None
            clip = target._scissor or pixels
            self._draw_at(host, place, Aim(target, pixels, place.area, clip, Behind.SHARED))
            return
        if self._arcade_canvas is None or self._arcade_canvas.size != pixels[2:]:
            self._arcade_canvas = new_canvas(host.ctx, pixels[2:])
        canvas, whole = self._arcade_canvas, (0, 0, pixels[2], pixels[3])
        canvas.clear()
        self._draw_at(host, place, Aim(canvas, whole, place.area, whole, Behind.SHARED))
        x, y, width, height = place.area
        over_all = place._replace(matrix=Affine(tx=x, ty=y))
        host.painter.draw(canvas, (width, height), over_all, blend=self._blend_factors)

    def _draw_at(self, host: Host, place: ForeignPlace, aim: Aim) -> None:
        director = self._tree_top()._held_as_root_by
        with director._as_current() if director else nullcontext(), host.drawing(GlState(), aim):
            _NodeCamera(host.ctx, place.matrix, place.area).use()
            with premultiplying(host.ctx):
                self.on_draw()

    def _end_activity(self, faults: Any) -> None:
        super()._end_activity(faults)
        self._arcade_canvas = None


def _drawer(drawable: Any) -> Any:
    if isinstance(drawable, arcade.BasicSprite):
        return partial(arcade.draw_sprite, drawable)
    draw = getattr(drawable, "draw", drawable)
    if isinstance(drawable, type) or not callable(draw):
        raise TypeError(
            "expected something with a draw() method, such as an arcade.SpriteList, or a "
            f"function that draws; got {drawable!r}"
        )
    return draw


class _NodeCamera:
    """One of Arcade's projectors, so that `with camera.activate()` comes back to the node."""

    def __init__(self, ctx: arcade.ArcadeContext, matrix: Affine, area: Rect) -> None:
        self._ctx, self._matrix, self._area = ctx, matrix, area

    def use(self) -> None:
        ctx, (x, y, width, height) = self._ctx, self._area
        # Sprite lists cull by the projection's scale alone, so the node's scale must be in there.
        zoom = math.hypot(*self._matrix[:4])
        a, b, c, d, tx, ty = (value / zoom for value in self._matrix)
        edges = (edge / zoom for edge in (x, x + width, y, y + height))
        ctx.current_camera = self
        if ctx.active_framebuffer is ctx.screen:
            ctx.screen.viewport, ctx.screen.scissor = (x, y, width, height), None  # type: ignore[assignment]
        ctx.projection_matrix = Mat4.orthogonal_projection(*edges, -100, 100)  # type: ignore[call-arg]
        ctx.view_matrix = Mat4(a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1)

    @contextmanager
    def activate(self) -> Iterator[Self]:
        previous = self._ctx.current_camera
        try:
            self.use()
            yield self
        finally:
            previous.use()

    def project(self, world_coordinate: Any) -> Vec2:
        return Vec2(*self._matrix.apply(world_coordinate[:2]))

    def unproject(self, screen_coordinate: Any) -> Vec3:
        return Vec3(*self._matrix.inverse().apply(screen_coordinate[:2]), 0)
