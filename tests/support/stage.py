"""Look at what real OpenGL draws."""

import numpy as np
import pytest

from lunarcade import Director, Scene


class Stage:
    """A running scene of 100x100, and a way to see it."""

    def __init__(self, renderer):
        self.renderer, self.director = renderer, Director()
        self.director.viewport.set_design((100, 100))
        self.director.viewport.window_size = 100, 100
        self.scene = Scene()
        self.director.run_with_scene(self.scene)
        self.director.tick(0)
        self.add = self.scene.add_child

    def pixels(self):
        """Return the frame, indexed by [x, y] from the bottom left."""
        return np.asarray(self.renderer.capture(self.director), int)[::-1].swapaxes(0, 1)

    def at(self, x, y):
        return pytest.approx(tuple(self.pixels()[x, y]), abs=2)

    def lit_box(self):
        """Return the left, bottom, right and top of all that is not black."""
        xs, ys = np.nonzero(self.pixels().max(axis=2) > 30)
        return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1
