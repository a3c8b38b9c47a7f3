"""Time frames from outside the Director, which reads no clock, and draw the graph."""

import time
from collections import deque
from collections.abc import Callable
from statistics import fmean
from typing import Any

from lunarcade.core.director import Director
from lunarcade.debug.pane import AMBER, BLUE, DIM, GREEN, RAISED, TEXT, Pane, Span

FRAMES, AVERAGED = 120, 30
_PARTS = ("scripts", GREEN), ("actions", AMBER), ("drawing", BLUE)
_SIXTIETH = 1000 / 60


class Timing:
    """Scripts are all of a frame but its actions, its drawing and the wait for the screen."""

    def __init__(self, director: Director) -> None:
        self._director = director
        #: The milliseconds of scripts, actions and drawing in each of the latest frames.
        self.frames: deque[tuple[float, ...]] = deque(maxlen=FRAMES)
        self.draw_calls = 0
        self._spent = dict.fromkeys(("all", "actions", "showing", "drawing"), 0.0)

    def run_frame(self, dt: float, show: Callable[[], object] | None) -> None:
        director, spent = self._director, self._spent
        spent.update(dict.fromkeys(spent, 0.0))
        advance = director._advance_actions
        timed = director._advance_actions = advance and self._timed("actions", advance)
        try:
            self._timed("all", director._run_frame)(dt, show and self._timed("showing", show))
        finally:
            if director._advance_actions is timed:
                director._advance_actions = advance
            scripts = spent["all"] - spent["actions"] - spent["showing"]
            self.frames.append((scripts, spent["actions"], spent["drawing"]))

    def draw_game(self, draw: Callable[[], int]) -> None:
        self.draw_calls = self._timed("drawing", draw)()

    def draw(self, pane: Pane) -> None:
        recent = list(self.frames)[-AVERAGED:] or [(0, 0, 0)]
        means = [fmean(part) for part in zip(*recent, strict=True)]
        worst, calls = max(map(sum, self.frames), default=0), self.draw_calls
        pane.write(
            (f"{sum(means):.1f} ms", TEXT),
            (f" a frame, worst {worst:.1f}  ", DIM),
            (f"{calls:,} draw call{'s' * (calls != 1)}", TEXT),
        )
        if pane.rows > 16:
            self._draw_graph(pane.take(3), worst)
        legend: list[Span] = []
        for (name, ink), mean in zip(_PARTS, means, strict=True):
            legend += (f"■ {name} ", ink), (f"{mean:<5.2f} ", TEXT)
        pane.write(*legend)

    def _draw_graph(self, pane: Pane, worst: float) -> None:
        slate, corner, size = pane.slate, pane.corner + 2j, pane.size - 4j
        slate.box(corner, size, RAISED)
        width, scale = size.real / FRAMES, size.imag / min(max(1.2 * worst, 1), 4 * _SIXTIETH)
        for place, parts in enumerate(self.frames, FRAMES - len(self.frames)):
            top = size.imag
            for milliseconds, (_, ink) in zip(parts, _PARTS, strict=True):
                height = min(milliseconds * scale, top)
                top -= height
                slate.box(corner + complex(place * width, top), complex(width, height), ink)
        if (level := size.imag - _SIXTIETH * scale) >= 0:
            slate.box(corner + round(level) * 1j, complex(size.real, 1), TEXT)

    def _timed(self, part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*args: object) -> Any:
            started = time.perf_counter()
            try:
                return function(*args)
            finally:
                self._spent[part] += 1000 * (time.perf_counter() - started)

        return timed
