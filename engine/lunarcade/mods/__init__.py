"""Mods: Lua in a sandbox, which a game talks to through the functions here."""

from lunarcade.mods.api import (
    declare_event,
    declare_registry,
    disable,
    emit,
    enable,
    expose,
    installed,
    offer_layer,
    registry,
)
from lunarcade.mods.catalog import ModError, ModInfo
from lunarcade.mods.list_scene import ListScene
from lunarcade.mods.registries import Change, Registry

__all__ = [
    "Change", "ListScene", "ModError", "ModInfo", "Registry", "declare_event", "declare_registry",
    "disable", "emit", "enable", "expose", "installed", "offer_layer", "registry",
]  # fmt: skip
