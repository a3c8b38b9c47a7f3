"""What Arcade code can leave set in OpenGL, and the blending that keeps a picture's alpha right."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import arcade
import pyglet.shapes
import pyglet.sprite
import pyglet.text.layout.base
import pyglet.text.layout.scrolling
from arcade.gl import enums
from pyglet import gl
from pyglet.math import Mat4

from lunarcade.backend.hosting.screen import Box

#: pyglet's text, shapes and sprites call OpenGL under names of their own, not through Arcade.
_BLENDERS: list[Any] = [
    gl, pyglet.shapes, pyglet.sprite, pyglet.text.layout.base, pyglet.text.layout.scrolling,
]  # fmt: skip
_blend_separately = gl.glBlendFuncSeparate


class GlState(NamedTuple):
    """The defaults are those of a new window. None stands for one that depends on its size."""

    camera: Any = None
    projection: Mat4 | None = None
    view: Mat4 = Mat4()
    viewport: Box | None = None
    scissor: Box | None = None
    flags: frozenset[int] = frozenset()
    blend: Any = enums.BLEND_DEFAULT
    wireframe: bool = False

    def changes_from(self, earlier: "GlState") -> "GlState":
        """Return the defaults, but for what has been set since `earlier`."""
        fields: Any = zip(self, earlier, GlState(), strict=True)
        return GlState(*(now if now != then else default for now, then, default in fields))


def read_state(ctx: arcade.ArcadeContext) -> GlState:
    return GlState(
        ctx.current_camera, ctx.projection_matrix, ctx.view_matrix, ctx.screen.viewport,
        ctx.screen.scissor, frozenset(ctx._flags), ctx.blend_func, ctx.wireframe,
    )  # fmt: skip


def write_state(ctx: arcade.ArcadeContext, state: GlState) -> None:
    """Set a state that has no None for its camera, projection or viewport."""
    assert state.projection is not None and state.viewport is not None
    ctx.current_camera = state.camera
    if ctx.projection_matrix != state.projection:
        ctx.projection_matrix = state.projection
    if ctx.view_matrix != state.view:
        ctx.view_matrix = state.view
    if ctx.screen.viewport != state.viewport:
        ctx.screen.viewport = state.viewport
    if ctx.screen.scissor != state.scissor:
        ctx.screen.scissor = state.scissor
    if ctx.wireframe != state.wireframe:
        ctx.wireframe = state.wireframe
    # These are set even if they seem unchanged, since pyglet changes them behind Arcade's back.
    ctx.disable(*ctx._flags - state.flags)  # type: ignore[no-untyped-call]
    ctx.enable_only(*state.flags)
    ctx.blend_func = state.blend


def unbind_sampler() -> None:
    """A sampler left on the first texture unit would override how the engine's images filter."""
    gl.glBindSampler(0, 0)


@contextmanager
def premultiplying(ctx: arcade.ArcadeContext) -> Iterator[None]:
    """Make ordinary drawing leave premultiplied alpha. The colours that it gives do not change.

    Arcade's usual blend applies the colour's factors to alpha too, which makes holes in what is
    opaque. Sprite lists and text each set it anew, so it cannot just be set once beforehand.
    """
    before = [module.glBlendFunc for module in _BLENDERS], gl.glBlendFuncSeparate
    for module in _BLENDERS:
        module.glBlendFunc = _blend
    gl.glBlendFuncSeparate = _blend_unless_told  # type: ignore[assignment]
    try:
        ctx.blend_func = ctx.blend_func
        yield
    finally:
        for module, function in zip(_BLENDERS, before[0], strict=True):
            module.glBlendFunc = function
        gl.glBlendFuncSeparate = before[1]


def _blend(source: int, destination: int) -> None:
    if destination == enums.ONE:  # light covers nothing
        _blend_separately(source, destination, enums.ZERO, enums.ONE)
    else:
        _blend_separately(source, destination, enums.ONE, enums.ONE_MINUS_SRC_ALPHA)


def _blend_unless_told(*factors: Any) -> None:
    if factors[:2] == factors[2:]:
        _blend(*factors[:2])
    else:
        _blend_separately(*factors)
