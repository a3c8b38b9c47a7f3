"""What a platform game needs: ground, walking and one-way platforms.

Vectors are complex numbers here.
"""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from lunarcade.core.geometry import Vec2
from lunarcade.physics.contacts import touch_of
from lunarcade.physics.convex import dot, gap_along, hull_of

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


def _gravity(body: "Body") -> complex:
    return complex(*body._world.gravity) * body.gravity_scale if body._world else 0j


def _up(body: "Body") -> complex:
    gravity = _gravity(body)
    return -gravity / abs(gravity) if gravity else 1j


def footholds(body: "Body") -> list[Foothold]:
    found: list[Foothold] = []

    def note(part: Any, normal: complex) -> None:
        shape = part.model
        if (other := shape._body) is not None and other._is_present():
            velocity = other._core.velocity_at_world_point(body._core.position)
            velocity = complex(*velocity) + complex(*shape.surface_velocity)
            found.append(Foothold(shape, normal, velocity))

    def note_solved(arbiter: Any) -> None:
        (own, part), normal = arbiter.shapes, -complex(*arbiter.normal)
        touch = None if normal else touch_of(own, part)  # one that is unloaded may be refused
        if touch is None or not (touch.ignored or touch.skipped):
            note(part, normal)

    if body._core.space is None or body._world is None:
        return found
    if body._world._locked:  # Chipmunk has dropped the last step's contacts, and has no new ones
        for part, normal in body._world._touches.solidity.pressing_on(body):
            note(part, normal)
    else:
        body._core.each_arbiter(note_solved)
    return found


def ground(body: "Body", touched: list[Foothold]) -> Foothold | None:
    """Return the most level thing that the body stands on."""
    up, velocity = _up(body), complex(*body._core.velocity)
    under = [
        each
        for each in touched
        if dot(each.normal, up) >= _GROUND
        and dot(velocity - each.velocity, each.normal) < _LEAVING_SPEED
    ]
    return max(under, key=lambda each: dot(each.normal, up), default=None)


def stride(body: "Body", touched: list[Foothold], step: float) -> Vec2:
    """Return the velocity that keeps a body walking for one step."""
    speed, up, velocity = body.walk_speed or 0.0, _up(body), complex(*body.velocity)
    right = up * -1j
    # Pressed against a slope too steep to stand on, it would be squeezed up it.
    blocked = any(
        0.01 < dot(each.normal, up) < _GROUND and dot(each.normal, right) * speed <= 0
        for each in touched
    )
    floor = ground(body, touched)
    if floor and (sinking := dot(velocity - floor.velocity, floor.normal)) < _LEAVING_SPEED:
        along = floor.normal * -1j
        speed = (0 if blocked else speed) - dot(_gravity(body), along) * step
        velocity = floor.velocity + along * speed + floor.normal * sinking
    elif not blocked:
        velocity = up * dot(velocity, up) + right * speed
    return Vec2(velocity.real, velocity.imag)


def top(platform: Any) -> complex:
    """Return the direction in which a one-way part faces."""
    angle = platform.body.angle
    return complex(-math.sin(angle), math.cos(angle))


def is_over(platform: Any, other: Any) -> bool:
    """Whether a part is where a one-way shape would stop it, if it were over that shape."""
    normal = top(platform)
    depth = -gap_along(hull_of(other), hull_of(platform), normal)
    return lands_on(platform, other, normal, depth, held=False)


def lands_on(platform: Any, other: Any, normal: complex, depth: float, held: bool) -> bool:
    """Whether a one-way shape stops another. `held` says that it did in the last step."""
    if dot(normal, top(platform)) < _GROUND:
        return False
    if held:
        return True
    rising = dot(complex(*(other.body.velocity - platform.body.velocity)), normal)
    box = other.bb
    swinging = abs(other.body.angular_velocity) * math.dist(box[:2], box[2:]) / 2
    reach = _LEDGE + (swinging - min(rising, 0)) * platform.space.current_time_step
    return bool(rising < _LEAVING_SPEED and depth <= reach)
