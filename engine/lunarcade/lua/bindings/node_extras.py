"""What cocos2d-x's nodes have beyond the everyday calls. Mods get none of it."""

import re
from collections.abc import Callable

from lunarcade.core import lifecycle
from lunarcade.core.attachments import Attachment, LateRank
from lunarcade.core.geometry import Affine, Size, Vec2
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.lua.bindings.frames import Texture
from lunarcade.lua.bindings.label_deprecated import create_atlas
from lunarcade.lua.bindings.menu import label_item_api, menu_api
from lunarcade.lua.bindings.node import node_api, scene_api
from lunarcade.lua.declare import LuaClass, bound_to, private_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.menu import Menu
from lunarcade.nodes.menu_items import MenuItem, MenuItemLabel


class ParticleBatch(Node):
    """A plain parent, since particles are batched anyway."""


class MenuItemAtlasFont(MenuItemLabel):
    """A label item whose letters are the cells of an image."""


atlas_item_api = LuaClass("cc.MenuItemAtlasFont", label_item_api, MenuItemAtlasFont, mods=False)
particle_batch_api = LuaClass("cc.ParticleBatchNode", node_api, ParticleBatch, mods=False)
LuaClass("cc.Device", None)
LuaClass("ScriptHandlerMgr", None)
LuaClass("cc.utils", None)

for _name in "node_extras", "action_extras", "layer_input", "view", "inert":
    script(f"cc.{_name}")


def _affine(of: Callable[[Node], Affine], node: Node) -> Affine:
    return of(node)


def _matrix(of: Callable[[Node], Affine], node: Node) -> list[float]:
    a, b, c, d, tx, ty = of(node)
    return [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1]


_TRANSFORMS: dict[str, Callable[[Node], Affine]] = {
    "NodeToParent": lambda node: node._affine_to_parent(),
    "ParentToNode": lambda node: node._affine_to_parent().inverse(),
    "NodeToWorld": lambda node: node._affine_as_drawn(),
    "WorldToNode": lambda node: node._affine_as_drawn().inverse(),
}
for _name, _of in _TRANSFORMS.items():
    node_api.method(f"get{_name}AffineTransform", mods=False)(
        bound_to(_affine, _of, "Return a, b, c, d, tx and ty.")
    )
    node_api.method(f"get{_name}Transform", mods=False)(
        bound_to(_matrix, _of, "Return 16 numbers, column by column.")
    )


class _Proportion(Attachment):
    """Keeps a node at a fraction of its parent's size, until something else moves it."""

    _late_rank = LateRank.LAYOUT

    def __init__(self, node: Node, fraction: Vec2) -> None:
        self.node, self.fraction, self._placed_at = node, fraction, node.position

    def _on_start(self, node: Node) -> None:
        self._take_late_step(0)

    def _take_late_step(self, dt: float) -> None:
        node = self.node
        if node.parent is not None and node.position == self._placed_at:
            width, height = node.parent.content_size
            place = Vec2(width * self.fraction.x, height * self.fraction.y)
            if place != self._placed_at:
                node.position = self._placed_at = place


def _proportion(node: Node) -> _Proportion | None:
    return next((each for each in node._own_attachments if isinstance(each, _Proportion)), None)


@node_api.method("setPositionNormalized", "setNormalizedPosition", mods=False)
def set_normalized(node: Node, fraction: Vec2) -> None:
    """Keep the node at a fraction of its parent's size, until it is given a position."""
    if (proportion := _proportion(node)) is None:
        node._take_attachment(proportion := _Proportion(node, fraction))
    proportion.fraction, proportion._placed_at = fraction, node.position
    proportion._take_late_step(0)


@node_api.method("getPositionNormalized", "getNormalizedPosition", mods=False)
def get_normalized(node: Node) -> Vec2:
    """Return what setPositionNormalized was given."""
    return proportion.fraction if (proportion := _proportion(node)) else Vec2(0, 0)


@private_api.function("nodesAt", mods=False)
def nodes_at(node: Node, path: str) -> list[Node]:
    found = list(lifecycle.parents_first(node)) if path.startswith("//") else [node]
    for step in filter(None, path.split("/")):
        if step == "..":
            found = list({id(n.parent): n.parent for n in found if n.parent is not None}.values())
        else:
            pattern = step.replace("[:alnum:]", "a-zA-Z0-9").replace("[:digit:]", "0-9")
            found = [c for each in found for c in each.children if re.fullmatch(pattern, c.name)]
    return found


@scene_api.static("createWithSize", mods=False)
def create_sized_scene(host: LuaHost, size: Size) -> Scene:
    """Make an empty scene with a content size."""
    scene = host.own(Scene())
    scene.content_size = size
    return scene


@menu_api.static("createWithItem", "createWithItems", mods=False)
def create_menu(host: LuaHost, *items: MenuItem) -> Menu:
    """Another name of create."""
    return host.own(Menu(*items))


@menu_api.static("createWithArray", mods=False)
def create_menu_of_list(host: LuaHost, items: list[MenuItem]) -> Menu:
    """Make a menu of a list of items."""
    return host.own(Menu(*items))


@atlas_item_api.static("create")
def create_atlas_item(
    host: LuaHost, text: str, image: str, width: int, height: int, first: int
) -> MenuItemAtlasFont:
    """Make an item of text, as cc.LabelAtlas:create takes it."""
    return host.own(MenuItemAtlasFont(create_atlas(host, text, image, width, height, first)))


@particle_batch_api.static("create", "createWithTexture")
def create_particle_batch(
    host: LuaHost, texture: str | Texture | None, capacity: int = 0
) -> ParticleBatch:
    """Make a plain node. Each particle system below it keeps its own image."""
    return host.own(ParticleBatch())
