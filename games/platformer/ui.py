"""Text, menus and the status line, the same on every screen."""

from collections.abc import Callable

from progress import Progress

import lunarcade
from lunarcade import (
    Align,
    DrawNode,
    Label,
    Menu,
    MenuItemLabel,
    Node,
    Outline,
    Scene,
    Sprite,
    audio,
    transitions,
)

FONT = ":resources:fonts/ttf/Kenney/Kenney_Future.ttf"
WHITE, GOLD, INK = (255, 255, 255), (255, 210, 60), (34, 30, 72)


def text(words: str, size: int, x: float = 0, y: float = 0, color: tuple = WHITE) -> Label:
    edge = Outline(INK, 1 + size // 14)
    return Label(
        words, size, FONT, text_color=color, outline=edge, align=Align.CENTER, position=(x, y)
    )


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def is_on_top(scene: Scene) -> bool:
    """A scene hears input until the end of the frame in which it is left or covered."""
    return scene.director.scene_stack[-1:] == (scene,)


def go_to(scene: Scene, name: str, args: object = None) -> None:
    scene.director.replace_scene(lunarcade.scene(name, args), transitions.Fade(0.6))


def add_menu(scene: Scene, y: float, entries: dict[str, Callable[[], object]]) -> None:
    """Add a menu that works with the mouse, the keyboard and a gamepad."""

    def choose(item: MenuItemLabel) -> None:
        if is_on_top(scene):
            audio.play(":resources:sounds/coin5.wav", volume=0.3, keep=True)
            entries[item.text]()

    height = 60 * len(entries) + 36
    scene.add_child(DrawNode()).rect((470, y - height / 2, 340, height), (*INK, 190), radius=24)
    items = (MenuItemLabel(text(words, 34), choose) for words in entries)
    menu = scene.add_child(Menu(*items, position=(640, y)))
    menu.align_vertically(18)
    menu.focus()


class Hud(Node):
    def __init__(self, progress: Progress) -> None:
        super().__init__(position=(0, 676))
        self.progress = progress
        plates = self.add_child(DrawNode())
        for x in 20, 1100:
            plates.rect((x, -26, 160, 52), (*INK, 130), radius=26)
        self.add_child(Sprite(":resources:images/items/gold_1.png", position=(47, 0))).scale = 0.6
        self.coins = self.add_child(text("", 28, 118, 0, GOLD), name="coins")
        self.time = self.add_child(text("", 28, 1180))

    def on_update(self, dt: float) -> None:
        self.coins.text, self.time.text = str(self.progress.coins), clock(self.progress.seconds)
