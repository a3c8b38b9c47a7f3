import pytest

from lunarcade import Director, Node, Scene, physics


class Lab:
    """A running scene with a world."""

    def __init__(self, **settings):
        self.director, self.scene = Director(), Scene()
        self.world = physics.World(self.scene, **settings)
        self.director.run_with_scene(self.scene)
        self.director.tick(0)

    def box(self, x, y, *shapes, size=(20, 20), parent=None, **settings):
        node = Node(position=(x, y))
        node.content_size, node.anchor = size, (0.5, 0.5)
        return physics.Body((parent or self.scene).add_child(node), *shapes, **settings)

    def floor(self, **settings):
        """Its top is at 0."""
        return physics.terrain(self.scene, [(-1000, -50, 2000, 50)], **settings)

    def play(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.director.tick(1 / fps)


@pytest.fixture
def make_lab():
    return Lab


@pytest.fixture
def lab():
    return Lab()
