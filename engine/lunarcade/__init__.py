"""Lunarcade: a 2D game engine for Python and Lua.

The public API is what this module exports, with the attributes that have no leading underscore.
Importing it loads neither Arcade nor lupa.
"""

from lunarcade import actions, audio, mods, saves, transitions
from lunarcade.actions import easing
from lunarcade.assets.images import Image
from lunarcade.assets.loading import Loading, preload
from lunarcade.core.director import Director
from lunarcade.core.errors import (
    AssetError,
    DirectorError,
    LunarcadeError,
    NodeError,
    ProjectError,
    ScriptError,
)
from lunarcade.core.gamepads import Gamepad, GamepadAxis, GamepadButton
from lunarcade.core.geometry import Color, Rect, Size, Vec2
from lunarcade.core.keys import Key
from lunarcade.core.listeners import (
    CustomEvent,
    CustomListener,
    DirectorEvent,
    GamepadEvent,
    GamepadListener,
    KeyEvent,
    KeyListener,
    MouseButton,
    MouseEvent,
    MouseListener,
    TextEvent,
    TextListener,
    TouchEvent,
    TouchListener,
)
from lunarcade.core.node import Node
from lunarcade.core.scene import Layer, Scene
from lunarcade.core.scheduler import Timer
from lunarcade.core.scripts import ScriptEngine
from lunarcade.core.tasks import Task, ask, wait, wait_for_event
from lunarcade.core.viewport import ResolutionPolicy
from lunarcade.drawing.drawn import Blend, load_image
from lunarcade.game import Game, run, scene
from lunarcade.nodes.label import Align, Label, VerticalAlign
from lunarcade.nodes.menu import Menu
from lunarcade.nodes.menu_items import MenuItem, MenuItemLabel, MenuItemSprite, MenuItemToggle
from lunarcade.nodes.progress import ProgressTimer
from lunarcade.nodes.sprite import LayerColor, Sprite

__all__ = [
    "Align", "AssetError", "Blend", "Color", "CustomEvent", "CustomListener", "Director",
    "DirectorError", "DirectorEvent", "Game",
    "Gamepad", "GamepadAxis", "GamepadButton", "GamepadEvent", "GamepadListener",
    "Image", "Key", "KeyEvent", "KeyListener", "Label",
    "Layer", "LayerColor", "Loading", "LunarcadeError", "Menu", "MenuItem", "MenuItemLabel",
    "MenuItemSprite", "MenuItemToggle", "MouseButton", "MouseEvent", "MouseListener", "Node",
    "NodeError", "ProgressTimer", "ProjectError", "Rect", "ResolutionPolicy", "Scene",
    "ScriptEngine", "ScriptError", "Size", "Sprite", "Task", "TextEvent", "TextListener", "Timer",
    "TouchEvent", "TouchListener",
    "Vec2", "VerticalAlign", "actions", "ask", "audio", "easing", "load_image", "mods",
    "preload", "run", "saves", "scene",
    "transitions", "wait", "wait_for_event",
]  # fmt: skip
