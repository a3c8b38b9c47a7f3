"""What a platform game needs and cocos2d-x lacks, in the `lunarcade` table."""

from lunarcade.lua.declare import lunarcade_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import twin
from lunarcade.lua.wire import Reference
from lunarcade.physics import Body, Shape


@lunarcade_api.function("setWalkSpeed")
def set_walk_speed(body: Body, speed: float | None = None) -> None:
    """Have a body keep a speed to the right, relative to its ground. Nil ends that."""
    body.walk_speed = speed


@lunarcade_api.function("getGround")
def get_ground(host: LuaHost, body: Body) -> Reference | None:
    """Return the body that a body stands on."""
    return twin(host, body.ground)


@lunarcade_api.function("setOneWay")
def set_one_way(shape: Shape, one_way: bool) -> None:
    """Choose whether a shape stops only what comes down on its top."""
    shape.one_way = one_way


@lunarcade_api.function("dropThrough")
def drop_through(body: Body) -> None:
    """Let a body fall through the one-way shapes that it stands on."""
    body.drop_through()


@lunarcade_api.function("setCarrying")
def set_carrying(body: Body, carrying: bool) -> None:
    """Choose whether a body that is not dynamic carries its riders when its node is moved."""
    body._glides = carrying
