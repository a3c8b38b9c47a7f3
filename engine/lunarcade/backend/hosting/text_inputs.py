"""Tell a recording what the text inputs of `arcade.gui` hold. This does not import Arcade."""

import sys
import weakref
from typing import Any, NamedTuple


class TextInput(NamedTuple):
    widget: Any
    text: str
    is_password: bool
    is_active: bool
    #: Whether its manager is enabled in a view that is shown. A game may also feed one by hand.
    hears: bool


def text_inputs() -> list[TextInput]:
    gui = sys.modules.get("arcade.gui")
    if gui is None:
        return []
    passwords = sys.modules.get("arcade.gui.experimental.password_input")
    # A property of arcade.gui keeps its values by widget, which makes it a list of them all.
    return [
        TextInput(
            widget, widget.doc.text,
            passwords is not None and isinstance(widget, passwords.UIPasswordInput),
            widget._active, widget._active and _is_listening(widget.get_ui_manager()),
        )
        for widget in list(vars(gui.UIWidget)["_active"].obs)
        if isinstance(widget, gui.UIInputText) and hasattr(widget, "doc")
    ]  # fmt: skip


def _is_listening(manager: object) -> bool:
    from lunarcade.backend.hosting.host import Host

    host = Host._latest()
    handlers = (
        layer.get("on_text")
        for guest in (host.guests if host else ())
        if guest.shown
        for layer in guest.events._event_stack
    )
    methods = (each() if isinstance(each, weakref.WeakMethod) else each for each in handlers)
    return manager is not None and any(getattr(m, "__self__", None) is manager for m in methods)
