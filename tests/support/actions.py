"""Play actions on a node of a running scene."""

import PIL.Image

from lunarcade import Director, Image, Scene, Sprite


class Playing:
    """A sprite of 10x10 that runs an action, which has had its first tick."""

    def __init__(self, action, **properties):
        self.director, self.scene = Director(), Scene()
        self.node = self.scene.add_child(Sprite(Image(PIL.Image.new("RGB", (10, 10)))))
        for name, value in properties.items():
            setattr(self.node, name, value)
        self.director.run_with_scene(self.scene)
        self.director.tick(0)
        self.run = self.node.run_action(action)
        self.director.tick(99)

    def after(self, *steps):
        for dt in steps:
            self.director.tick(dt)
        return self.node

    def state(self):
        node = self.node
        return (
            *node.position, node.scale_x, node.scale_y, *node.rotation_skew, *node.skew,
            *node.content_size, *node.color, node.opacity, int(node.visible), int(node.flip_x),
        )  # fmt: skip
