"""A ready-made scene in which the player turns mods on and off."""

from lunarcade.core.errors import LunarcadeError
from lunarcade.core.keys import Key
from lunarcade.core.listeners import KeyEvent, KeyListener, MouseEvent, MouseListener
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.mods import api
from lunarcade.mods.catalog import ModInfo
from lunarcade.mods.order import natural
from lunarcade.nodes.label import Label
from lunarcade.nodes.menu import Menu
from lunarcade.nodes.menu_items import MenuItem, MenuItemLabel
from lunarcade.nodes.sprite import LayerColor

# The list is laid out at this size, and scaled to fit the game's.
_WIDTH, _HEIGHT, _ROWS, _ROW_HEIGHT = 800, 540, 7, 54
_TEXT, _DIM, _TROUBLE = (235, 240, 255), (150, 160, 195), (255, 130, 110)
_STATES = {"enabled": ("ON", (120, 230, 140)), "disabled": ("OFF", _DIM)}


def _text(parent: Node, text: str, size: int, color: tuple[int, ...], x: float, y: float) -> Label:
    label = parent.add_child(Label(text[:400], size, color=color, position=(x, y)))
    label.anchor = 0, 0.5
    label.scale = min(1, (_WIDTH - 60 - x) / max(label.content_size.width, 1))
    return label


class ListScene(Scene):
    """Push it from any game. A click, Enter or Space toggles a mod, and Escape goes back."""

    def __init__(self) -> None:
        super().__init__(name="mods")
        self.add_child(LayerColor((16, 19, 38)))
        width, height = self.content_size
        self._page = self.add_child(Node(position=(width / 2, height / 2)))
        self._page.content_size, self._page.anchor = (_WIDTH, _HEIGHT), (0.5, 0.5)
        self._page.scale = min(width / _WIDTH, height / _HEIGHT)
        self._mods: list[ModInfo] = []
        self._chosen, self._message = 0, ""
        self.add_listener(KeyListener(self._on_key))
        self.add_listener(MouseListener(on_scroll=self._on_scroll))

    def on_enter(self) -> None:
        self._refresh()
        self._watch = self.schedule(lambda dt: self._refresh(), 0.5)  # a mod may fail meanwhile

    def on_exit(self) -> None:
        self._watch.cancel()

    def _refresh(self, always: bool = False) -> None:
        mods = sorted(api.installed(), key=lambda mod: natural(mod.id))
        if always or mods != self._mods or not self._page.children:
            self._mods = mods
            self._build()

    def _build(self) -> None:
        page, first = self._page, self._chosen // _ROWS * _ROWS
        page.remove_all_children()
        pages = f"  {first // _ROWS + 1}/{-(-len(self._mods) // _ROWS)}" * (len(self._mods) > _ROWS)
        _text(page, f"Mods{pages}", 36, _TEXT, 20, 500)
        hint = "Click or press Enter to turn one on or off." if self._mods else "There are none."
        _text(page, self._message or hint, 16, _TROUBLE if self._message else _DIM, 20, 40)
        menu = page.add_child(Menu(position=(0, 0)))
        menu.add_child(
            MenuItemLabel(Label("Back", 24), lambda item: self.close(), position=(745, 500))
        )
        if pages:
            more = MenuItemLabel(Label("More", 24), lambda item: self._choose(first + _ROWS))
            menu.add_child(more).position = 640, 500
        for index, mod in enumerate(self._mods[first : first + _ROWS], first):
            menu.add_child(self._row(index, mod)).position = (
                400,
                432 - _ROW_HEIGHT * (index - first),
            )

    def _row(self, index: int, mod: ModInfo) -> MenuItem:
        row = MenuItem(lambda item: self._toggle(index), name=mod.id)
        row.content_size = _WIDTH - 40, _ROW_HEIGHT - 4
        row.add_child(
            LayerColor((48, 58, 104) if index == self._chosen else (28, 33, 62), row.content_size)
        )
        word, color = _STATES.get(mod.state, (mod.state.upper(), _TROUBLE))
        _text(row, word, 16, color, 14, 25)
        _text(row, f"{mod.name}  {mod.version}", 19, _TEXT, 110, 35)
        _text(row, mod.reason or mod.description, 14, _TROUBLE if mod.reason else _DIM, 110, 13)
        return row

    def _choose(self, index: int) -> None:
        self._chosen = 0 if index >= len(self._mods) else index % max(len(self._mods), 1)
        self._message = ""
        self._refresh(always=True)

    def _toggle(self, index: int) -> None:
        mod, self._chosen, self._message = self._mods[index], index, ""
        try:
            (api.enable if mod.state == "disabled" else api.disable)(mod.id)
        except LunarcadeError as refusal:
            self._message = str(refusal) if mod.version else f"'{mod.id}' {mod.reason}"
        self._refresh(always=True)

    def _on_key(self, event: KeyEvent) -> None:
        if event.key == Key.ESCAPE:
            self.close()
        elif event.key in (Key.UP, Key.DOWN):
            self._choose(self._chosen + (1 if event.key == Key.DOWN else -1))
        elif event.key in (Key.ENTER, Key.SPACE) and self._mods:
            self._toggle(self._chosen)

    def _on_scroll(self, event: MouseEvent) -> None:
        if event.scroll.y:
            self._choose(self._chosen + (1 if event.scroll.y < 0 else -1))
