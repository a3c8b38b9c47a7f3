"""The inspector's pages of what is retained, and of what each mod costs."""

from collections import Counter, deque
from collections.abc import Iterator
from weakref import WeakKeyDictionary, ref

from lunarcade.core.node import Node
from lunarcade.core.scripts import ScriptEngine, ScriptLink
from lunarcade.debug.pane import BLUE, DIM, RED, TEXT, Pane, Scroll, Span, wrapped
from lunarcade.debug.timing import AVERAGED
from lunarcade.debug.words import name_of, owner_name
from lunarcade.drawing.slate import cells
from lunarcade.mods.mod import Mod
from lunarcade.mods.running import RunningMods

#: More script objects than this are looked through less often than every frame.
_LINKS_PER_FRAME = 2000
_MOST_OWNERS = 8


class ListPage:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self.press, self.scroll = self._scroll.press, self._scroll.move


class RetainedPage(ListPage):
    def __init__(self, scripts: ScriptEngine) -> None:
        super().__init__()
        self._scripts = scripts
        self._held: list[ref[Node]] = []
        self._wait = 0

    def draw(self, pane: Pane) -> None:
        links = self._scripts._links
        self._wait -= 1
        if self._wait < 0:
            self._held = [ref(link.node) for link in links if link.held]
            self._wait = len(links) // _LINKS_PER_FRAME
        pane.write((f"Script objects: {len(links):,}", TEXT))
        pane.write((f"Held by a parent alone: {max(len(links) - len(self._held), 0):,}", DIM))
        for row in self._scroll.shown(pane, 2 * len(self._held)):
            if (node := self._held[row // 2]()) is None or node._script_link is None:
                pane.take(1)
            elif row % 2:
                pane.write(("  held by ", DIM), ("; ".join(_owners(node._script_link)), TEXT))
            else:
                pane.write((name_of(node), BLUE))


def _owners(link: ScriptLink) -> Iterator[str]:
    owners = {id(owner): owner for owner in link.owners}
    for key, count in Counter(map(id, link.owners)).most_common(_MOST_OWNERS):
        yield owner_name(owners[key]) + f", {count:,} times" * (count > 1)
    if link.waits_with is not None:
        yield f"{owner_name(link.waits_with)}, until it is pushed"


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
