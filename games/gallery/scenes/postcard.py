"""Where a transition leads. A click or a key pops it, with the same transition."""

from lunarcade import KeyListener, Label, LayerColor, Scene, Sprite, TouchListener, transitions
from lunarcade.actions import MoveBy, Place

IMAGES = ":resources:images/"


class Postcard(Scene):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.add_child(LayerColor((150, 215, 245)))
        for x in range(0, 1000, 128):
            self.add_child(Sprite(IMAGES + "tiles/grassMid.png", position=(x, 64)))
        for x, thing in (130, "cactus"), (330, "mushroomRed"), (820, "bush"):
            self.add_child(Sprite(f"{IMAGES}tiles/{thing}.png", position=(x, 192)))
        bee = self.add_child(Sprite(IMAGES + "enemies/bee.png", position=(700, 280)))
        bee.run_action(
            (MoveBy(6, (-780, 0)) + Place((1040, 280)) + MoveBy(2.6, (-340, 0))).forever()
        )
        self.add_child(Label(name, 72, "Arial Bold", color=(20, 50, 90), position=(480, 420)))
        self.add_child(Label("Click to go back", 22, position=(480, 40)))

        back = getattr(transitions, name, transitions.CrossFade)(1)
        self.add_listener(TouchListener(lambda touch: self.close(transition=back)))
        self.add_listener(KeyListener(lambda event: self.close(transition=back)))
