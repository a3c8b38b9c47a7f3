"""Rigid bodies on nodes, simulated by pymunk at a fixed step.

The objects here are the model. Chipmunk's are a copy, which the world brings up to date between
steps. So game code may change anything at any time, and Chipmunk never sees an unchecked number.
"""

from lunarcade.physics.body import Body, Kind, body_of, terrain
from lunarcade.physics.contacts import Contact, ContactListener
from lunarcade.physics.joints import (
    Gear,
    Groove,
    Joint,
    Motor,
    Pivot,
    Ratchet,
    Rod,
    Rope,
    RotaryLimit,
    RotarySpring,
    Spring,
    Weld,
)
from lunarcade.physics.settings import ALL, PhysicsError
from lunarcade.physics.shapes import Box, Chain, Circle, Polygon, Segment, Shape
from lunarcade.physics.world import Hit, World, world_of

__all__ = [
    "ALL", "Body", "Box", "Chain", "Circle", "Contact", "ContactListener", "Gear", "Groove", "Hit",
    "Joint", "Kind", "Motor", "PhysicsError", "Pivot", "Polygon", "Ratchet", "Rod", "Rope",
    "RotaryLimit", "RotarySpring", "Segment", "Shape", "Spring", "Weld", "World", "body_of",
    "terrain", "world_of",
]  # fmt: skip
