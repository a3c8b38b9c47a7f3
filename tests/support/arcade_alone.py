"""Play Arcade's examples with no engine, and save what each draws: FOLDER FRAMES EXAMPLE..."""

import importlib
import os
import random
import sys
import types
import warnings

SIZE = 1280, 720


def make_view(example):
    """Do what the example's `main` does, given its module and its class as "module:Class"."""
    module, name = example.split(":")
    kind = getattr(importlib.import_module(f"arcade.examples.{module}"), name)
    random.seed(1)
    view = kind()
    getattr(view, "setup", lambda: None)()
    return view


def main(folder, frames, *examples):
    os.environ["ARCADE_HEADLESS"] = "1"
    warnings.simplefilter("ignore")
    import pyglet

    pyglet.options.audio, pyglet.options.debug_gl = ("silent",), False
    for name in "x11_xinput", "x11_xinput_tablet":  # or arcade.gui cannot be imported headless
        absent = sys.modules[f"pyglet.input.linux.{name}"] = types.ModuleType(name)
        absent.get_tablets = absent.get_devices = None
    import arcade

    arcade.ControllerManager = None
    window = arcade.Window(*SIZE, antialiasing=False)
    window._enable_event_queue = False
    for index, example in enumerate(examples):
        window.hide_view()
        window.background_color = arcade.color.BLACK
        window.default_camera.use()
        arcade.clock._setup_clock()
        arcade.clock._setup_fixed_clock()
        window.show_view(make_view(example))
        for _ in range(int(frames)):
            window._dispatch_updates(1 / 60)
            window.dispatch_event("on_draw")
        arcade.get_image(components=3).save(f"{folder}/{index}.bmp")


if __name__ == "__main__":
    main(*sys.argv[1:])
