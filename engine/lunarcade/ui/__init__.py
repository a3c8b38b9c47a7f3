"""Buttons, sliders, text fields and the other widgets. Each looks right with no art at all."""

from lunarcade.ui.bars import LoadingBar, Slider
from lunarcade.ui.buttons import Button, CheckBox
from lunarcade.ui.displays import ImageView, Text
from lunarcade.ui.layout import Flow, Layout
from lunarcade.ui.list_view import ListView
from lunarcade.ui.looks import Skin, Theme
from lunarcade.ui.scroll_view import Scrolling, ScrollView
from lunarcade.ui.text_field import TextField
from lunarcade.ui.widget import Widget

__all__ = [
    "Button", "CheckBox", "Flow", "ImageView", "Layout", "ListView", "LoadingBar", "ScrollView",
    "Scrolling", "Skin", "Slider", "Text", "TextField", "Theme", "Widget",
]  # fmt: skip
