"""The inspector's pages of what is retained, and of what each mod costs."""

from collections import Counter, deque
from weakref import WeakKeyDictionary

from lunarcade.core.scripts import ScriptEngine, ScriptLink
from lunarcade.debug.pane import BLUE, DIM, RED, TEXT, Pane, Scroll, Span, wrapped
from lunarcade.debug.timing import AVERAGED
from lunarcade.debug.words import name_of, owner_name
from lunarcade.drawing.slate import cells
from lunarcade.mods.mod import Mod
from lunarcade.mods.running import RunningMods

#: More script objects than this are looked through less often than every frame.
_LINKS_PER_FRAME = 2000
_MOST_HELD = 1000


class ListPage:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self.press, self.scroll = self._scroll.press, self._scroll.move


class RetainedPage(ListPage):
    def __init__(self, scripts: ScriptEngine) -> None:
        super().__init__()
        self._scripts = scripts
        self._rows: list[list[Span]] = []
        self._wait = 0

    def draw(self, pane: Pane) -> None:
        self._wait -= 1
        if self._wait < 0:
            self._rows, self._wait = self._look(), self._scripts.retained_count // _LINKS_PER_FRAME
        self._scroll.show(pane, self._rows)

    def _look(self) -> list[list[Span]]:
        links = self._scripts._links
        held = [link for link in links if link.owners or link.waits_with is not None]
        rows = [[(f"{len(links):,} script objects", TEXT)]]
        for link in held[:_MOST_HELD]:
            rows.append([(name_of(link.node), BLUE)])
            rows += ([("  held by ", DIM), (owner, TEXT)] for owner in _owners(link))
        if len(held) > _MOST_HELD:
            rows.append([(f"{len(held) - _MOST_HELD:,} more are retained", DIM)])
        return [*rows, [(f"{len(links) - len(held):,} are held by their parents alone", DIM)]]


def _owners(link: ScriptLink) -> list[str]:
    counts = Counter(map(owner_name, link.owners))
    owners = [name if count == 1 else f"{name}, {count:,} times" for name, count in counts.items()]
    if link.waits_with is not None:
        owners.append(f"{owner_name(link.waits_with)}, until it is pushed")
    return owners


class ModsPage(ListPage):
    def __init__(self, mods: RunningMods) -> None:
        super().__init__()
        self._mods = mods
        self._readings: WeakKeyDictionary[Mod, deque[float]] = WeakKeyDictionary()

    def note_frame(self) -> None:
        for mod in self._mods.loaded():
            readings = self._readings.setdefault(mod, deque(maxlen=AVERAGED + 1))
            readings.append(mod.budget.seconds_used)

    def draw(self, pane: Pane) -> None:
        width = max(pane.columns - 25, 4)
        rows: list[list[Span]] = []
        for mod in self._mods.loaded():
            readings = self._readings.get(mod) or deque([0.0])
            seconds = (readings[-1] - readings[0]) / max(len(readings) - 1, 1)
            entries = mod.host and mod.host.bridge._entries
            memory, nodes = entries.memory_used() >> 10 if entries else 0, mod.budget._used["nodes"]
            figures = f"{1000 * seconds:9.2f}{memory:9,}{nodes:7,.0f}"
            rows.append([(cells(mod.id)[:width].ljust(width), BLUE), (figures, TEXT)])
        for name, reason in self._mods._failures.items():
            rows += ([(line, RED)] for line in wrapped(f"{name} {reason}", pane.columns))
        if not rows:
            pane.say("No mod is loaded.", DIM)
            return
        pane.write((f"{'mod':{width}}{'ms/frame':>9}{'Lua KiB':>9}{'nodes':>7}", DIM))
        self._scroll.show(pane, rows)
