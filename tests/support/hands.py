"""Whole gestures, each played out over frames."""

from lunarcade import GamepadButton


class Hands:
    def __init__(self, director):
        self.director, self.devices = director, director.input

    def tap(self, *controls):
        for control in controls:
            device = "gamepad" if isinstance(control, GamepadButton) else "key"
            for change in "press", "release":
                getattr(self.devices, f"{change}_{device}")(control)
                self.director.tick(0)

    def chord(self, modifier, *keys):
        self.devices.press_key(modifier)
        self.tap(*keys)
        self.devices.release_key(modifier)
        self.director.tick(0)

    def type(self, text):
        self.devices.type_text(text)
        self.director.tick(0)

    def click(self, point):
        self.drag(point)

    def drag(self, *points, dt=0):
        self.devices.press_button(points[0])
        for point in points[1:]:
            self.director.tick(dt)
            self.devices.move_mouse(point)
        self.director.tick(dt)
        self.devices.release_button(points[-1])
        self.director.tick(0)
