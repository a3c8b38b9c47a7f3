"""Python's side of Lua's contact listeners. What a game sees is in scripts/cc/physics.lua."""

from functools import partial

from lunarcade.core.geometry import Vec2
from lunarcade.lua.declare import constants, private_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import twin_list, twins
from lunarcade.lua.wire import Reference
from lunarcade.physics import Contact, ContactListener, PhysicsError

_HANDLERS = {"BEGIN": 53, "PRESOLVE": 54, "POSTSOLVE": 55, "SEPARATE": 56}
constants("cc.Handler", _HANDLERS, "EVENT_PHYSICS_CONTACT_")

_ACCEPTED, _STOPPED = 1, 2


class LuaContactListener(ContactListener):
    def __init__(self, host: LuaHost, phases: str, callback: Reference) -> None:
        if host.bridge.account is not None:
            raise PhysicsError("physics is not available to mods")
        super().__init__()
        self._deliver = partial(_deliver, host, callback)
        self.hear(phases)

    def hear(self, phases: str) -> None:
        """Choose the phases that reach Lua. The two that come in every step are costly."""
        self._callbacks = {phase: partial(self._deliver, phase) for phase in phases.split()}


def _deliver(host: LuaHost, callback: Reference, phase: str, contact: Contact) -> None:
    touch, known = contact._touch, twins(host)
    # As in Chipmunk, the normal points from the first shape to the second.
    details = [*twin_list(host, touch.shapes), contact.friction, contact.elasticity]
    outlines = [(touch.normal, touch.points), *([touch.previous] if touch.previous else [])]
    numbers = [[-n.x, -n.y, *(xy for each in points for xy in each)] for n, points in outlines]
    outer, known.contact = known.contact, contact
    try:
        outcome = callback.ask(phase, contact.target, *details, *touch.surface_velocity, *numbers)
    finally:
        known.contact = outer
    if outcome & _STOPPED:
        contact.stop_propagation()
    if not outcome & _ACCEPTED and phase == "contact":
        contact.ignore()
    elif not outcome & _ACCEPTED and phase == "pre_solve":
        contact.skip()


@private_api.function("hearContacts", mods=False)
def hear_contacts(host: LuaHost, id_: int, phases: str) -> None:
    if isinstance(listener := host.listeners.get(id_), LuaContactListener):
        listener.hear(phases)


@private_api.function("adjustContact", mods=False)
def adjust_contact(
    host: LuaHost, friction: float, restitution: float, surface: Vec2, ignore: bool
) -> None:
    if (contact := twins(host).contact) is None:
        raise PhysicsError("a contact can be changed only in its pre-solve handler")
    contact.friction, contact.elasticity, contact.surface_velocity = friction, restitution, surface
    if ignore:
        contact.ignore()
