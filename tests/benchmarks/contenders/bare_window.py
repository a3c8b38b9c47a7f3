"""Open an Arcade window, show one empty frame, and say so."""

import pyglet

pyglet.options.audio, pyglet.options.debug_gl = ("silent",), False  # as Lunarcade sets them
import arcade  # noqa: E402

window = arcade.Window(800, 600, antialiasing=False, vsync=False)
window.dispatch_events()
window.clear()
window.flip()
print("shown", flush=True)
