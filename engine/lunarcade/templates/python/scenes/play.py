"""Steer the ship under the falling stars. Each one that is missed costs a life."""

import random

import look

import lunarcade
from lunarcade import (
    Key,
    KeyEvent,
    KeyListener,
    Node,
    Scene,
    Sprite,
    audio,
    overlaps,
    saves,
    transitions,
)
from lunarcade.actions import RotateBy, ScaleTo

SHIP_SPEED, FALL_SPEED, POINTS = 620, 170, 1


class Play(Scene):
    def __init__(self) -> None:
        super().__init__()
        self.score, self.lives = 0, 3
        look.add_sky(self)
        self.status = look.add_text(self, "", 24, look.WIDTH / 2, 505)
        self.show_status()

        self.ship = self.add_child(Sprite(":resources:images/space_shooter/playerShip1_orange.png"))
        self.ship.position = look.WIDTH / 2, 60

        self.stars = self.add_child(Node())
        self.schedule(
            lambda dt: self.add_star(random.randint(60, look.WIDTH - 60), look.HEIGHT + 30), 1.1
        )
        self.add_listener(KeyListener(self.on_key))

    def on_key(self, event: KeyEvent) -> None:
        if event.key == Key.P:
            self.time_scale = 1 - self.time_scale
            self.show_status()

    def add_star(self, x: float, y: float) -> None:
        star = self.stars.add_child(Sprite(":resources:images/items/star.png", position=(x, y)))
        star.scale = 0.6
        star.run_action(RotateBy(3, 360).forever())

    def on_update(self, dt: float) -> None:
        down = self.director.input.is_key_down
        push = down(Key.RIGHT) - down(Key.LEFT)
        self.ship.x = min(max(self.ship.x + push * SHIP_SPEED * dt, 50), look.WIDTH - 50)
        self.ship.rotation = push * 10

        for star in self.stars.children:
            star.y -= (FALL_SPEED + 4 * self.score) * dt
            if overlaps(self.ship, star.position):
                self.catch(star)
            elif star.y < -30:
                self.miss(star)

    def catch(self, star: Node) -> None:
        star.remove_from_parent()
        self.score += POINTS
        self.show_status()
        saves.set("best", max(self.score, saves.get("best", 0)))
        audio.play(":resources:sounds/coin1.wav")
        self.ship.run_action(ScaleTo(0.06, 1.2) + ScaleTo(0.15, 1))

    def miss(self, star: Node) -> None:
        star.remove_from_parent()
        self.lives -= 1
        self.show_status()
        audio.play(":resources:sounds/hurt3.wav")
        if self.lives == 0:
            self.time_scale = 0
            self.director.replace_scene(lunarcade.scene("title"), transitions.Fade(1))

    def show_status(self) -> None:
        paused = self.time_scale == 0
        self.status.text = "Paused" if paused else f"Score {self.score}    Lives {self.lives}"
