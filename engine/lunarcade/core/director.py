"""The Director: the scene stack's public face, and the order of one frame.

A stack call only edits the stack. Its effect shows at the next switch point, which comes after
the frame's updates and before it is drawn.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from lunarcade.core import family, lifecycle
from lunarcade.core.accounts import current_account
from lunarcade.core.attachments import LateStep
from lunarcade.core.context import current_director
from lunarcade.core.errors import DirectorError, Faults
from lunarcade.core.events import EventDispatcher
from lunarcade.core.geometry import BLACK, Color, Pair, to_color
from lunarcade.core.input import Input
from lunarcade.core.listeners import DirectorEvent
from lunarcade.core.node import Node
from lunarcade.core.resizes import Resizes
from lunarcade.core.scene import ArcadeView, Scene, as_scene
from lunarcade.core.scheduler import Scheduler, checked_seconds
from lunarcade.core.switcher import Switcher, Timed
from lunarcade.core.viewport import Viewport
from lunarcade.core.witness import Witness

T = TypeVar("T")


class RetainsScripts(Protocol):
    """What the Director asks of a script engine."""

    def retain_script_object(self, owner: Any, target: Any, /) -> object: ...

    def release_script_object(self, owner: Any, target: Any, /) -> object: ...


class Director:
    """Runs a stack of scenes. It needs no window, and a process can have many."""

    def __init__(self, script_engine: RetainsScripts | None = None) -> None:
        self.script_engine = script_engine
        self._faults = Faults()
        self.scheduler = Scheduler()
        self.events = EventDispatcher()
        self.input = Input(self.events, self._faults)
        self._resizes = Resizes(self)
        self.viewport = Viewport(self._resizes.note_change)
        self._switcher = Switcher(self)
        self._stack = self._switcher.stack
        self._late_step = LateStep()
        self._notification_node: Node | None = None
        self._clear_color = BLACK
        #: Whether images keep sharp, square pixels when scaled, unless they say otherwise.
        self.pixel_art = False
        self._time_scale = 1.0
        self._frame_interval = 1 / 60
        self._frame_count = 0
        self._delta_time = self._seconds_ticked = 0.0
        self._wall_clock: Callable[[], float] | None = None  # given by whoever opens a window
        self._before_python: Callable[[], object] | None = None  # likewise
        self._witness: Witness | None = None
        self._paused = self._animation_stopped = self._zero_next_dt = False
        self._ticking = False
        self._end_asked = self._restart_asked = self._awaiting_scene = False
        self._tearing_down = self._ended = self._replaced_nothing = False
        # Set by the first action that runs here.
        self._advance_actions: Callable[[Director, float], object] | None = None
        # Set by the game that owns this Director.
        self._services: dict[type, Any] = {}
        self._before_switch: Callable[[], object] | None = None
        self._before_end: Callable[[], object] | None = None
        self._after_restart: Callable[[], object] | None = None
        self._after_frame: Callable[[], object] | None = None
        self._on_task_error: Callable[[Any, BaseException], object] | None = None

    @property
    def running_scene(self) -> Scene | None:
        """The scene that entered last. It follows the top of the stack at each switch point."""
        return self._switcher.running

    @property
    def scene_stack(self) -> tuple[Scene, ...]:
        """The stack, bottom first, with every call so far applied."""
        return tuple(self._stack)

    @property
    def in_transition(self) -> bool:
        return self._switcher.playing is not None

    @property
    def ended(self) -> bool:
        return self._ended

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def frame_count(self) -> int:
        """How many frames have been completed."""
        return self._frame_count

    @property
    def time_scale(self) -> float:
        """Multiplies the time of every scene and timer. Transitions ignore it."""
        return self._time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self._time_scale = checked_seconds(scale, "a time scale")

    @property
    def frame_interval(self) -> float:
        """The least seconds between frames in a window."""
        return self._frame_interval

    @frame_interval.setter
    def frame_interval(self, seconds: float) -> None:
        if not 0 <= seconds <= 1:
            raise ValueError(f"a frame interval is from 0 to 1 second, as 1/60; got {seconds!r}")
        self._frame_interval = seconds

    @property
    def clear_color(self) -> Color:
        """The colour behind all scenes."""
        return self._clear_color

    @clear_color.setter
    def clear_color(self, color: Pair) -> None:
        self._clear_color = to_color(color)

    @property
    def notification_node(self) -> Node | None:
        """A node that runs and is drawn above all scenes. It enters and exits as it is assigned."""
        return self._notification_node

    @notification_node.setter
    def notification_node(self, node: Node | None) -> None:
        if node is self._notification_node:
            return
        if node is not None:
            self._refuse_during_shutdown("set the notification node")
            if not isinstance(node, Node):
                raise DirectorError(f"the notification node must be a node or None, got {node!r}")
            self._check_unattached(node)
            self._switcher.retain(node)
        faults = Faults()
        with self._as_current():
            self._swap_notification_node(node, faults)
        faults.raise_first()

    def run_with_scene(self, scene: Scene | ArcadeView, transition: Timed | None = None) -> None:
        """Start with the first scene."""
        self._check_call("run a scene", transition)
        if self._stack:
            raise DirectorError(
                f"cannot run a first scene: {self._stack.top!r} is on the stack already; "
                "replace it or push the new one"
            )
        self.push_scene(scene, transition)
        self.start_animation()

    def push_scene(self, scene: Scene | ArcadeView, transition: Timed | None = None) -> None:
        """Cover the top scene, which keeps its state and waits."""
        self._check_call("push a scene", transition)
        scene = as_scene(scene)
        self._admit(scene)
        actor = self._acting_root()
        pusher, account = actor if actor in self._stack else self._stack.top, current_account.get()
        # What a mod pushes over one of the game's scenes does not answer to that scene.
        if pusher is not None and account in (None, pusher._mod_account):
            self._switcher.results.expect(scene, pusher)
        self._stack.push(scene)
        self._switcher.next_transition = transition

    def replace_scene(self, scene: Scene | ArcadeView, transition: Timed | None = None) -> None:
        """Swap the top scene for another. On an empty stack, start it."""
        self._check_call("replace a scene", transition)
        scene = as_scene(scene)
        top = self._stack.top
        if top is not None and scene is top:
            return
        self._admit(scene)
        self._replaced_nothing |= top is None
        if top is not None:
            self._stack.remove(top)
            self._switcher.results.hand_over(top, scene)
        self._stack.push(scene)
        self._switcher.next_transition = transition

    def pop_scene(self, transition: Timed | None = None) -> None:
        """Remove the top scene. If the stack is still empty at the switch point, the game ends."""
        self._check_call("pop a scene", transition)
        if not self._stack:
            raise DirectorError("cannot pop a scene: the stack is empty")
        self._stack.keep(len(self._stack) - 1)
        self._switcher.next_transition = transition

    def pop_to_root_scene(self, transition: Timed | None = None) -> None:
        """Remove all scenes but the bottom one."""
        self.pop_to_scene_stack_level(1, transition)

    def pop_to_scene_stack_level(self, level: int, transition: Timed | None = None) -> None:
        """Keep the bottom `level` scenes. Level 0 is `end()`."""
        self._check_call("pop scenes", transition)
        if not isinstance(level, int) or level < 0:
            raise DirectorError(f"a stack level is a whole number, 0 or more; got {level!r}")
        if level == 0:
            self.end()
        elif level < len(self._stack):
            self._stack.keep(level)
            self._switcher.next_transition = transition

    def remove_scene(self, scene: Scene | ArcadeView, transition: Timed | None = None) -> None:
        """Take a scene from anywhere in the stack. The transition plays if it is the top one."""
        self._check_call("remove a scene", transition)
        scene = as_scene(scene)
        if scene not in self._stack:
            raise DirectorError(f"cannot remove {scene!r}: it is not on the stack")
        if scene is self._stack.top:
            self._switcher.next_transition = transition
        self._stack.remove(scene)

    def end(self) -> None:
        """End the game at the next switch point. This cannot be withdrawn."""
        self._end_asked = True

    def restart(self) -> None:
        """At the next switch point, clean up all scenes and drop all timers and listeners.

        A game then starts its entry scene again. A bare Director waits to be given a scene.
        """
        self._refuse_during_shutdown("restart")
        self._restart_asked = True

    def pause(self) -> None:
        """Stop game time. Input, scene switches, transitions and drawing go on."""
        self._paused = True

    def resume(self) -> None:
        """Let game time run again. The next frame counts as 0 seconds."""
        if self._paused:
            self._paused, self._zero_next_dt = False, True

    def stop_animation(self) -> None:
        """Skip whole frames until `start_animation`. The game can still end."""
        self._animation_stopped = True

    def start_animation(self) -> None:
        """Play frames again. The next one counts as 0 seconds."""
        if self._animation_stopped:
            self._animation_stopped, self._zero_next_dt = False, True

    def tick(self, dt: float) -> None:
        """Run one frame of `dt` seconds, without drawing.

        If game code raises, the frame is completed first and then the first error is raised.
        """
        self._run_frame(dt, None)

    def _run_frame(self, dt: float, draw: Callable[[], object] | None) -> None:
        if self._ended:
            return
        if self._ticking:
            raise DirectorError("tick() was called from inside a frame")
        if not math.isfinite(dt):
            raise DirectorError(f"a frame's dt must be a finite number of seconds, got {dt!r}")
        self._ticking = True
        self._seconds_ticked += max(dt, 0.0)
        try:
            with self._as_current():
                self._play_frame(max(dt, 0.0), draw)
                if self._after_frame is not None:
                    self._faults.call(self._after_frame)
        finally:
            self._ticking = False
        self._faults.raise_first()

    def _play_frame(self, dt: float, draw: Callable[[], object] | None) -> None:
        # An end that was asked for between frames runs no further update.
        animated = not self._animation_stopped and not self._end_asked
        if animated:
            self._update(dt)
        else:
            self.input._skip()
        if self._before_switch is not None:
            self._faults.call(self._before_switch)
        if self._end_asked or not (self._stack or self._awaiting_scene or self._restart_asked):
            self._shut_down()
            return
        if self._restart_asked:
            self._start_over()
        if animated:
            self._switcher.reach_switch_point(dt)
            self._present(draw)

    def _update(self, dt: float) -> None:
        self._delta_time, self._zero_next_dt = 0.0 if self._zero_next_dt else dt, False
        self._late_step.begin_frame()
        self._resizes.announce()
        top = self._stack.top
        self._late_step.note_input(True)
        self.input._deliver(self.in_transition, lambda: self._stack.top is not top)
        self._late_step.note_input(False)
        if not self._paused:
            self._announce(DirectorEvent.BEFORE_UPDATE)
            scaled = self._delta_time * self._time_scale
            if self._advance_actions is not None:
                self._faults.call(self._advance_actions, self, scaled)
            self.scheduler._tick(scaled, self._faults)
            self._announce(DirectorEvent.AFTER_UPDATE)
        listeners = self.events._listeners(DirectorEvent.BEFORE_DRAW)
        if any(not each._engines_own for each in listeners) and self._keeps_its_scene():
            self._late_step.run_physics_early(self._game_seconds, self._faults)
        self._announce(DirectorEvent.BEFORE_DRAW)

    @property
    def _game_seconds(self) -> float:
        return 0 if self._paused else self._delta_time * self._time_scale

    def _keeps_its_scene(self) -> bool:
        ends = self._end_asked or self._restart_asked
        return self._stack.top is self.running_scene and not ends

    def _present(self, draw: Callable[[], object] | None) -> None:
        self._resizes.catch_up()
        self._late_step.run(self._game_seconds, self._faults)
        family.sort_running()
        if draw is not None:
            self._faults.call(draw)
        if self.running_scene is not None:
            self._announce(DirectorEvent.AFTER_VISIT)
        self._announce(DirectorEvent.AFTER_DRAW)
        self._frame_count += 1

    def _shut_down(self) -> None:
        if self._before_end is not None:
            self._faults.call(self._before_end)
        self._tear_down()
        self._announce(DirectorEvent.RESET)
        self.scheduler._clear()
        for listener in self.events._all():
            listener.remove()
        self._ended = True

    def _start_over(self) -> None:
        self._tear_down()
        self.scheduler._clear()
        self._tearing_down = self._restart_asked = self._paused = False
        self._time_scale, self._awaiting_scene = 1.0, True
        # What a listener of this event sets up belongs to the new run, and stays.
        listeners = self.events._all()
        self._announce(DirectorEvent.RESET)
        for listener in listeners:
            listener.remove()
        if self._after_restart is not None and not self._stack:
            self._faults.call(self._after_restart)

    def _tear_down(self) -> None:
        self._tearing_down = True
        self._switcher.tear_down()
        self._swap_notification_node(None, self._faults)
        self.input._forget_listeners()

    def _swap_notification_node(self, node: Node | None, faults: Faults) -> None:
        old, self._notification_node = self._notification_node, node
        if old is not None:
            lifecycle.start_exiting(old, faults)
            lifecycle.exit_(old, faults)
            lifecycle.clean_up(old, faults)
            self._switcher.release(old)
        if node is not None and node is self._notification_node:
            node._stage_rank = math.inf
            lifecycle.enter(node, self, faults)
            lifecycle.finish_entering(node, faults)

    def _running_roots(self) -> list[Node]:
        playing = self._switcher.playing
        roots = playing.old if playing else None, self.running_scene, self._notification_node
        return [root for root in roots if root is not None]

    def _acting_root(self) -> Node | None:
        """Return the root of the tree whose code is running, as far as that is known."""
        root = self.scheduler._acting_root
        return self.running_scene if root is None else root

    def _announce(self, event: DirectorEvent) -> None:
        self.events._announce(event, self._faults)

    def _witnessed(self, kind: str, live: T) -> T:
        """Return a value from outside the game or, in a replay, the one that was recorded."""
        return live if self._witness is None else self._witness.read(kind, live)

    @property
    def _viewport_changed(self) -> bool:
        return self._resizes.pending

    @_viewport_changed.setter
    def _viewport_changed(self, changed: bool) -> None:
        if changed and not self._resizes.pending:
            self._resizes.note_change()
        self._resizes.pending = changed

    @contextmanager
    def _as_current(self) -> Iterator[None]:
        token = current_director.set(self)
        try:
            yield
        finally:
            current_director.reset(token)

    def _refuse_during_shutdown(self, what: str) -> None:
        if self._tearing_down:
            state = "has ended" if self._ended else "is shutting down"
            raise DirectorError(f"cannot {what}: the game {state}")

    def _check_call(self, what: str, transition: Timed | None) -> None:
        self._refuse_during_shutdown(what)
        if transition is not None and not isinstance(transition, Timed):
            raise DirectorError(
                f"cannot {what}: expected a transition such as transitions.Fade(0.5), "
                f"got {transition!r}"
            )

    def _admit(self, scene: Scene) -> None:
        """Begin or continue the stay of a scene that is about to join the stack."""
        if not isinstance(scene, Scene):
            hint = f"; make one with {scene.__name__}()" if isinstance(scene, type) else ""
            raise DirectorError(f"expected a scene, got {scene!r}{hint}")
        if scene in self._stack:
            raise DirectorError(f"{scene!r} is on the stack already; make a new scene")
        if not self._stack.has_departed(scene):
            self._check_unattached(scene)
            self._switcher.retain(scene)
        self._awaiting_scene = False

    def _check_unattached(self, node: Node) -> None:
        if node._freed_because is not None:
            raise DirectorError(
                f"{node!r} has been freed, because {node._freed_because}; make a new one, "
                "or retain it to keep it"
            )
        if node._held_as_root_by is self:
            state = (
                "the notification node" if node is self._notification_node else "being cleaned up"
            )
            raise DirectorError(f"{node!r} is {state}; make a new one")
        if node._held_as_root_by is not None:
            raise DirectorError(f"{node!r} belongs to another Director")
        if node._tree_parent is not None:
            raise DirectorError(f"{node!r} is a child of {node._tree_parent!r}; remove it first")
