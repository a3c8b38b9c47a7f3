"""Views for the tests of Arcade code in the engine."""

import arcade

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
STEP = 1 / 60


def box(left, bottom, width, height, color=RED):
    arcade.draw_lbwh_rectangle_filled(left, bottom, width, height, color)


def tick(director, frames=1):
    for _ in range(frames):
        director.tick(STEP)


def click(director, position):
    director.input.move_mouse(position)
    director.input.press_button(position)
    director.input.release_button(position)
    tick(director)


class Recorder(arcade.View):
    """Notes the events that it is asked to, and draws a red square on blue."""

    def __init__(self, *events):
        super().__init__(background_color=BLUE)
        self.heard = []
        for event in events:
            setattr(self, f"on_{event}", lambda *args, name=event: self.heard.append((name, *args)))

    def on_draw(self):
        self.clear()
        box(10, 10, 20, 20)
