"""Straight-line code that waits: a coroutine owned by a node, on that node's time.

A task pauses while its node does not run, and ends at the node's cleanup. This is not asyncio:
the things that can be awaited are the ones here, a running action and a loading.
"""

from collections.abc import Callable, Coroutine, Generator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lunarcade.core.accounts import current_account
from lunarcade.core.context import current_director
from lunarcade.core.errors import Faults, LunarcadeError
from lunarcade.core.listeners import CustomEvent, CustomListener
from lunarcade.core.scheduler import EPSILON, MAX_CATCH_UP, checked_seconds

if TYPE_CHECKING:
    from lunarcade.core.director import Director
    from lunarcade.core.node import Node
    from lunarcade.core.scene import ArcadeView, Scene
    from lunarcade.core.switcher import Timed

T = TypeVar("T")


class Wait(Generic[T]):
    """Something that a task can await."""

    __slots__ = ()

    def __await__(self) -> Generator["Wait[T]", T, T]:
        return (yield self)

    def _hold(self, task: "Task") -> None:
        """Arrange for `task` to be woken."""
        raise NotImplementedError


class Outcome(Wait[T]):
    """A value that comes once, later. Any number of tasks can await it, before or after."""

    __slots__ = ("_done", "_value", "_watchers")

    def __init__(self) -> None:
        self._done = False
        self._value: Any = None
        self._watchers: list[Callable[[Any, bool], object]] | None = None

    @property
    def done(self) -> bool:
        return self._done

    def _hold(self, task: "Task") -> None:
        if self._done:
            task._wake(self._value, True)
        else:
            watchers = self._watchers = self._watchers or []
            watchers.append(task._wake)
            task._undo_wait = lambda: None if self._done else watchers.remove(task._wake)

    def _settle(self, value: T, at_once: bool = True) -> None:
        watchers, self._watchers, self._done, self._value = self._watchers, None, True, value
        if watchers:
            faults = Faults()
            for watcher in watchers:
                faults.call(watcher, value, at_once)
            faults.raise_first()


class _Seconds(Wait[None]):
    def __init__(self, seconds: float) -> None:
        self._seconds = checked_seconds(seconds, "the time to wait")

    def _hold(self, task: "Task") -> None:
        task._sleep(self._seconds)


class _Event(Wait[Any]):
    def __init__(self, name: str, read: Callable[[CustomEvent], object]) -> None:
        self._name, self._read = name, read

    def _hold(self, task: "Task") -> None:
        listener = CustomListener(self._name, lambda event: task._wake(self._read(event), True))
        listener._from_script = task._from_script
        task._undo_wait = task._node.add_listener(listener).remove
        listener._stamp = -1  # so that it hears the next event, even from within one under way


class _Question(Wait[Any]):
    def __init__(self, scene: "Scene | ArcadeView", transition: "Timed | None") -> None:
        self._scene, self._transition = scene, transition

    def _hold(self, task: "Task") -> None:
        answer: Outcome[Any] = Outcome()
        director = task._director()
        director.push_scene(self._scene, self._transition)
        pushed = director._stack.top  # for an Arcade view, the scene that was made for it
        assert pushed is not None
        director._switcher.results.expect(pushed, task._node._tree_top(), answer)
        answer._hold(task)


def wait(seconds: float = 0) -> Wait[None]:
    """Await this to let the node's time pass. With 0, go on in the next frame."""
    return _Seconds(seconds)


def wait_for_event(name: str) -> Wait[Any]:
    """Await this for the next custom event of a name. It gives the event's data."""
    return _Event(name, lambda event: event.data)


def ask(scene: "Scene | ArcadeView", transition: "Timed | None" = None) -> Wait[Any]:
    """Await this to push a scene. It gives what that closes with, or None if it is just popped."""
    return _Question(scene, transition)


class Task(Outcome[Any]):
    """What `Node.start_task` returns. Awaiting it gives the coroutine's result."""

    _from_script = False

    def __init__(self, node: "Node", coroutine: Coroutine[Any, Any, Any]) -> None:
        super().__init__()
        self._node, self._coroutine = node, coroutine
        self._woken: tuple[Any] | None = None  # what the coroutine gets when it next goes on
        self._asleep_for: float | None = None
        self._due_frame: int | None = None
        self._overslept = 0.0
        self._undo_wait: Callable[[], object] | None = None
        self._stepping = self._in_tick = False
        self._mod_account = current_account.get()
        self._timer = node.schedule(self._tick)
        if node._own_tasks is None:
            node._own_tasks = {}
        node._own_tasks[self] = None

    def cancel(self) -> None:
        """End the coroutine where it waits. Its `finally` blocks run, and it gives None."""
        self._finish(None, at_once=False)

    def _finish(self, value: Any, at_once: bool) -> None:
        if self._done:
            return
        self._timer.cancel()
        self._stop_waiting()
        assert self._node._own_tasks is not None
        del self._node._own_tasks[self]
        try:
            self._settle(value, at_once)
        finally:
            if not self._stepping:  # one that cancels itself goes on to its next wait
                self._coroutine.close()

    def _director(self) -> "Director":
        director = self._node._stage_director or current_director.get()
        if director is None:
            raise LunarcadeError(f"{self._node!r} has left its game, so its task cannot wait")
        return director

    def _stop_waiting(self) -> None:
        undo = self._undo_wait
        self._undo_wait = self._asleep_for = self._due_frame = None
        if undo is not None:
            undo()

    def _sleep(self, seconds: float) -> None:
        if seconds:
            # Waits in a row share one clock, so that ten tenths take a second at any frame rate.
            self._asleep_for, self._timer._armed = seconds - self._overslept, self._in_tick
        else:
            director = self._director()
            self._due_frame, self._timer._armed = director.frame_count + director._ticking, True

    def _wake(self, value: Any, at_once: bool) -> None:
        if self._done:
            return
        self._stop_waiting()
        self._woken, self._timer._armed = (value,), True
        if at_once and not self._stepping and self._node._active_on():
            self._go_on()

    def _tick(self, dt: float) -> None:
        self._in_tick = True
        try:
            if self._woken is not None:
                self._go_on()
            elif self._asleep_for is not None:
                self._asleep_for -= dt
                self._catch_up()
            elif self._due_frame is not None and self._director().frame_count >= self._due_frame:
                self._wake(None, True)
        finally:
            self._in_tick, self._overslept = False, 0.0

    def _catch_up(self) -> None:
        for _ in range(MAX_CATCH_UP):
            if self._asleep_for is None or self._asleep_for > EPSILON:
                return
            self._overslept = max(-self._asleep_for, 0)
            self._wake(None, True)

    def _go_on(self) -> None:
        if self._mod_account is None:
            self._step()
        else:
            self._mod_account.call("a task", self._step)

    def _step(self) -> None:
        """Run the coroutine until it waits for something that has not happened yet."""
        self._stepping = True
        try:
            refusal: Exception | None = None
            while not self._done and (self._woken is not None or refusal):
                (value,), self._woken = self._woken or (None,), None
                step = self._coroutine.throw(refusal) if refusal else self._coroutine.send(value)
                refusal = None if self._done else self._await(step)
        except StopIteration as end:
            self._finish(end.value, at_once=True)
        except BaseException as error:
            self.cancel()
            if (director := current_director.get()) and director._on_task_error:
                director._on_task_error(self, error)
            raise
        finally:
            self._stepping = False
            if self._done:
                self._coroutine.close()

    def _await(self, awaited: object) -> Exception | None:
        """Begin a wait. If that fails, return the error, to be raised at the `await`."""
        if not isinstance(awaited, Wait):
            return LunarcadeError(
                f"a node's task cannot await {awaited!r}, which is asyncio's; use lunarcade.wait()"
            )
        try:
            awaited._hold(self)
        except Exception as error:
            return error
        return None
