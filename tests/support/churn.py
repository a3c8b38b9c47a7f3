"""A tree of many kinds of node that changes at random, in every way that shows."""

import random

import PIL.Image

from lunarcade import (
    Backdrop,
    Blend,
    ClippingNode,
    DrawNode,
    Image,
    Label,
    LayerColor,
    LayerGradient,
    NineSlice,
    Node,
    Outline,
    ProgressTimer,
    Sprite,
)
from lunarcade.nodes.plate import Plate


def family(node):
    return [node, *(below for child in node.children for below in family(child))]


class Churn:
    def __init__(self, root, seed):
        self.root, self.chance, self.parked = root, random.Random(seed), []
        self.images = [
            Image(PIL.Image.frombytes("RGBA", size, self.chance.randbytes(4 * size[0] * size[1])))
            for size in [(8, 8), (12, 6), (30, 20)]
        ]

    def step(self):
        """Make a frame's changes: none, a few or many."""
        nodes, chance = family(self.root), self.chance
        for _ in range(chance.choice([0, 1, 1, 2, 5, 40])):
            node = chance.choice(nodes)
            chance.choice([self.grow, self.rearrange, self.restate, self.restate, self.redraw])(
                node
            )
        if chance.random() < 0.03:
            crowd = chance.choice(nodes).add_child(Node())
            for _ in range(150):
                crowd.add_child(Sprite(self.image(), position=self.point()))

    def image(self):
        return self.chance.choice(self.images)

    def point(self):
        return self.chance.uniform(-40, 100), self.chance.uniform(-40, 100)

    def color(self):
        return tuple(self.chance.randbytes(3))

    def text(self):
        return "".join(self.chance.choices("AVo1 ", k=self.chance.choice([0, 2, 3, 90])))

    def grow(self, parent):
        make = self.chance.choice([
            Node, DrawNode, Plate, *[lambda: Sprite(self.image())] * 4,
            lambda: Label(self.text(), 12),
            lambda: Label(self.text(), 16, outline=Outline(self.color())),
            lambda: LayerColor(self.color(), (9, 9)),
            lambda: LayerGradient(self.color(), self.color(), size=(20, 20)),
            lambda: NineSlice(self.image(), 2, (25, 25)),
            lambda: ProgressTimer(self.image(), 40),
            lambda: ClippingNode(Sprite(self.images[2], position=(20, 20))),
            lambda: Backdrop(self.images[2], repeat_y=False),
        ])  # fmt: skip
        parent.add_child(make(), self.chance.choice([0, 0, -1, 1])).position = self.point()

    def rearrange(self, node):
        luck = self.chance.random()
        if luck < 0.25 and self.parked:
            child = self.parked.pop(self.chance.randrange(len(self.parked)))
            if node not in family(child):
                node.add_child(child)
        elif node is self.root or (parent := node.parent) is None:
            return
        elif luck < 0.6:
            node.z_order = self.chance.randint(-2, 2)
        elif luck < 0.65:
            node.global_z_order = self.chance.randint(-1, 1)
        else:
            node.remove_from_parent()
            if luck < 0.75:
                parent.add_child(node)
            elif luck < 0.9:
                self.parked.append(node)

    def restate(self, node):
        chance = self.chance
        name, value = chance.choice([
            ("position", self.point()), ("scale", chance.choice([1, 1, 0.5, 2, -1])),
            ("rotation", chance.choice([0, 0, 30])), ("skew", chance.choice([(0, 0), (10, 0)])),
            ("anchor", (chance.random(), 0.5)), ("content_size", (chance.randint(5, 40), 20)),
            ("color", self.color()), ("opacity", chance.uniform(0.4, 1)),
            ("visible", chance.random() < 0.8), ("blend", chance.choice(list(Blend)[:4])),
            *((flag, chance.random() < 0.5) for flag in (
                "flip_x", "flip_y", "ignore_anchor", "cascade_color", "cascade_opacity"
            )),
        ])  # fmt: skip
        if hasattr(node, name) and (node is not self.root or name not in ("visible", "position")):
            setattr(node, name, value)

    def redraw(self, node):
        if isinstance(node, Label) and self.chance.random() < 0.5:
            node.text = self.text()
        elif isinstance(node, Label):
            if letter := node.letter(self.chance.randrange(2)):
                letter.y += 2.3
                letter.z_order = self.chance.choice([0, 0, 1])
        elif isinstance(node, DrawNode):
            node.circle(self.point(), 6, self.color())
        elif isinstance(node, ProgressTimer):
            node.percentage = self.chance.randrange(100)
        elif isinstance(node, Sprite) and not isinstance(node.parent, ProgressTimer):
            node.image = self.chance.choice([None, *self.images])
