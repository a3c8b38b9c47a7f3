"""The sky and the lettering, which every scene shares."""

import random

from lunarcade import Label, LayerColor, LayerGradient, Scene
from lunarcade.actions import FadeTo

WIDTH, HEIGHT = 960, 540
GOLD = 255, 210, 70
FONT = ":resources:fonts/ttf/Kenney/Kenney_Future.ttf"


def add_sky(scene: Scene) -> None:
    scene.add_child(LayerGradient((12, 14, 48), (112, 52, 124)))
    for _ in range(70):
        speck = scene.add_child(LayerColor((255, 255, 255, 60), (2, 2)))
        speck.position = random.randrange(WIDTH), random.randrange(HEIGHT)
        seconds = random.uniform(0.5, 2.5)
        speck.run_action((FadeTo(seconds, 0.9) + FadeTo(seconds, 0.25)).forever())


def add_text(scene: Scene, text: str, size: float, x: float, y: float) -> Label:
    return scene.add_child(Label(text, size, FONT, position=(x, y)), z_order=1)
