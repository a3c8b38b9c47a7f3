"""30 shots a frame, each flying for a second under an action that then removes it."""

from random import uniform

from lunarcade import Scene, Sprite
from lunarcade.actions import MoveTo, RemoveSelf


class PythonBullets(Scene):
    def on_update(self, dt):
        for _ in range(30):
            bullet = self.add_child(Sprite("f0.png", position=(400, 300)))
            bullet.run_action(MoveTo(1, (uniform(0, 800), uniform(0, 600))) + RemoveSelf())
