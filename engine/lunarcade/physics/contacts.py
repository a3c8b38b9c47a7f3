"""What a game hears when two shapes meet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.listeners import Event, Listener
from lunarcade.core.node import Node
from lunarcade.physics.convex import dot
from lunarcade.physics.settings import PhysicsError, not_negative, point

if TYPE_CHECKING:
    from lunarcade.physics.body import Body
    from lunarcade.physics.shapes import Shape

_ZERO = Vec2(0, 0)


def sliding(first: Any, second: Any, normal: complex) -> tuple[float, float]:
    """Return how fast the second part's surface runs past that of the first, as Chipmunk would."""
    velocity = complex(*second.model.surface_velocity) - complex(*first.model.surface_velocity)
    velocity -= normal * dot(velocity, normal)
    return velocity.real, velocity.imag


class Overlap:
    """Stands in for Chipmunk's arbiter, for two parts that Chipmunk has not brought together."""

    def __init__(self, first: Any, second: Any) -> None:
        self.shapes, self.contact_point_set = (first, second), first.shapes_collide(second)
        self.friction = first.friction * second.friction
        self.restitution = first.elasticity * second.elasticity
        self.surface_velocity = sliding(first, second, complex(*self.normal))

    @property
    def normal(self) -> Any:
        return self.contact_point_set.normal


class ShapeTouch:
    """Two shapes, from the step in which they meet until they part."""

    normal = impulse = _ZERO  # on the first shape
    points: tuple[Vec2, ...] = ()
    previous: tuple[Vec2, tuple[Vec2, ...]] | None = None  # the normal and the points
    friction = elasticity = 0.0
    surface_velocity = _ZERO
    step = solved_step = -1  # the last in which they touched, and in which they collided
    ignored = dropped = skipped = adjusted = open = False

    def __init__(self, a: "Shape", b: "Shape") -> None:
        assert a._body is not None and b._body is not None
        self.shapes, self.bodies = (a, b), (a._body, b._body)
        self.reported = a._is_reported_with(b)
        self.ignored = not a._collides(b)
        #: The pairs of their parts that are in contact. Chipmunk will say when each separates.
        self.pairs: set[frozenset[Any]] = set()

    def unlink(self) -> None:
        for shape, other in self.shapes, self.shapes[::-1]:
            if shape._touches.get(other) is self:
                del shape._touches[other]

    def is_present(self) -> bool:
        (a, b), (first, second) = self.shapes, self.bodies
        return a._body is first and b._body is second and first._is_present() & second._is_present()

    def read(self, arbiter: Any, sign: int) -> None:
        """Copy what handlers may ask for, since an arbiter is gone after its callback."""
        found = arbiter.contact_point_set
        if not any(found.normal):  # it has been unloaded
            return
        if self.points:
            self.previous = self.normal, self.points
        self.normal = Vec2(*found.normal) * -sign
        self.points = tuple(dict.fromkeys(Vec2(*each.point_a) for each in found.points))
        self.friction, self.elasticity = arbiter.friction, arbiter.restitution
        self.surface_velocity = Vec2(*arbiter.surface_velocity) * sign


def touch_of(first: Any, second: Any) -> ShapeTouch | None:
    """Return the touch of two parts' shapes."""
    touch: ShapeTouch | None = first.model._touches.get(second.model)
    return touch


@dataclass(eq=False)
class Contact(Event):
    """Two shapes that touch, as one of them sees it."""

    _touch: ShapeTouch
    _side: int = 0

    def __repr__(self) -> str:
        return f"<Contact of {self.node!r} with {self.other_node!r}>"

    @property
    def shape(self) -> "Shape":
        return self._touch.shapes[self._side]

    @property
    def other_shape(self) -> "Shape":
        return self._touch.shapes[1 - self._side]

    @property
    def body(self) -> "Body":
        return self._touch.bodies[self._side]

    @property
    def other(self) -> "Body":
        return self._touch.bodies[1 - self._side]

    @property
    def node(self) -> Node | None:
        return self.body.node

    @property
    def other_node(self) -> Node | None:
        return self.other.node

    @property
    def normal(self) -> Vec2:
        """The direction in which `body` is pushed: up, if it has landed on `other`."""
        return self._mine(self._touch.normal)

    @property
    def points(self) -> tuple[Vec2, ...]:
        """Where they touch in the world: one point or two."""
        return self._touch.points

    @property
    def impulse(self) -> Vec2:
        """In a post-solve handler, how hard `body` was hit in this step."""
        return self._mine(self._touch.impulse)

    @property
    def friction(self) -> float:
        """A pre-solve handler can set this, and the next two, for one step."""
        return self._touch.friction

    @friction.setter
    def friction(self, value: float) -> None:
        self._adjusted().friction = not_negative(value, "friction")

    @property
    def elasticity(self) -> float:
        return self._touch.elasticity

    @elasticity.setter
    def elasticity(self, value: float) -> None:
        self._adjusted().elasticity = not_negative(value, "elasticity")

    @property
    def surface_velocity(self) -> Vec2:
        """How fast the surface of `other` moves past that of `body`."""
        return self._mine(self._touch.surface_velocity)

    @surface_velocity.setter
    def surface_velocity(self, value: Pair) -> None:
        self._adjusted().surface_velocity = self._mine(point(value, "surface_velocity"))

    def ignore(self) -> None:
        """Let the shapes pass through each other until they have parted."""
        self._touch.ignored = True
        if self.body._world is not None:
            self.body._world._mirror.watch(self._touch.shapes)

    def skip(self) -> None:
        """Let the shapes pass through each other for this step."""
        self._adjusted().skipped = True

    def _mine(self, vector: Vec2) -> Vec2:
        return _ZERO - vector if self._side else vector

    def _adjusted(self) -> ShapeTouch:
        if not self._touch.open:
            raise PhysicsError("a contact can be changed only in a begin or a pre-solve handler")
        self._touch.adjusted = True
        return self._touch


_OnContact: TypeAlias = Callable[[Contact], object] | None


class ContactListener(Listener):
    """Hears every reported contact in the world of its node's scene.

    `on_contact` comes when two shapes meet and `on_separate` when they part, or one is removed.
    In each step between those, the other two come before and after the collision is solved.
    """

    def __init__(
        self,
        on_contact: _OnContact = None,
        on_separate: _OnContact = None,
        on_pre_solve: _OnContact = None,
        on_post_solve: _OnContact = None,
    ) -> None:
        super().__init__(
            ContactListener,
            contact=on_contact,
            separate=on_separate,
            pre_solve=on_pre_solve,
            post_solve=on_post_solve,
        )
