"""Bounce sprites around the screen, all at once through NumPy."""

import numpy as np

from lunarcade import Scene, SpriteGroup


class MovedTogether(Scene):
    def __init__(self, count):
        super().__init__()
        uniform = np.random.default_rng().uniform
        self.dots = self.add_child(SpriteGroup("dot.png", count))
        self.dots.positions = uniform((20, 20), (780, 580), (count, 2))
        self.velocities = uniform(-90, 90, (count, 2))

    def on_update(self, dt):
        positions = self.dots.positions
        positions += self.velocities * dt
        for axis, far in enumerate((795, 595)):
            along = positions[:, axis]
            self.velocities[(along < 5) | (along > far), axis] *= -1
