"""Open an Arcade window, show one empty frame, and say so."""

import arcade

window = arcade.Window(800, 600)
window.dispatch_events()
window.clear()
window.flip()
print("shown", flush=True)
