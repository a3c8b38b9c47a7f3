"""The forms of method that many ccui widgets have, each declared by one call."""

import functools
import inspect
from collections.abc import Callable
from enum import IntEnum
from operator import attrgetter
from typing import Any, TypeVar

from lunarcade.assets.images import Image
from lunarcade.core import lifecycle
from lunarcade.core.geometry import WHITE, Rect, Size
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import load_image
from lunarcade.lua.bindings.frames import frame_named
from lunarcade.lua.declare import LuaClass, constants
from lunarcade.lua.host import LuaHost
from lunarcade.ui.layout import Layout
from lunarcade.ui.looks import Face, State, Theme
from lunarcade.ui.widget import Widget

W = TypeVar("W", bound=Widget)


class Source(IntEnum):
    FILE = 0
    FRAME = 1


def numbered(owner: str, names: str, first: int = 0) -> None:
    constants(owner, {name: number for number, name in enumerate(names.split(), first)})


def theme_of(font_size: float) -> Theme:
    return Theme(text=WHITE, font_size=font_size)


def image_from(host: LuaHost, name: str, source: Source) -> Image | None:
    if not name:
        return None
    return frame_named(host, name) if source is Source.FRAME else load_image(name)


def load(host: LuaHost, widget: Widget, face: Face, state: State, name: str, kind: Source) -> None:
    face.load(state, image_from(host, name, kind))
    face.sources[state] = name, kind
    if not widget._sizes_itself and not any(widget._given_size) and not isinstance(widget, Layout):
        widget._given_size = Size(*widget._natural_size())
    widget._refresh()


def typed(api: LuaClass, function: Callable[..., Any], doc: str | None = None) -> Any:
    """Give a function that serves several classes the type of one, as its `widget`."""
    function.__annotations__["widget"] = api.kind
    function.__doc__ = doc or function.__doc__
    return function


def declare_image(
    api: LuaClass, piece: str, state: State, *, loader: str, renderer: str = "", file: str = "",
    insets: str = "",
) -> None:  # fmt: skip
    """Declare the methods for one image of a widget. `insets` is what follows get and set."""
    face_of = attrgetter(piece)

    def load_it(host: LuaHost, widget: Widget, name: str, source: Source = Source.FILE) -> None:
        """Show an image file or, with ccui.TextureResType.plistType, a sprite frame."""
        load(host, widget, face_of(widget), state, name, source)

    def get_renderer(widget: Widget) -> Node:
        """Return the sprite that shows the image."""
        sprite: Node = face_of(widget).sprite(state)
        return sprite

    def get_file(widget: Widget) -> dict[str, Any]:
        """Return the `name` and the `type` under which the image was loaded."""
        name, source = face_of(widget).sources.get(state, ("", Source.FILE))
        return {"type": source, "name": name, "plist": ""}

    def set_insets(widget: Widget, middle: Rect) -> None:
        """Set the part of the image that stretches, from its top left."""
        face_of(widget).middles[state] = middle
        widget._refresh()

    def get_insets(widget: Widget) -> Rect:
        """Return the part of the image that stretches."""
        middle: Rect = face_of(widget).middles.get(state, Rect(0, 0, 0, 0))
        return middle

    for name, function in (
        (loader, load_it),
        (renderer, get_renderer),
        (file, get_file),
        (insets and f"set{insets}", set_insets),
        (insets and f"get{insets}", get_insets),
    ):
        if name:
            api.method(name)(typed(api, function))


def declare_slicing(api: LuaClass, *pieces: str, insets: bool = True) -> None:
    def set_sliced(widget: Widget, enabled: bool) -> None:
        """Choose whether the images keep their corners. If so, the widget takes any size."""
        if enabled != getattr(widget, pieces[0]).sliced:
            for piece in pieces:
                getattr(widget, piece).sliced = enabled
            if enabled:
                widget._notes["sized itself"] = widget._sizes_itself
            size_itself(widget, not enabled and widget._notes.get("sized itself", True))

    def set_insets(widget: Widget, middle: Rect) -> None:
        """Set the part of every image that stretches, from its top left."""
        for piece in pieces:
            getattr(widget, piece).middles = dict.fromkeys(State, middle)
        widget._refresh()

    api.method("setScale9Enabled")(typed(api, set_sliced))
    api.attribute("isScale9Enabled", None, f"{pieces[0]}.sliced", bool, "whether corners are kept")
    if insets:
        api.method("setCapInsets")(typed(api, set_insets))


def declare_setting(
    api: LuaClass, getter: str | None, setter: str, path: str, kind: Any, about: str
) -> None:
    """As `LuaClass.attribute`, for a dotted path, and the widget is laid out afterwards."""
    owner, _, attribute = path.rpartition(".")

    def write(widget: Widget, value: Any) -> None:
        setattr(attrgetter(owner)(widget) if owner else widget, attribute, value)
        widget._refresh()

    write.__annotations__["value"] = kind
    api.method(setter)(typed(api, write, f"Set {about}."))
    if getter:
        api.attribute(getter, None, path, kind, about)


def declare_note(api: LuaClass, getter: str, setter: str, default: Any, about: str) -> None:
    """Declare a value that the widget only keeps."""

    def read(widget: Widget) -> Any:
        return widget._notes.get(getter, default)

    def write(widget: Widget, value: Any) -> None:
        widget._notes[getter] = value

    read.__annotations__["return"] = write.__annotations__["value"] = type(default)
    api.method(getter)(typed(api, read, f"Return {about}."))
    api.method(setter)(typed(api, write, f"Set {about}."))


def borrow(api: LuaClass, piece: str, lender: LuaClass, names: str) -> None:
    """Give a widget some methods of one of its pieces. "own:its" renames one."""
    for entry in names.split():
        own, _, its = entry.partition(":")
        for overload in lender._bindings[its or own].overloads:
            api.method(own)(_on_piece(api, attrgetter(piece), overload.function))


def _on_piece(api: LuaClass, piece_of: Callable[[Any], Node], function: Any) -> Any:
    parameters = list(inspect.signature(function).parameters)
    place = int(parameters[0] == "host")

    @functools.wraps(function)
    def forward(*args: Any) -> Any:
        result = function(*args[:place], piece_of(args[place]), *args[place + 1 :])
        if function.__annotations__.get("return") in (None, bool):
            args[place]._refresh()
        return result

    forward.__annotations__ = {**function.__annotations__, parameters[place]: api.kind}
    return forward


def own_tree(host: LuaHost, widget: W) -> W:
    for node in lifecycle.parents_first(widget):
        if not node._is_part:
            host.own(node)
    return widget


def size_itself(widget: Widget, sizes_itself: bool) -> None:
    if not sizes_itself and not any(widget._given_size):
        widget._given_size = widget.content_size
    widget._sizes_itself = sizes_itself
    widget._refresh()
