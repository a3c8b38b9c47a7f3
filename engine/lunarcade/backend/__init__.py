"""The only importer of Arcade and pyglet: the window and the renderer."""
