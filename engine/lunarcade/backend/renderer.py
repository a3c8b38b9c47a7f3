"""Draw a Director's frame: its scene or transition, then the node above all scenes."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import arcade
import PIL.Image
from arcade.gl import Framebuffer

from lunarcade.backend.compositor import Compositor
from lunarcade.backend.quads import TreePainter
from lunarcade.backend.shaders import offscreen
from lunarcade.core.director import Director
from lunarcade.core.geometry import BLACK, Rect, Size
from lunarcade.core.switcher import Playing
from lunarcade.core.viewport import Viewport
from lunarcade.drawing.runs import NORMAL
from lunarcade.transitions.picture import Source
from lunarcade.transitions.transition import Transition

if TYPE_CHECKING:
    from lunarcade.backend.slates import SlatePainter
    from lunarcade.drawing.slate import Overlay

_CLEAR = 0, 0, 0, 0


class _Layout(NamedTuple):
    view: Rect
    whole: tuple[int, int, int, int]  # the window
    area: tuple[int, int, int, int]  # the part of it that is not black bars
    pixels: tuple[int, int]  # of that part
    density: float


class Renderer:
    """Reads the scenes and never changes them. One renderer can serve any number of games."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.ctx = ctx
        self.trees = TreePainter(ctx)
        self._compositor = Compositor(ctx, self.trees.program)
        self._layout: tuple[object, _Layout] | None = None

    def draw(
        self, director: Director, target: Framebuffer, pixel_ratio: float = 1,
        overlay: "Overlay | None" = None,
    ) -> None:  # fmt: skip
        """Fill a framebuffer of the window's size. On a HiDPI screen `pixel_ratio` is above 1."""
        with self.ctx.enabled_only(self.ctx.BLEND), target.activate():
            if overlay is None:
                self.draw_in_place(director, pixel_ratio)
                return

            def draw_game() -> int:
                self.draw_in_place(director, pixel_ratio)
                self.ctx.finish()  # so that whoever times this sees the driver's share too
                return self.trees.draw_calls

            self._slates.draw(overlay(draw_game), target, pixel_ratio)

    @cached_property
    def _slates(self) -> "SlatePainter":
        from lunarcade.backend.slates import SlatePainter

        return SlatePainter(self.ctx)

    def draw_in_place(self, director: Director, pixel_ratio: float) -> None:
        """As `draw`, into the active framebuffer. Blending must be enabled, and nothing else."""
        ctx, target, playing = self.ctx, self.ctx.active_framebuffer, director._switcher.playing
        view, whole, area, pixels, density = self._layout_of(director.viewport, pixel_ratio)
        ctx.blend_func = NORMAL
        self.trees.begin_frame(director.pixel_art)
        target.viewport = whole
        target.clear(color=director.clear_color if area == whole else BLACK)
        if area != whole:
            target.viewport = area
            target.clear(color=director.clear_color, viewport=area)
        if playing is not None:
            self._draw_transition(director, playing, pixels, density)
        else:
            self._compositor.rest()
            for scene in director._switcher.shown:
                self.trees.draw(scene, view, density)
        if director.notification_node is not None:
            self.trees.draw(director.notification_node, view, density)
        self.trees.end_frame()

    def _layout_of(self, viewport: Viewport, pixel_ratio: float) -> _Layout:
        key = viewport.window_size, viewport._design, viewport.policy, pixel_ratio
        if self._layout is None or self._layout[0] != key:
            self._layout = key, _lay_out(viewport, pixel_ratio)
        return self._layout[1]

    def capture(self, director: Director, overlay: "Overlay | None" = None) -> PIL.Image.Image:
        """Return the frame as an opaque image of the window's size."""
        width, height = map(int, director.viewport.window_size)
        target = offscreen(self.ctx, (width, height))
        self.draw(director, target, overlay=overlay)
        data = target.read(components=4)
        del target
        self.ctx.gc()
        return PIL.Image.frombytes("RGB", (width, height), data, "raw", "RGBX", 0, -1)

    def start_afresh(self) -> None:
        """Have the next picture be the same to the last bit, whichever frames were drawn before."""
        self.trees.catch_up()
        self.trees.atlas.start_afresh()

    def _draw_transition(
        self, director: Director, playing: Playing, pixels: tuple[int, int], density: float
    ) -> None:
        view, transition = director.viewport.visible_rect, playing.transition
        assert isinstance(transition, Transition)
        old, new = playing.old_shown, director._switcher.shown
        shared = 0
        while shared < min(len(old), len(new)) and old[shared] is new[shared]:
            shared += 1
        if not transition._is_layered(brings_a_scene=len(new) > shared):
            shared = 0
        for scene in new[:shared]:
            self.trees.draw(scene, view, density)
        for source, scenes in (Source.OLD, old), (Source.NEW, new):
            background = _CLEAR if shared else director.clear_color if scenes else BLACK
            with self._compositor.canvas(source, pixels).activate() as canvas:
                canvas.clear(color=background)
                for scene in scenes[shared:]:
                    self.trees.draw(scene, view, density)
        self._compositor.draw(transition, playing.progress, Size(view.width, view.height))


def _lay_out(viewport: Viewport, pixel_ratio: float) -> _Layout:
    x, y = (max(0, int(edge)) for edge in viewport.window_rect[:2])
    width, height = map(int, viewport.window_size)
    view, area = viewport.visible_rect, (x, y, max(1, width - 2 * x), max(1, height - 2 * y))
    pixels = round(area[2] * pixel_ratio), round(area[3] * pixel_ratio)
    density = max(pixels[0] / view.width, pixels[1] / view.height)
    return _Layout(view, (0, 0, width, height), area, pixels, density)
