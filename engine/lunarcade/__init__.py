"""Lunarcade: a 2D game engine for Python and Lua.

The public API is what this module exports, with the attributes that have no leading underscore.
Importing it loads neither Arcade nor lupa.
"""

import sys as _sys

from lunarcade import actions, audio, mods, physics, saves, transitions, ui
from lunarcade.actions import easing
from lunarcade.assets.bitmap_fonts import CharMap
from lunarcade.assets.images import Image
from lunarcade.assets.library import free_unused_images
from lunarcade.assets.loading import Loading, preload
from lunarcade.assets.particles import ParticleSettings
from lunarcade.assets.sheets import Sheet, load_sheet
from lunarcade.core.blending import Blend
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
from lunarcade.core.typed_data import from_data
from lunarcade.core.viewport import ResolutionPolicy
from lunarcade.drawing.drawn import load_image
from lunarcade.game import Game, scene
from lunarcade.nodes.camera import Camera
from lunarcade.nodes.clipping import ClippingNode
from lunarcade.nodes.label import Label
from lunarcade.nodes.menu import Menu
from lunarcade.nodes.menu_items import MenuItem, MenuItemLabel, MenuItemSprite, MenuItemToggle
from lunarcade.nodes.nine_slice import NineSlice
from lunarcade.nodes.overlap import overlapping, overlapping_pairs
from lunarcade.nodes.overlap_pair import overlaps
from lunarcade.nodes.parallax import Backdrop, Parallax
from lunarcade.nodes.particles import ParticleSpace, ParticleSystem
from lunarcade.nodes.progress import ProgressTimer
from lunarcade.nodes.render_texture import RenderTexture
from lunarcade.nodes.shapes import DrawNode, LayerGradient
from lunarcade.nodes.sprite import LayerColor, Sprite
from lunarcade.nodes.sprite_group import SpriteGroup
from lunarcade.nodes.streak import MotionStreak
from lunarcade.nodes.text_style import Align, Glow, Outline, Overflow, Shadow, VerticalAlign
from lunarcade.nodes.tile_layer import Tile, TileLayer
from lunarcade.nodes.tile_map import MapLayer, MapObject, TileMap
from lunarcade.play.program import run

_sys.modules["lunarcade.easing"] = easing  # so that it can be imported like the other modules

__all__ = [
    "Align", "AssetError", "Backdrop", "Blend", "Camera", "CharMap", "ClippingNode", "Color",
    "CustomEvent", "CustomListener", "Director", "DirectorError", "DirectorEvent", "DrawNode",
    "Game", "Gamepad", "GamepadAxis", "GamepadButton", "GamepadEvent", "GamepadListener", "Glow",
    "Image", "Key", "KeyEvent", "KeyListener", "Label", "Layer", "LayerColor", "LayerGradient",
    "Loading", "LunarcadeError", "MapLayer", "MapObject", "Menu", "MenuItem", "MenuItemLabel",
    "MenuItemSprite", "MenuItemToggle", "MotionStreak", "MouseButton", "MouseEvent",
    "MouseListener", "NineSlice", "Node", "NodeError", "Outline", "Overflow", "Parallax",
    "ParticleSettings", "ParticleSpace", "ParticleSystem", "ProgressTimer", "ProjectError", "Rect",
    "RenderTexture", "ResolutionPolicy", "Scene", "ScriptEngine", "ScriptError", "Shadow", "Sheet",
    "Size", "Sprite", "SpriteGroup",
    "Task", "TextEvent", "TextListener", "Tile", "TileLayer", "TileMap", "Timer",
    "TouchEvent", "TouchListener", "Vec2", "VerticalAlign", "actions", "ask", "audio", "easing",
    "free_unused_images", "from_data", "load_image", "load_sheet", "mods", "overlapping",
    "overlapping_pairs", "overlaps", "physics", "preload", "run", "saves", "scene", "transitions",
    "ui", "wait", "wait_for_event",
]  # fmt: skip
