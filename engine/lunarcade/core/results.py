"""Carry what a scene closes with to the scene that pushed it: once, after that has resumed."""

import inspect
from dataclasses import dataclass
from typing import Any

from lunarcade.core.errors import Faults
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.core.tasks import Outcome
from lunarcade.core.typed_data import as_annotated


@dataclass(slots=True, eq=False)
class _Errand:
    pusher: Node
    answer: Outcome[Any] | None  # if a task has asked; otherwise the pusher's on_result hears
    closed: bool = False
    result: Any = None


class Results:
    def __init__(self) -> None:
        self._open: dict[int, _Errand] = {}  # by the id of the pushed scene
        self._ready: list[_Errand] = []

    def expect(self, scene: Scene, pusher: Node, answer: Outcome[Any] | None = None) -> None:
        self._conclude(scene)  # if it left and came back within one stay
        self._open[id(scene)] = _Errand(pusher, answer)

    def hand_over(self, old: Scene, new: Scene) -> None:
        """A scene that replaces another answers in its place, as the next page of a dialog does."""
        self._conclude(new)
        if (errand := self._open.pop(id(old), None)) is not None:
            self._open[id(new)] = errand

    def record(self, scene: Scene, result: Any) -> None:
        if (errand := self._open.get(id(scene))) is not None:
            errand.closed, errand.result = True, result

    def note_end_of_stay(self, scene: Scene) -> None:
        self._conclude(scene)
        self._ready = [errand for errand in self._ready if errand.pusher is not scene]

    def deliver(self, faults: Faults) -> None:
        """Pass results to the pushers that are running. The others keep theirs until they are."""
        for errand in [errand for errand in self._ready if errand.pusher.is_running]:
            self._ready.remove(errand)
            if errand.answer is not None:
                faults.call(errand.answer._settle, errand.result)
            elif isinstance(errand.pusher, Scene):
                faults.call(_tell, errand.pusher, errand.result)

    def clear(self) -> None:
        self._open.clear()
        self._ready.clear()

    def _conclude(self, scene: Scene) -> None:
        errand = self._open.pop(id(scene), None)
        if errand and (errand.closed or errand.answer) and errand.pusher._held_as_root_by:
            self._ready.append(errand)


def _tell(scene: Scene, result: Any) -> None:
    if inspect.ismethod(hook := scene.on_result):
        for name in list(inspect.signature(hook).parameters)[:1]:
            result = as_annotated(hook, name, result)
    scene.on_result(result)
