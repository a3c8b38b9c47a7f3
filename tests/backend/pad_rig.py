"""Drive the gamepad backend with pyglet's own Controller, on a device that is only pretended.

It runs in a process of its own, since pyglet.input cannot be imported beside a headless Arcade.
"""

import pyglet

pyglet.options.shadow_window = False

from pyglet.input import base  # noqa: E402
from pyglet.input.controller import _parse_mapping  # noqa: E402

from lunarcade import Director, GamepadListener, Scene  # noqa: E402
from lunarcade.backend.gamepads import FRAMES_BETWEEN_SEARCHES, Gamepads, open_manager  # noqa: E402

MAPPING = (
    "0,Pad,a:b0,righttrigger:b1,paddle1:b2,leftx:a0,lefty:a1,lefttrigger:a2,"
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"
)


class Device(base.Device):
    def __init__(self):
        super().__init__(None, "Pad")
        self.parts = {name: base.Button(name) for name in ("a", "switch", "paddle")}
        self.parts |= {name: base.AbsoluteAxis(name, -100, 100) for name in "xy"}
        self.parts["z"] = base.AbsoluteAxis("z", 0, 255)
        self.parts["hat_x"] = base.AbsoluteAxis("hat_x", -1, 1)
        self.parts["hat_y"] = base.AbsoluteAxis("hat_y", -1, 1, inverted=True)  # as evdev's

    def get_controls(self):
        return list(self.parts.values())


class Controller(base.Controller):
    def __init__(self):
        super().__init__(Device(), _parse_mapping(MAPPING))

    def rumble_play_strong(self, strength, duration):
        print("rumble", strength, duration)

    def move(self, **values):
        for name, value in values.items():
            self.device.parts[name].value = value
        director.tick(0)


class Manager(base.ControllerManager):
    def get_controllers(self):
        return [first]


def say(word):
    return lambda e: print(word, e.gamepad.index, *([e.button or e.axis, e.value] * (word < "c")))


open_manager()  # whatever this machine has, it is no error
first, second, locked, manager = Controller(), Controller(), Controller(), Manager()
director, searches = Director(), iter([None, manager])
pads = Gamepads(director.input, lambda: next(searches))
director.input._poll_devices = pads.poll
director.run_with_scene(Scene())
director.events.add_listener(GamepadListener(*map(say, ["+", "-", "axis", "in", "out"])))
for _ in range(FRAMES_BETWEEN_SEARCHES + 1):
    director.tick(0)

first.move(a=True, paddle=True, y=-100)
first.move(hat_y=-1)
first.move(hat_y=0, switch=True)
locked.open()
for controller in locked, second:
    manager.post_event("on_connect", controller)  # as pyglet's thread does
director.tick(0)
second.move(z=255)
director.input.gamepads[1].rumble(2, 0.5)
manager.dispatch_event("on_disconnect", first)
first.move(a=False)
manager.post_event("on_connect", first)
director.tick(0)
pads.close()
print(first.device.is_open, second.device.is_open)
