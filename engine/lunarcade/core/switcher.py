"""Bring what is running into line with the stack. This is the only caller of a scene's hooks.

From joining the stack to leaving it, a scene sees exactly
`retain (enter enter-finish exit-start exit)* cleanup release`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lunarcade.core import lifecycle
from lunarcade.core.listeners import DirectorEvent
from lunarcade.core.node import Node
from lunarcade.core.results import Results
from lunarcade.core.scene import Scene
from lunarcade.core.scheduler import EPSILON, checked_seconds, next_stamp
from lunarcade.core.stack import SceneStack

if TYPE_CHECKING:
    from lunarcade.core.director import Director


class Timed:
    """All that the Director knows of a transition: how long it lasts."""

    def __init__(self, duration: float) -> None:
        if not isinstance(duration, int | float):
            raise TypeError(f"a transition's duration is a number of seconds, got {duration!r}")
        self.duration = checked_seconds(duration, "a transition's duration")


@dataclass(slots=True)
class Playing:
    """A transition under way."""

    transition: Timed
    old: Scene | None
    new: Scene
    old_shown: tuple[Scene, ...]
    elapsed: float = 0

    @property
    def progress(self) -> float:
        return min(1, self.elapsed / self.transition.duration)


class Switcher:
    def __init__(self, director: "Director") -> None:
        self.stack = SceneStack()
        self.running: Scene | None = None
        #: What is drawn, back to front: the running scene, and those that show through it.
        self.shown: tuple[Scene, ...] = ()
        self.playing: Playing | None = None
        self.results = Results()
        self.next_transition: Timed | None = None
        self.on_enter: Callable[[Scene], object] = lambda scene: None
        self._director = director
        self._faults = director._faults

    def reach_switch_point(self, dt: float) -> None:
        if self.playing is not None:
            self.playing.elapsed += dt
            if self.playing.elapsed + EPSILON >= self.playing.transition.duration:
                self._finish_transition(self.playing)
        else:
            self._reconcile()
        if self.playing is None:
            self.results.deliver(self._faults)

    def _reconcile(self) -> None:
        # Read the top first: the hooks below may edit the stack, and that waits a frame.
        incoming, transition = self.stack.top, self.next_transition
        old_shown, self.shown, self.next_transition = self.shown, self.stack.showing(), None
        for scene in self.stack.departed:
            if scene is not self.running:
                self._retire_if_departed(scene)
        if incoming is not None and incoming is not self.running:
            self._switch_to(incoming, transition, old_shown)

    def tear_down(self) -> None:
        """End every stay. The Director refuses stack calls meanwhile."""
        if self.playing is not None:
            self._finish_transition(self.playing)
        if self.running is not None:
            lifecycle.start_exiting(self.running, self._faults)
            lifecycle.exit_(self.running, self._faults)
        self.stack.keep(0)
        for scene in self.stack.departed:
            self._retire_if_departed(scene)
        self.running, self.next_transition, self.shown = None, None, ()
        self.results.clear()

    def retain(self, root: Node) -> None:
        """Begin a stay. If the script engine raises, nothing has changed."""
        if self._director.script_engine is not None:
            self._director.script_engine.retain_script_object(self._director, root)
        root._held_as_root_by = self._director
        lifecycle.begin_life(root)

    def release(self, root: Node) -> None:
        root._held_as_root_by = None
        if (engine := self._director.script_engine) is not None:
            self._faults.call(engine.release_script_object, self._director, root)

    def _switch_to(
        self, new: Scene, transition: Timed | None, old_shown: tuple[Scene, ...]
    ) -> None:
        old, plays = self.running, transition is not None and transition.duration > 0
        self._director.events._announce(DirectorEvent.BEFORE_SET_NEXT_SCENE, self._faults)
        self._director.input._interrupt()
        if transition is not None and plays:
            self.playing = Playing(transition, old, new, old_shown)
        if old is not None:
            lifecycle.start_exiting(old, self._faults)
            if not plays:
                self._exit(old)
                self._retire_if_departed(old)
        self.running, new._stage_rank = new, next_stamp()
        self.on_enter(new)
        lifecycle.enter(new, self._director, self._faults)
        if not plays:
            lifecycle.finish_entering(new, self._faults)
        self._director._resizes.note_entry(new)
        if not plays:
            self._director.events._announce(DirectorEvent.AFTER_SET_NEXT_SCENE, self._faults)

    def _exit(self, scene: Scene) -> None:
        self._director._resizes.note_exit(scene)
        lifecycle.exit_(scene, self._faults)

    def _finish_transition(self, playing: Playing) -> None:
        self.playing = None
        if playing.old is not None:
            self._exit(playing.old)
        lifecycle.finish_entering(playing.new, self._faults)
        if playing.old is not None:
            self._retire_if_departed(playing.old)
        self._director.events._announce(DirectorEvent.AFTER_SET_NEXT_SCENE, self._faults)

    def _retire_if_departed(self, scene: Scene) -> None:
        # Checked this late because an earlier hook may have pushed the scene back.
        if self.stack.has_departed(scene):
            self.stack.forget(scene)
            lifecycle.clean_up(scene, self._faults)
            self.results.note_end_of_stay(scene)
            self._director._resizes.forget(scene)
            self.release(scene)
