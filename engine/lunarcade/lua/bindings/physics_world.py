"""cc.PhysicsWorld, and the methods by which a scene has one."""

from collections.abc import Iterable
from typing import Any

from lunarcade.core.geometry import Rect, Vec2
from lunarcade.core.scene import Scene
from lunarcade.lua.bindings.events import _event_api, _listener_api
from lunarcade.lua.bindings.node import scene_api
from lunarcade.lua.bindings.physics_bodies import is_withdrawn, remove_from_world
from lunarcade.lua.declare import LuaClass, constants, private_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import Thing, twin, twin_list, twins
from lunarcade.lua.wire import Reference
from lunarcade.physics import ALL, Body, Joint, World, world_of
from lunarcade.physics.debug_draw import Drawing
from lunarcade.physics.settings import not_negative, point, pymunk

world_api = LuaClass("cc.PhysicsWorld", None, World)
constants("cc.PhysicsWorld", Drawing, "DEBUGDRAW_")

LuaClass("cc.PhysicsContact", _event_api)
LuaClass("cc.PhysicsContactPreSolve", None)
LuaClass("cc.PhysicsContactPostSolve", None)
_contact_listener_api = LuaClass("cc.EventListenerPhysicsContact", _listener_api)
for _name in "Bodies", "Shapes", "Group":
    LuaClass(f"cc.EventListenerPhysicsContactWith{_name}", _contact_listener_api)
script("cc.physics")


@private_api.function("physicsObject", value=True, mods=False)
def physics_object(host: LuaHost, number: int) -> Thing:
    return twins(host).things[number]


@private_api.function("dropPhysicsObjects", mods=False)
def drop_physics_objects(host: LuaHost, numbers: list[int]) -> None:
    for number in numbers:
        twins(host).things.pop(number, None)


@scene_api.static("createWithPhysics", mods=False)
def create_with_physics(host: LuaHost) -> Scene:
    """Make an empty scene with a physics world."""
    init_with_physics(scene := host.own(Scene()))
    return scene


@scene_api.method("initWithPhysics", mods=False)
def init_with_physics(scene: Scene) -> bool:
    """Give the scene a physics world, unless it has one."""
    if scene._simulated_world is None:
        World(scene, gravity=(0, -98))
    return True


@scene_api.method("getPhysicsWorld", mods=False)
def get_physics_world(host: LuaHost, scene: Scene) -> Reference | None:
    """Return the scene's physics world, if it has one."""
    return twin(host, world_of(scene))


world_api.attribute("getGravity", "setGravity", "gravity", Vec2, "the gravity")
world_api.attribute("isAutoStep", "setAutoStep", "automatic", bool, "whether it steps by itself")
world_api.attribute("getSpeed", None, "time_scale", float, "how fast the world's time runs")
world_api.attribute("getScene", None, "scene", Scene | None, "the world's scene")
world_api.attribute("getDebugDrawMask", None, "debug_draw", int, "what is drawn over the scene")


@world_api.method("setDebugDrawMask")
def set_debug_draw_mask(world: World, mask: int) -> None:
    """Choose what is drawn over the scene, as a sum of the DEBUGDRAW constants."""
    world.debug_draw = Drawing(mask & Drawing.ALL)


@world_api.method("setSpeed")
def set_speed(world: World, speed: float) -> None:
    """Set how fast the world's time runs. A negative speed is ignored."""
    if not speed < 0:
        world.time_scale = speed


def _rates(world: World) -> dict[str, int]:
    """Return what the game has asked for in cocos2d-x's three ways of stepping."""
    rates: dict[str, int] = vars(world).setdefault(
        "_cocos_rates", {"Substeps": 1, "UpdateRate": 1, "FixedUpdateRate": 0}
    )
    return rates


def _declare_rate(name: str, about: str) -> None:
    def read(world: World) -> int:
        return _rates(world)[name]

    def write(world: World, count: int) -> None:
        if count > 0:
            rates = _rates(world) | {name: count}
            world.steps_per_second = rates["FixedUpdateRate"] or 60 * max(rates["Substeps"], 2)
            _rates(world).update(rates)

    read.__doc__, write.__doc__ = f"Return {about}.", f"Set {about}."
    world_api.method(f"get{name}")(read)
    world_api.method(f"set{name}")(write)


_declare_rate("Substeps", "the steps per 1/60 s, of which at least two are made")
_declare_rate("FixedUpdateRate", "the steps per second, which overrule the substeps")
_declare_rate("UpdateRate", "the frames per update, which has no effect on a fixed step")


@world_api.method("step")
def step(world: World, seconds: float) -> None:
    """Make one step of any length, if the world does not step by itself."""
    if not world.automatic and not_negative(seconds, "a step") > 1e-7:
        world._run(seconds, 1, seconds)


@world_api.method("setPreUpdateCallback")
def set_pre_update_callback(world: World, callback: Reference | None) -> None:
    """Call a function before each frame's steps."""
    world._before_frame = callback


@world_api.method("setPostUpdateCallback")
def set_post_update_callback(world: World, callback: Reference | None) -> None:
    """Call a function after each frame's steps."""
    world._after_frame = callback


def _bodies(world: World) -> list[Body]:
    return [body for body in world.bodies if not is_withdrawn(body)]


@world_api.method("getAllBodies")
def get_all_bodies(host: LuaHost, world: World) -> list[Reference]:
    """Return the bodies."""
    return twin_list(host, _bodies(world))


@world_api.method("getBody")
def get_body(host: LuaHost, world: World, tag: int) -> Reference | None:
    """Return the first body with a tag."""
    return twin(host, next((body for body in _bodies(world) if body.tag == tag), None))


@world_api.method("removeBody")
def remove_body(world: World, body: Body | int) -> None:
    """Take out a body, or the first with a tag, until its node next enters."""
    if isinstance(body, int):
        found = next((each for each in _bodies(world) if each.tag == body), None)
    else:
        found = body if body.world is world else None
    if found is not None:
        remove_from_world(found)


@world_api.method("removeAllBodies")
def remove_all_bodies(world: World) -> None:
    """Take out every body, until its node next enters."""
    for body in _bodies(world):
        remove_from_world(body)


@world_api.method("addJoint")
def add_joint(host: LuaHost, world: World, joint: Joint) -> None:
    """Have a joint hold its bodies."""
    joint._join()
    twins(host).keep([joint])


@world_api.method("removeJoint")
def remove_joint(world: World, joint: Joint | None, destroy: bool = True) -> None:
    """Let a joint's bodies go. It can be added again, whatever `destroy` is."""
    if joint is not None:
        joint.remove()


@world_api.method("removeAllJoints")
def remove_all_joints(world: World, destroy: bool = True) -> None:
    """Remove every joint."""
    for joint in world.joints:
        joint.remove()


@world_api.method("getShapes")
def get_shapes(host: LuaHost, world: World, at: Vec2) -> list[Reference]:
    """Return the shapes at a point."""
    return twin_list(host, world.shapes_at(at))


@world_api.method("getShape")
def get_shape(host: LuaHost, world: World, at: Vec2) -> Reference | None:
    """Return the shape that a point is deepest in, other than a sensor."""
    return twin(host, next((shape for shape in world.shapes_at(at) if not shape.sensor), None))


def _offer(host: LuaHost, world: World, callback: Reference, found: Iterable[Any]) -> None:
    for each in found:
        if not callback.ask(twin(host, world), each):
            break


@world_api.method("rayCast")
def ray_cast(host: LuaHost, world: World, callback: Reference, start: Vec2, end: Vec2) -> None:
    """Call `callback(world, info)` for each shape hit, nearest first, while it returns true."""
    infos = (
        {
            "shape": twin(host, hit.shape), "start": start, "ended": end, "contact": hit.point,
            "normal": hit.normal, "fraction": hit.fraction,
        }
        for hit in world.ray_cast_all(start, end)
    )  # fmt: skip
    _offer(host, world, callback, infos)


@world_api.method("queryPoint")
def query_point(host: LuaHost, world: World, callback: Reference, at: Vec2) -> None:
    """Call `callback(world, shape)` for the shapes at a point, while it returns true."""
    _offer(host, world, callback, get_shapes(host, world, at))


@world_api.method("queryRect")
def query_rect(host: LuaHost, world: World, callback: Reference, rect: Rect) -> None:
    """As queryPoint, for the shapes whose bounding boxes overlap a rectangle."""
    corner = point(rect[:2], "a rectangle")
    bounds = pymunk().BB(*corner, *(corner + point(rect[2:], "a rectangle")))
    parts = world._searchable().bb_query(bounds, pymunk().ShapeFilter())
    _offer(host, world, callback, twin_list(host, world._wanted(parts, ALL)))
