"""Bounce sprites around the screen, with a property write for each."""

from random import uniform

from lunarcade import Scene, Sprite


class MovedSingly(Scene):
    def __init__(self, count):
        super().__init__()
        self.dots = []
        for _ in range(count):
            sprite = self.add_child(
                Sprite("dot.png", position=(uniform(20, 780), uniform(20, 580)))
            )
            self.dots.append([sprite, *sprite.position, uniform(-90, 90), uniform(-90, 90)])

    def on_update(self, dt):
        for dot in self.dots:
            sprite, x, y, vx, vy = dot
            x, y = x + vx * dt, y + vy * dt
            if x < 5 or x > 795:
                dot[3] = -vx
            if y < 5 or y > 595:
                dot[4] = -vy
            dot[1], dot[2] = x, y
            sprite.position = x, y
