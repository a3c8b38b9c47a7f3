"""The Lua API, a file per topic. Importing one declares it. cocos2d-x's quirks stay in here."""

from lunarcade.lua.bindings import (  # noqa: F401
    actions,
    director,
    easing,
    events,
    images,
    label,
    menu,
    node,
    runs,
    scheduler,
    sprite,
    system,
    tasks,
    transitions,
    view,
)
