"""The methods by which a cc.Node has a body."""

from lunarcade.core.node import Node
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import twin, twins
from lunarcade.lua.wire import Reference
from lunarcade.physics import Body, body_of

_COMPONENT = "PhysicsBody"


@node_api.method("setPhysicsBody", "addComponent", mods=False)
def set_physics_body(host: LuaHost, node: Node, body: Body | None) -> None:
    """Give the node a body, in place of any that it has."""
    if body is not None:
        body.attach(node)
        twins(host).keep([body, *body.shapes, *body.joints])
    elif (old := body_of(node)) is not None:
        old.remove()


@node_api.method("getPhysicsBody", mods=False)
def get_physics_body(host: LuaHost, node: Node) -> Reference | None:
    """Return the node's body."""
    return twin(host, body_of(node))


@node_api.method("getComponent", mods=False)
def get_component(host: LuaHost, node: Node, name: str) -> Reference | None:
    """Return the node's body, whose name is "PhysicsBody". There are no other components."""
    return twin(host, body_of(node)) if name == _COMPONENT else None


@node_api.method("removeComponent", mods=False)
def remove_component(node: Node, component: Body | str) -> bool:
    """Remove the node's body, given as itself or by its name."""
    if (body := body_of(node)) is None or component not in (body, _COMPONENT):
        return False
    body.remove()
    return True
