"""A rigid body, which moves its node and is moved by it."""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from lunarcade.core.attachments import Attachment, LateRank
from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.node import Node
from lunarcade.physics import footing, polygons
from lunarcade.physics.motion import Motion
from lunarcade.physics.placement import Frames, Placement
from lunarcade.physics.settings import (
    LARGEST,
    PhysicsError,
    callback,
    number,
    optional,
    point,
    positive,
    pymunk,
    setting,
    switch,
)
from lunarcade.physics.shapes import Box, Shape

if TYPE_CHECKING:
    from lunarcade.physics.joints import Joint
    from lunarcade.physics.world import World

S = TypeVar("S", bound=Shape)


class Kind(StrEnum):
    DYNAMIC = "dynamic"  # moved by gravity, forces and collisions
    KINEMATIC = "kinematic"  # moved only by its velocity or its node; pushes and carries others
    STATIC = "static"  # scenery


def _kind(value: Any, what: str) -> Kind:
    try:
        return Kind(value)
    except ValueError:
        raise PhysicsError(f"a body's kind is one of {', '.join(Kind)}; got {value!r}") from None


class Inertia(NamedTuple):
    mass: float
    moment: float
    centre: Vec2


class Body(Motion, Attachment):
    """Gives a node a body, in place of any that it had. With no shape, it is a box of its size.

    It is in the world of the node's scene while the node is in that scene. The settings can be
    given to the constructor.
    """

    kind = setting(_kind, Kind.DYNAMIC)
    #: Whether collisions and forces leave its rotation alone.
    fixed_rotation = setting(switch, False)
    #: A body that is not enabled touches nothing, and stands still.
    enabled = setting(switch, True)
    #: Each is called with a `Contact` in which this is `body`; see `ContactListener`.
    on_contact = setting(callback("contact"), None)
    on_pre_solve = setting(callback("contact"), None)
    on_post_solve = setting(callback("contact"), None)
    on_separate = setting(callback("contact"), None)

    _given_mass = setting(optional(positive), None)
    _given_moment = setting(optional(positive), None)
    _node: Node | None = None
    _inertia: Inertia | None = None
    _glides = True  # whether, if kinematic, it carries things when its node is moved

    def __init__(
        self, node: Node | None, *shapes: Shape, mass: float | None = None, **settings: Any
    ) -> None:
        self._shapes: dict[Shape, None] = {}
        self._stale_shapes: dict[Shape, None] = {}
        self._joints: dict[Joint, None] = {}
        self._place, self._core = Placement(), pymunk().Body(1, 1)
        self.mass = mass
        self._adjust(settings)
        if node is not None:
            _check_node(node)
            if not shapes and all(node.content_size):
                shapes = (Box(node.content_size),)
        for shape in shapes:
            self.add_shape(shape)
        if node is not None:
            self.attach(node)

    def __repr__(self) -> str:
        return f"<Body of {self._node!r}>" if self._node is not None else "<Body>"

    @property
    def node(self) -> Node | None:
        return self._node

    @property
    def world(self) -> "World | None":
        """The world of the scene that its node is in."""
        return (
            None
            if self._node is None
            else getattr(self._node._tree_top(), "_simulated_world", None)
        )

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(self._shapes)

    @property
    def joints(self) -> "tuple[Joint, ...]":
        return tuple(self._joints)

    @property
    def mass(self) -> float:
        """That of its shapes, unless one is assigned. None goes back to theirs."""
        self._catch_up()
        return self._weight().mass

    @mass.setter
    def mass(self, value: float | None) -> None:
        self._given_mass, self._inertia = optional(positive)(value, "a mass"), None

    @property
    def moment(self) -> float:
        """The moment of inertia. It follows the mass and the shapes, unless one is assigned."""
        self._catch_up()
        return self._weight().moment

    @moment.setter
    def moment(self, value: float | None) -> None:
        self._given_moment, self._inertia = optional(positive)(value, "a moment"), None

    @property
    def position(self) -> Vec2:
        """Where the centre of its node is in the world. To move the body, move the node."""
        self._catch_up()
        return Vec2(*self._place.pose[:2])

    @property
    def rotation(self) -> float:
        """Degrees clockwise in the world."""
        self._catch_up()
        return 0 - math.degrees(self._place.pose.angle)

    @property
    def ground(self) -> "Body | None":
        """What it stands on: a surface of up to 50 degrees, against gravity."""
        floor = footing.ground(self, footing.footholds(self))
        return floor.shape._body if floor else None

    @property
    def touching(self) -> "tuple[Body, ...]":
        """The bodies that it collides with. Sensors are not among them."""
        bodies = (each.shape._body for each in footing.footholds(self))
        return tuple(dict.fromkeys(body for body in bodies if body is not None))

    def attach(self, node: Node) -> None:
        """Move to another node, in place of any body that it has."""
        _check_node(node)
        if node is not self._node:
            if (old := body_of(node)) is not None:
                old.remove()
            self.remove()
            self._node = node
            self._place.forget()
            node._take_attachment(self)
            if (world := self.world) is not None:
                world._admit(self)

    def remove(self) -> None:
        """Leave the node, and so the world. The node stays where it is."""
        if (node := self._node) is not None:
            node._let_go_of(self)
            self._node = None
            self._changed()

    def add_shape(self, shape: S) -> S:
        """Add a shape, taking it from any other body, and return it."""
        if not isinstance(shape, Shape):
            raise PhysicsError(f"expected a shape such as Box((20, 30)), got {shape!r}")
        if shape._body is not self:
            shape.remove()
            shape._body, self._shapes[shape] = self, None
            self._reshape(shape)
        return shape

    def to_world(self, local: Pair) -> Vec2:
        """Convert a point that is measured from the body's centre, and turns with it."""
        return self.position + self._turned(point(local, "a point"))

    def to_local(self, at: Pair) -> Vec2:
        return self._turned(point(at, "a point") - self.position, -1)

    def velocity_at(self, at: Pair) -> Vec2:
        """Return the velocity of the part of the body that is at a point of the world."""
        x, y = self._arm(at)
        return self.velocity + Vec2(-y, x) * float(self._core.angular_velocity)

    def apply_impulse(self, impulse: Pair, at: Pair | None = None) -> None:
        """Kick a dynamic body, at its centre of mass or at a point of the world."""
        kick, arm = point(impulse, "an impulse"), self._arm(at)
        if self.kind is Kind.DYNAMIC:
            mass, moment, _ = self._weight()
            self.velocity += kick * (1 / mass)
            if not self.fixed_rotation:
                self.angular_velocity -= math.degrees((arm.x * kick.y - arm.y * kick.x) / moment)

    def apply_force(self, force: Pair, at: Pair | None = None) -> None:
        """Push a dynamic body for this frame or, from a handler or `on_step`, for one step."""
        push, arm = point(force, "a force"), self._arm(at)
        self._add_force(push, arm.x * push.y - arm.y * push.x)

    def apply_torque(self, torque: float) -> None:
        """Turn a dynamic body clockwise, for as long as `apply_force` would push it."""
        self._add_force(Vec2(0, 0), -number(torque, "a torque"))

    def drop_through(self) -> None:
        """Fall through the one-way platforms that it stands on."""
        if self._world is not None:
            self._world._touches.drop_through(self)

    def _turned(self, vector: Vec2, way: int = 1) -> Vec2:
        angle = -math.radians(self.rotation) * way
        cos, sin = math.cos(angle), math.sin(angle)
        return Vec2(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)

    def _arm(self, at: Pair | None) -> Vec2:
        self._catch_up()
        return Vec2(0, 0) if at is None else point(at, "a point") - self.to_world(self._weight()[2])

    def _weight(self) -> Inertia:
        if self._inertia is None:
            mass, moment, centre = self._weigh()
            mass, moment = (min(max(each, 1 / LARGEST), LARGEST**2) for each in (mass, moment))
            self._inertia = Inertia(mass, moment, centre)
        return self._inertia

    def _weigh(self) -> Inertia:
        solid = [shape for shape in self._shapes if not shape.sensor] or self._shapes
        loads = [(piece, piece.area * s.density) for s in solid for piece in s._pieces()]
        total = sum(load for _, load in loads)
        mass = self._given_mass or total or 1.0
        shares = [(piece, load / total if total else 1 / len(loads)) for piece, load in loads]
        centre = sum((polygons.centroid(p.points) * share for p, share in shares), Vec2(0, 0))
        gyration = sum(piece.gyration(centre) * share for piece, share in shares)
        return Inertia(mass, self._given_moment or mass * (gyration or 1), centre)

    def _catch_up(self) -> None:
        """Take in a move of the node now, without waiting for the world to notice it."""
        if self._node is not None:
            self._follow(self._node, Frames())

    def _follow(self, node: Node, frames: Frames) -> None:
        place = self._place
        pose, scale, valid, frame = place.pose, place.scale, place.valid, place.frame
        if not place.read(node, frames):
            return
        if place.scale != scale:
            for shape in self._shapes:
                self._reshape(shape)
        if place.valid != valid:
            self._changed()
        if place.pose == pose:
            return
        simulated = self._world is not None and self._core.space is not None
        if simulated and self.kind is Kind.KINEMATIC and self._glides:
            self._begin_glide(pose)
            return
        if simulated and not self._is_dynamic and place.frame == frame:
            self._begin_slide(pose)
        self._jump()

    def _is_present(self) -> bool:
        node, scene = self._node, self._world._scene if self._world else None
        if node is None or scene is None or not self.enabled:
            return False
        if node._stage_director is not None:
            return node._stage_root is scene
        return scene._stage_director is None and node._tree_top() is scene

    def _drop_shape(self, shape: Shape) -> None:
        self._changed()
        del self._shapes[shape]
        self._stale_shapes.pop(shape, None)
        if self._world is not None:
            self._world._mirror.discard(shape)
        shape._body = self._inertia = None

    def _reshape(self, shape: Shape) -> None:
        self._stale_shapes[shape] = self._inertia = None
        self._changed()

    def _changed(self) -> None:
        if self._world is not None:
            self._world._stale[self] = None
            if self._world._locked:  # the change holds for the rest of this step too
                self._world._mirror.watch(self._shapes)

    def _on_start(self, node: Node) -> None:
        if (world := self.world) is not None:
            world._admit(self)
        else:  # the scene has until the end of the frame to make its world
            self._late_rank = LateRank.PHYSICS
            node.director._late_step.add(self, node)

    def _take_late_step(self, dt: float) -> None:
        assert self._node is not None
        self._node.director._late_step.discard(self)
        self._late_rank = None
        if self.world is None:
            raise PhysicsError(
                f"{self._node!r} has a body, but its scene has no world; make one with "
                "physics.World(scene), or in Lua with cc.Scene:createWithPhysics()"
            )

    def _on_stop(self, node: Node) -> None:
        self._changed()

    def _on_cleanup(self, node: Node) -> None:
        self._changed()

    def _on_free(self, node: Node) -> None:
        self.remove()
        for joint in self.joints:
            joint.remove()


def _check_node(node: Node) -> None:
    if not isinstance(node, Node):
        raise PhysicsError(f"a body belongs to a node, as in Body(sprite); got {node!r}")


def body_of(node: Node) -> Body | None:
    """Return a node's body, if it has one."""
    return next((each for each in node._own_attachments if isinstance(each, Body)), None)


def terrain(parent: Node, parts: Iterable[Shape | Pair], **settings: Any) -> Body:
    """Give `parent` a child with one static body, of shapes and (x, y, width, height) rectangles.

    They are measured from the parent's bottom-left corner. The settings go to every shape.
    """
    _check_node(parent)
    shapes = [part if isinstance(part, Shape) else Box.of_rect(part) for part in parts]
    for shape in shapes:
        shape._adjust(settings)
    return Body(parent.add_child(Node()), *shapes, kind=Kind.STATIC)
