"""The Lua API, a file per topic. Importing one declares it. cocos2d-x's quirks stay in here."""

from lunarcade.lua.bindings import (  # noqa: F401
    director,
    events,
    label,
    menu,
    node,
    scheduler,
    sprite,
    system,
    transitions,
    view,
)
