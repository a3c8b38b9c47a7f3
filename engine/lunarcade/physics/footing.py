"""What a platform game needs: ground, walking, one-way platforms, and floors without seams.

Vectors are complex numbers here.
"""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from lunarcade.core.geometry import Vec2
from lunarcade.physics.settings import pymunk

if TYPE_CHECKING:
    from lunarcade.physics.body import Body
    from lunarcade.physics.shapes import Shape

#: The cosine of the steepest slope that counts as ground.
_GROUND = math.cos(math.radians(50))
#: A body that moves away from a surface faster than this has left it.
_LEAVING_SPEED = 40
#: How far below a one-way platform's top a body may be, and still be lifted onto it.
_LEDGE = 1.5


class Foothold(NamedTuple):
    """Something solid that a body touched in the last step."""

    shape: "Shape"
    normal: complex  # out of that shape
    velocity: complex  # of its surface, where the body is


def _dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def _gravity(body: "Body") -> complex:
    return complex(*body._world.gravity) * body.gravity_scale if body._world else 0j


def _up(body: "Body") -> complex:
    gravity = _gravity(body)
    return -gravity / abs(gravity) if gravity else 1j


def footholds(body: "Body") -> list[Foothold]:
    found: list[Foothold] = []

    def note(arbiter: Any) -> None:
        shape = arbiter.shapes[1].model
        if (other := shape._body) is not None and other._is_present():
            velocity = other._core.velocity_at_world_point(body._core.position)
            velocity = complex(*velocity) + complex(*shape.surface_velocity)
            found.append(Foothold(shape, -complex(*arbiter.normal), velocity))

    if body._core.space is not None:
        body._core.each_arbiter(note)
    return found


def ground(body: "Body", touched: list[Foothold]) -> Foothold | None:
    """Return the most level thing that the body stands on."""
    up, velocity = _up(body), complex(*body._core.velocity)
    under = [
        each
        for each in touched
        if _dot(each.normal, up) >= _GROUND
        and _dot(velocity - each.velocity, each.normal) < _LEAVING_SPEED
    ]
    return max(under, key=lambda each: _dot(each.normal, up), default=None)


def stride(body: "Body", touched: list[Foothold], step: float) -> Vec2:
    """Return the velocity that keeps a body walking for one step."""
    speed, up, velocity = body.walk_speed or 0.0, _up(body), complex(*body.velocity)
    right = up * -1j
    # Pressed against a slope too steep to stand on, it would be squeezed up it.
    blocked = any(
        0.01 < _dot(each.normal, up) < _GROUND and _dot(each.normal, right) * speed <= 0
        for each in touched
    )
    floor = ground(body, touched)
    if floor and (sinking := _dot(velocity - floor.velocity, floor.normal)) < _LEAVING_SPEED:
        along = floor.normal * -1j
        speed = (0 if blocked else speed) - _dot(_gravity(body), along) * step
        velocity = floor.velocity + along * speed + floor.normal * sinking
    elif not blocked:
        velocity = up * _dot(velocity, up) + right * speed
    return Vec2(velocity.real, velocity.imag)


def lands_on(platform: Any, other: Any, normal: complex, arbiter: Any, held: bool) -> bool:
    """Whether a one-way shape stops another. `held` says that it did in the last step."""
    angle = platform.body.angle
    if _dot(normal, complex(-math.sin(angle), math.cos(angle))) < _GROUND:
        return False
    if held:
        return True
    rising = _dot(complex(*(other.body.velocity - platform.body.velocity)), normal)
    depth = max(-each.distance for each in arbiter.contact_point_set.points)
    reach = _LEDGE - min(rising, 0) * platform.space.current_time_step
    return bool(rising < _LEAVING_SPEED and depth <= reach)


def is_seam(solid: Any, other: Any, normal: complex, arbiter: Any) -> bool:
    """Whether a contact is with a face that a neighbouring shape covers, as between two tiles."""
    first = arbiter.shapes[0] is solid
    points = [each.point_a if first else each.point_b for each in arbiter.contact_point_set.points]
    outside = sum(complex(*each) for each in points) / len(points) + normal * 0.01
    for hit in solid.space.point_query((outside.real, outside.imag), 0, pymunk().ShapeFilter()):
        cover = hit.shape.model
        fixed = hit.shape is not solid and cover._body and not cover._body._is_dynamic
        if fixed and not (cover.sensor or cover.one_way) and cover._collides(other.model):
            return True
    return False
