"""What the gallery's Python pages have in common. page.lua does the same for the Lua ones."""

from lunarcade import Key, KeyEvent, KeyListener, Label, LayerColor, Menu, MenuItemLabel, Scene
from lunarcade.transitions import SlideInL

BACKGROUND, ACCENT, DIM = (22, 26, 46), (255, 200, 80), (140, 150, 190)


class Page(Scene):
    """A scene with a heading, which Escape or a click on Back closes."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.add_child(LayerColor(BACKGROUND))
        self.add_child(Label(heading, 30, "Arial Bold", color=ACCENT, position=(480, 505)))
        back = MenuItemLabel(Label("< Back", 20, color=DIM), lambda item: self.leave())
        self.add_child(Menu(back, position=(60, 505)))
        self.add_listener(KeyListener(self.on_key))

    def on_key(self, event: KeyEvent) -> None:
        if event.key == Key.ESCAPE:
            self.leave()

    def leave(self) -> None:
        self.close(transition=SlideInL(0.3))
