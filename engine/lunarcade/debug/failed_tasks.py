"""Begin tasks again that an error has ended, since a coroutine cannot go on after one."""

import gc
import inspect
from collections.abc import Callable, Coroutine
from functools import partial
from types import FunctionType
from typing import Any

from lunarcade.core.tasks import Task
from lunarcade.game.traceback import causes

_Call = Callable[[], Coroutine[Any, Any, Any]]


class FailedTasks:
    def __init__(self) -> None:
        #: By the error's first cause: of tasks that it has passed through, the outermost is kept.
        self._latest: dict[int, tuple[Task, BaseException]] = {}
        self._waiting: list[tuple[Task, _Call]] = []

    def note(self, task: Task, error: BaseException) -> None:
        if task._mod_account is None:
            self._latest[id([*causes(error)][-1])] = task, error

    def settle(self, uncaught: bool) -> None:
        """Keep the tasks that were noted since the last call, unless the game caught the error."""
        latest, self._latest = self._latest, {}
        for task, error in latest.values() if uncaught else ():
            if call := _call_of(task, error):
                self._waiting.append((task, call))

    def begin_again(self) -> bool:
        """Return whether there were any."""
        waiting, self._waiting = self._waiting, []
        for task, call in waiting:
            if task._node._tree_top()._held_as_root_by is not None:
                # The same object, so that whoever holds it can still cancel it.
                Task.__init__(task, task._node, call())
                task._wake(None, at_once=False)
        return bool(waiting)


def _call_of(task: Task, error: BaseException) -> _Call | None:
    """Return the call that made a task's coroutine. A reload gives its function the new code."""
    code, step = getattr(task._coroutine, "cr_code", None), error.__traceback__
    while step is not None and step.tb_frame.f_code is not code:
        step = step.tb_next
    if step is None:
        return None
    frame = step.tb_frame
    names, rest, keywords, values = inspect.getargvalues(frame)
    functions = (each for each in gc.get_referents(frame) if isinstance(each, FunctionType))
    function = next((each for each in functions if each.__code__ is code), None)
    if function is None or not set(values) >= {*names, *filter(None, (rest, keywords))}:
        return None
    count = frame.f_code.co_argcount
    return partial(
        function, *(values[name] for name in names[:count]), *values.get(rest or "", ()),
        **{name: values[name] for name in names[count:]}, **values.get(keywords or "", {}),
    )  # fmt: skip
