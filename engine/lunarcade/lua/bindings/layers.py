"""cc.LayerMultiplex and cc.LayerRadialGradient."""

import numpy as np

from lunarcade.assets.images import PLAIN_WHITE
from lunarcade.core import table
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Vec2
from lunarcade.core.node import Node
from lunarcade.core.scene import Layer
from lunarcade.core.scripts import ScriptLink
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads
from lunarcade.lua.bindings.node import layer_api
from lunarcade.lua.bindings.sprite import declare_blending
from lunarcade.lua.convert import Color4
from lunarcade.lua.declare import LuaClass, bound_to
from lunarcade.lua.host import LuaHost

_CELLS = 48  # along each side of a radial gradient
_GRID = (np.indices((_CELLS, _CELLS)).reshape(2, -1).T[:, None] + WHOLE) / _CELLS
_BLACK, _ORIGIN = Color4(0, 0, 0), Vec2(0, 0)


class Multiplex(Layer):
    layers: list[Node | None]
    shown = 0


class RadialGradient(Layer, Drawn):
    look: dict[str, object]

    def _drawn_quads(self, density: float) -> Quads:
        start, end, radius, center, expand = (np.array(v, float) for v in self.look.values())
        corners = _GRID * self.content_size
        distance = np.linalg.norm(corners - center, axis=2) / max(float(radius), 1e-6)
        along = ((distance - expand) / max(1 - float(expand), 1e-6)).clip(0, 1)[..., None]
        ids = np.full(len(corners), PLAIN_WHITE._id, np.int64)
        tint = (start + (end - start) * along) / 255
        return Quads(corners, np.broadcast_to(WHOLE, corners.shape), ids, [], tint)


multiplex_api = LuaClass("cc.LayerMultiplex", layer_api, Multiplex, mods=False)
radial_api = LuaClass("cc.LayerRadialGradient", layer_api, RadialGradient, mods=False)
declare_blending(radial_api)


@multiplex_api.static("create", "createWithLayer")
def create_multiplex(host: LuaHost, *layers: Node) -> Multiplex:
    """Make a layer that holds several others and shows one, at first the first."""
    multiplex = host.own(Multiplex())
    multiplex.layers = []
    host.scripts._link(multiplex).on_free += (_release_layers,)
    for layer in layers:
        add_layer(host, multiplex, layer)
    if layers:
        multiplex.add_child(layers[0])
    return multiplex


@multiplex_api.static("create", "createWithArray")
def create_multiplex_of_list(host: LuaHost, layers: list[Node]) -> Multiplex:
    return create_multiplex(host, *layers)


def _release_layers(link: ScriptLink, reason: str) -> None:
    multiplex = link.node
    assert isinstance(multiplex, Multiplex)
    layers, multiplex.layers = multiplex.layers, []
    for layer in layers:
        if layer is not None and multiplex in link._engine.owners_of(layer):
            link._engine.release_script_object(multiplex, layer)


@multiplex_api.method("addLayer")
def add_layer(host: LuaHost, multiplex: Multiplex, layer: Node) -> None:
    """Hold one more layer, without showing it."""
    host.scripts.retain_script_object(multiplex, layer)
    multiplex.layers.append(layer)


@multiplex_api.method("switchTo")
def switch_to(multiplex: Multiplex, index: int, cleanup: bool = True) -> None:
    """Show another of the layers, counted from 0."""
    layers = multiplex.layers
    if index not in range(len(layers)) or (layer := layers[index]) is None:
        raise NodeError(f"there is no layer {index} among these {len(layers)}, counted from 0")
    if (old := layers[multiplex.shown]) is not None:
        multiplex.remove_child(old, cleanup)
    multiplex.shown = index
    multiplex.add_child(layer)


@multiplex_api.method("switchToAndReleaseMe")
def switch_and_release(host: LuaHost, multiplex: Multiplex, index: int) -> None:
    """Show another of the layers, and let go of the one that was shown."""
    before = multiplex.shown
    switch_to(multiplex, index)
    if before != index and (old := multiplex.layers[before]) is not None:
        multiplex.layers[before] = None
        host.scripts.release_script_object(multiplex, old)


@radial_api.static("create")
def create_radial(
    host: LuaHost, start: Color4 = _BLACK, end: Color4 = _BLACK, radius: float = 0,
    center: Vec2 = _ORIGIN, expand: float = 0,
) -> RadialGradient:  # fmt: skip
    """Make a layer that shades outwards, from `expand` of the radius to all of it."""
    layer = RadialGradient()
    layer.look = {"Start": start, "End": end, "Radius": radius, "Center": center, "Expand": expand}
    layer._store_image_id(table.MANY_QUADS)
    return host.own(layer)


def _set(key: str, layer: RadialGradient, value: object) -> None:
    layer.look[key] = value
    layer._store_image_id(table.MANY_QUADS)


def _get(key: str, layer: RadialGradient) -> object:
    return layer.look[key]


for _name, _key, _kind in (
    ("StartColor", "Start", Color4),
    ("EndColor", "End", Color4),
    ("Radius", "Radius", float),
    ("Center", "Center", Vec2),
    ("Expand", "Expand", float),
):
    _setter = bound_to(_set, _key, "Set one of the values that create takes.")
    _setter.__annotations__ = {"layer": RadialGradient, "value": _kind, "return": None}
    radial_api.method(f"set{_name}")(_setter)
    radial_api.method(f"get{_name}")(bound_to(_get, _key, "Return a value that create takes."))
