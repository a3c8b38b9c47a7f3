"""The first screen. It pushes pages by name, without knowing which language each is in."""

from gallery_page import ACCENT, BACKGROUND, DIM

import lunarcade
from lunarcade import Label, LayerColor, Menu, MenuItemLabel, Scene, Sprite, easing, transitions
from lunarcade.actions import MoveBy


class MainMenu(Scene):
    def __init__(self) -> None:
        super().__init__()
        self.add_child(LayerColor(BACKGROUND))
        self.add_child(Label("Gallery", 72, "Arial Bold", color=ACCENT, position=(480, 440)))
        about = "Python and Lua scenes, on one stack"
        self.add_child(Label(about, 20, color=DIM, position=(480, 60)))

        bob = MoveBy(1.2, (0, 30)).eased(easing.SINE_IN_OUT)
        for x, color in (200, "blue"), (760, "green"):
            image = f":resources:images/space_shooter/playerShip1_{color}.png"
            self.add_child(Sprite(image, position=(x, 220))).run_action(
                (bob + bob.reverse()).forever()
            )

        pages = "Transitions", "Easings", "Actions", "Loading"
        menu = self.add_child(Menu(position=(480, 222)))
        for name in pages:
            menu.add_child(MenuItemLabel(name, self.open_page))
        menu.add_child(MenuItemLabel("Quit", lambda item: self.start_task(self.quit())))
        menu.align_vertically(14)

    def open_page(self, item: MenuItemLabel) -> None:
        if self.director.scene_stack[-1] is self:  # and not for a second click in one frame
            self.director.push_scene(lunarcade.scene(item.text.lower()), transitions.SlideInR(0.3))

    async def quit(self) -> None:
        dialog = lunarcade.scene("question", {"text": "Leave the gallery?"})
        if await lunarcade.ask(dialog, transitions.CrossFade(0.2)):
            self.director.end()
