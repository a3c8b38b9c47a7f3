"""The overlap queries in the `lunarcade` table."""

from lunarcade.core.geometry import Rect, Vec2
from lunarcade.core.node import Node
from lunarcade.lua.declare import lunarcade_api
from lunarcade.lua.host import LuaHost
from lunarcade.nodes import overlap, overlap_pair

#: How many pairs one call from a mod may try. Python's work on them cannot be interrupted.
MOD_PAIRS = 20_000


def _visible(host: LuaHost, group: Node | list[Node]) -> list[Node]:
    nodes: list[Node] = host.censor(list(group.children)) if isinstance(group, Node) else group
    return nodes


@lunarcade_api.function("overlaps", mods=True)
def overlaps(node: Node, target: Node | Rect | Vec2, space: Node | None = None) -> bool:
    """Return whether a node overlaps another, or a rectangle or a point on screen or in `space`."""
    return overlap_pair.overlaps(node, target, space)


@lunarcade_api.function("overlapping", mods=True)
def overlapping(
    host: LuaHost, target: Node | Rect | Vec2, group: Node | list[Node], space: Node | None = None
) -> list[Node]:
    """Return those of a list of nodes, or of a node's children, that overlap a target."""
    return overlap.overlapping(target, _visible(host, group), space)


@lunarcade_api.function("overlappingPairs", mods=True)
def overlapping_pairs(
    host: LuaHost, group: Node | list[Node], others: Node | list[Node] | None = None
) -> list[tuple[Node, Node]]:
    """Return the overlapping pairs with a node from each group, or within one."""
    most = None if host.bridge.account is None else MOD_PAIRS
    seconds = None if others is None else _visible(host, others)
    return overlap.find_pairs(_visible(host, group), seconds, most)
