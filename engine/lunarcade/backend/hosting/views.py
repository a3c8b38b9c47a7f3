"""An `arcade.View` as a scene, or as a layer of one.

A view draws once a frame into a canvas of its own, whether or not there is a window, since views
and GUI layouts do work in `on_draw`. The renderer shows that canvas, which keeps the last picture
while the view is hidden.
"""

from contextlib import nullcontext
from typing import TYPE_CHECKING, Any
from weakref import WeakMethod

import arcade
from arcade.clock import GLOBAL_FIXED_CLOCK
from arcade.gl import Framebuffer

from lunarcade.backend.hosting.driver import Driver
from lunarcade.backend.hosting.gl_state import GlState, premultiplying
from lunarcade.backend.hosting.guest import Guest
from lunarcade.backend.hosting.host import Host
from lunarcade.backend.hosting.picture import new_canvas
from lunarcade.backend.hosting.screen import Aim, Behind
from lunarcade.core.attachments import LateRank
from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.geometry import Pair, Rect
from lunarcade.core.listeners import CustomListener, DirectorEvent
from lunarcade.core.scene import Layer, Scene
from lunarcade.drawing.drawn import Foreign, ForeignPlace

if TYPE_CHECKING:
    from arcade.gui import UIManager, UIWidget


class ViewScene(Scene):
    """The scene of a view. Stack calls make one when they are given a view.

    Its children are drawn over the view, and hear input first. As an `overlay`, the view's
    `clear()` leaves the scenes below visible.
    """

    def __init__(
        self, view: arcade.View, *, overlay: bool | None = None, name: str | None = None
    ) -> None:
        self._view_picture = self._adopt_as_part(_Picture(view))
        super().__init__(name=type(view).__name__ if name is None else name)
        if overlay is not None or getattr(view, "overlay", None) is True:
            self.overlay = overlay is not False
        self._view_picture._guest.scene = self

    @property
    def view(self) -> arcade.View:
        return self._view_picture.view

    def on_result(self, result: Any) -> None:
        """Passes the result on, if the view has an `on_result` method."""
        if (hear := getattr(self.view, "on_result", None)) is not None:
            self._view_picture._guest.call(hear, result)


class ViewLayer(Layer):
    """A view inside a scene. It can be moved, turned and faded, and its mouse follows.

    If it is `see_through`, the view's `clear()` leaves what is behind visible.
    """

    def __init__(
        self, view: arcade.View, *, see_through: bool = False, position: Pair | None = None,
        name: str | None = None,
    ) -> None:  # fmt: skip
        super().__init__(position=position, name=name)
        self.cascade_opacity = self.cascade_color = True
        self._view_picture = self._adopt_as_part(_Picture(view, see_through))
        self.content_size = self._view_picture._size

    @property
    def view(self) -> arcade.View:
        return self._view_picture.view


class GuiLayer(ViewLayer):
    """Widgets of `arcade.gui`. The layer enables and draws its manager, so the game need not."""

    def __init__(
        self, manager: "UIManager | None" = None, *, position: Pair | None = None,
        name: str | None = None,
    ) -> None:  # fmt: skip
        from arcade.gui import UIManager

        with Host.current().lending():
            self.manager = UIManager() if manager is None else manager
            self.manager.disable()
            view = _GuiView(self.manager)
        super().__init__(view, see_through=True, position=position, name=name)

    def add(self, widget: "UIWidget", **options: Any) -> Any:
        """As the manager's `add`. It returns the widget."""
        return self.manager.add(widget, **options)


class _GuiView(arcade.View):
    def __init__(self, manager: "UIManager") -> None:
        super().__init__(manager.window)
        self._manager = manager

    def on_show_view(self) -> None:
        self._manager.enable()

    def on_hide_view(self) -> None:
        self._manager.disable()

    def on_draw(self) -> None:
        self._manager.draw()


def scene_of(view: arcade.View) -> ViewScene | None:
    """Return the scene that was last made for a view, until that scene's cleanup."""
    guest: Guest | None = vars(view).get("_arcade_guest")
    return guest.scene if guest else None


def show_view(director: Director, view: arcade.View) -> None:
    """Replace the top scene or, if the view is on the stack already, go back to it."""
    if not isinstance(view, arcade.View):
        raise TypeError(f"Window.show_view() takes an arcade.View, but it got a {type(view)}.")
    scene = scene_of(view) or ViewScene(view)
    levels = [level for level, each in enumerate(director._stack, 1) if each is scene]
    if not levels:
        director.replace_scene(scene)
    elif levels[0] < len(director._stack):
        director.pop_to_scene_stack_level(levels[0])
    elif scene._view_picture._guest.shown:
        scene._view_picture.hide()
        scene._view_picture.show()


class _Picture(Driver, Foreign):
    _late_rank = LateRank.EFFECTS

    def __init__(self, view: arcade.View, see_through: bool = False) -> None:
        if not isinstance(view, arcade.View):
            hint = f"; make one with {view.__name__}()" if isinstance(view, type) else ""
            raise TypeError(f"expected an arcade.View, got {view!r}{hint}")
        if getattr(view, "window", None) is None:
            raise LunarcadeError(f"{type(view).__name__}.__init__ must call super().__init__()")
        host = Host.current()
        if view.window is not host.window:
            raise LunarcadeError(
                f"{type(view).__name__} was made for another window; make it inside the game, as "
                "with lunarcade.run(TheClass), or put the Director in that window with "
                "lunarcade.interop.DirectorView"
            )
        super().__init__(host.guest_for(view))
        self.view, self._see_through = view, see_through
        self._canvas: Framebuffer | None = None
        self._handlers: dict[str, Any] | None = None  # the view's own, while it is shown
        self._as_last_drawn: tuple[GlState, arcade.types.Color, bool] | None = None
        self._size = host.size
        if not self._guest.has_updated:
            self._guest.state = host.state_for_newcomer()
            self._take_over_handlers()

    def _take_over_handlers(self) -> None:
        """A view that was made outside the game has enabled its managers on the real window."""
        stack = self._guest.host.window._event_stack
        belongings = {id(value) for value in vars(self.view).values()} - {id(self.view.window)}
        for frame in reversed(list(stack)):
            methods = [handler() for handler in frame.values() if isinstance(handler, WeakMethod)]
            if methods and all(id(getattr(m, "__self__", m)) in belongings for m in methods):
                stack.remove(frame)
                self._guest.events.push_handlers(*methods)

    def on_enter(self) -> None:
        super().on_enter()
        if isinstance(self.parent, ViewScene):
            self._guest.scene = self.parent
        if self._as_last_drawn is not None:  # the scenes above have had the window since
            window = self._guest.host.window
            self._guest.state, window.background_color, pointer = self._as_last_drawn
            window.set_mouse_visible(pointer)
        self.show()

    def on_exit_transition_did_start(self) -> None:
        super().on_exit_transition_did_start()
        window, director = self._guest.host.window, self.director
        if not window._mouse_visible and not isinstance(director._stack.top, ViewScene):
            window.set_mouse_visible(True)
        self.hide()

    def on_cleanup(self) -> None:
        director, self._as_last_drawn = self._tree_top()._held_as_root_by, None
        if self._guest.scene is self.parent:
            self._guest.scene = None
        if director is None or director._tearing_down:
            self._free_canvas()
            return

        def free_unless_seen(event: object) -> None:
            if not director.in_transition:
                listener.remove()
                if self._cleaned_up:
                    self._free_canvas()

        # A scene under an overlay is cleaned up before the transition that still shows it.
        listener = CustomListener(DirectorEvent.AFTER_DRAW, free_unless_seen)
        director.events.add_listener(listener)

    def show(self) -> None:
        events = self._guest.events
        names = {name for name in events.event_types if hasattr(self.view, name)} - {"on_show"}
        events.push_handlers(**{name: getattr(self.view, name) for name in names})
        self._handlers = events._event_stack[0]
        self._fit_canvas()
        self._guest.call(self.view.on_show_view)

    def hide(self) -> None:
        events, handlers, self._handlers = self._guest.events, self._handlers, None
        if handlers is not None:
            try:
                self._guest.call(self.view.on_hide_view)
            finally:
                events._event_stack = [each for each in events._event_stack if each is not handlers]

    def _to_guest(self, position: Pair) -> Pair:
        return self.to_local(position)

    def _is_current(self) -> bool:
        return super()._is_current() and all(node.visible for node in self._lineage())

    def _send(self, event: Any, name: str, *args: object) -> bool:
        loose = self._guest.host.loose
        if loose.events._event_stack and loose.dispatch(name, *args):
            return True
        return super()._send(event, name, *args)

    def _update(self, dt: float) -> None:
        guest, host, director = self._guest, self._guest.host, self.director
        guest.has_updated = True
        # Arcade has one clock. The first view of a frame ticks it, and the others follow.
        if host.ticked_in != (frame := (id(director), director.frame_count)):
            host.ticked_in, before = frame, GLOBAL_FIXED_CLOCK.ticks
            host.loose.run_timers(dt)
            host.window._dispatch_updates(dt)
            host.fixed_steps = GLOBAL_FIXED_CLOCK.ticks - before
        else:
            for _ in range(host.fixed_steps):
                guest.dispatch("on_fixed_update", GLOBAL_FIXED_CLOCK.rate)
            super()._update(dt)

    def _take_late_step(self, dt: float) -> None:
        if self._guest.shown and all(node.visible for node in self._lineage()):
            self._paint()

    def _paint(self) -> None:
        guest, host = self._guest, self._guest.host
        self._fit_canvas()
        self._follow_size()
        if not guest.has_updated:  # Arcade never draws a first view before updating it
            guest.call(self._update, self.director.frame_interval or 1 / 60)
        assert self._canvas is not None
        see_through = self._is_see_through()
        if see_through:
            self._canvas.clear()

        def draw() -> None:
            with premultiplying(host.ctx) if see_through else nullcontext():
                guest.dispatch("on_draw")

        guest.call(draw)
        self._as_last_drawn = guest.state, host.window.background_color, host.window._mouse_visible
        host.ctx.gc()  # without a window, nothing else would

    def _is_see_through(self) -> bool:
        return self._see_through or getattr(self.parent, "overlay", None) is True

    def _fit_canvas(self) -> None:
        host = self._guest.host
        self._size, pixels = host.size, host.pixels
        if self._canvas is None or self._canvas.size != pixels:
            self._canvas = new_canvas(host.ctx, pixels)
        behind = Behind.SEE_THROUGH if self._is_see_through() else Behind.OPAQUE
        whole = 0, 0, *pixels
        self._guest.aim = Aim(self._canvas, whole, Rect(0, 0, *self._size), whole, behind)

    def _free_canvas(self) -> None:
        guest = self._guest
        if guest.aim is not None and guest.aim.target is self._canvas:
            guest.aim = None
        self._canvas = None
        guest.host.ctx.gc()
        guest.host.ctx.gc()  # the textures, which the framebuffer held until now

    def _draw_foreign(self, place: ForeignPlace) -> None:
        director = self._tree_top()._held_as_root_by
        if self._canvas is None and director is not None:
            # It went under an overlay without ever running, and has no picture yet.
            with director._as_current():
                try:
                    self.show()
                    self._paint()
                finally:
                    self.hide()
        if self._canvas is not None:
            opaque = not self._is_see_through()
            self._guest.host.painter.draw(self._canvas, self._size, place, opaque)
