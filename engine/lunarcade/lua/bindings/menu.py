"""cc.Menu and its items."""

from lunarcade.core.geometry import Color, Rect
from lunarcade.core.node import Node
from lunarcade.lua.bindings.node import layer_api, node_api
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.label import Label
from lunarcade.nodes.menu import PADDING, Menu
from lunarcade.nodes.menu_items import MenuItem, MenuItemLabel, MenuItemSprite, MenuItemToggle


class MenuItemFont(MenuItemLabel):
    """A label item in the font that cc.MenuItemFont was last given."""


class MenuItemImage(MenuItemSprite):
    """A sprite item made from the names of images."""


menu_api = LuaClass("cc.Menu", layer_api, Menu)
item_api = LuaClass("cc.MenuItem", node_api, MenuItem)
label_item_api = LuaClass("cc.MenuItemLabel", item_api, MenuItemLabel)
font_item_api = LuaClass("cc.MenuItemFont", label_item_api, MenuItemFont)
sprite_item_api = LuaClass("cc.MenuItemSprite", item_api, MenuItemSprite)
image_item_api = LuaClass("cc.MenuItemImage", sprite_item_api, MenuItemImage)
toggle_api = LuaClass("cc.MenuItemToggle", item_api, MenuItemToggle)


@menu_api.static("create")
def create_menu(host: LuaHost, *items: MenuItem) -> Menu:
    """Make a menu of items, at the centre of the screen."""
    return host.own(Menu(*items))


menu_api.attribute("isEnabled", "setEnabled", "enabled", bool, "whether the menu takes touches")


@menu_api.method("alignItemsVertically", "alignItemsVerticallyWithPadding")
def align_vertically(menu: Menu, padding: float = PADDING) -> None:
    """Stack the items, centred on the menu's position."""
    menu.align_vertically(padding)


@menu_api.method("alignItemsHorizontally", "alignItemsHorizontallyWithPadding")
def align_horizontally(menu: Menu, padding: float = PADDING) -> None:
    """Line the items up, centred on the menu's position."""
    menu.align_horizontally(padding)


@menu_api.method("alignItemsInColumns")
def align_in_columns(menu: Menu, *columns: int) -> None:
    """Fill rows from the top. Each number says how many columns that row has."""
    menu.align_in_rows(*columns)


@menu_api.method("alignItemsInRows")
def align_in_rows(menu: Menu, *rows: int) -> None:
    """Fill columns from the left. Each number says how many rows that column has."""
    menu.align_in_columns(*rows)


@item_api.static("create")
def create_item(host: LuaHost) -> MenuItem:
    """Make an item with no look. Give it a content size."""
    return host.own(MenuItem())


item_api.attribute("isEnabled", "setEnabled", "enabled", bool, "whether the item can be pressed")
item_api.attribute("isSelected", None, "selected", bool, "whether the item looks pressed")


@item_api.method("registerScriptTapHandler")
def register_tap_handler(item: MenuItem, handler: Reference) -> None:
    """Set the function that gets the item's tag and the item on a click."""
    item.callback = lambda clicked: handler(clicked.tag, clicked)


@item_api.method("unregisterScriptTapHandler")
def unregister_tap_handler(item: MenuItem) -> None:
    """Undo registerScriptTapHandler."""
    item.callback = None


@item_api.method("activate")
def activate(item: MenuItem) -> None:
    """Act as if clicked."""
    item.activate()


@item_api.method("selected")
def select(item: MenuItem) -> None:
    """Look pressed."""
    item.selected = True


@item_api.method("unselected")
def unselect(item: MenuItem) -> None:
    """Stop looking pressed."""
    item.selected = False


@item_api.method("rect")
def rect(item: MenuItem) -> Rect:
    """Return the item's place in its parent, ignoring scale and rotation."""
    pivot = item.anchor_in_points
    return Rect(item.x - pivot.x, item.y - pivot.y, *item.content_size)


@label_item_api.static("create")
def create_label_item(host: LuaHost, label: Node) -> MenuItemLabel:
    """Make an item of a label. It grows while pressed."""
    return host.own(MenuItemLabel(label))


label_item_api.attribute("getLabel", "setLabel", "label", Node, "the label")
label_item_api.attribute("getString", "setString", "text", str, "the label's text")
label_item_api.attribute(
    "getDisabledColor", "setDisabledColor", "disabled_color", Color, "the colour when disabled"
)


@font_item_api.static("create")
def create_font_item(host: LuaHost, text: str = "") -> MenuItemFont:
    """Make an item of text, in the font set by setFontName and setFontSize."""
    return host.own(MenuItemFont(host.own(Label(text, host.menu_font_size, host.menu_font))))


@font_item_api.static("setFontName")
def set_default_font(host: LuaHost, font: str) -> None:
    """Set the font of the items made from now on."""
    host.menu_font = font


@font_item_api.static("getFontName")
def get_default_font(host: LuaHost) -> str:
    """Return the font of new items."""
    return host.menu_font


@font_item_api.static("setFontSize")
def set_default_size(host: LuaHost, size: float) -> None:
    """Set the font size of the items made from now on."""
    host.menu_font_size = size


@font_item_api.static("getFontSize")
def get_default_size(host: LuaHost) -> float:
    """Return the font size of new items."""
    return host.menu_font_size


@font_item_api.method("setFontNameObj")
def set_font(item: MenuItemFont, font: str) -> None:
    """Set this item's font."""
    item._text_label().font = font
    item._fit_label()


@font_item_api.method("getFontNameObj")
def get_font(item: MenuItemFont) -> str:
    """Return this item's font."""
    return str(item._text_label().font)


@font_item_api.method("setFontSizeObj")
def set_font_size(item: MenuItemFont, size: float) -> None:
    """Set this item's font size."""
    item._text_label().font_size = size
    item._fit_label()


@font_item_api.method("getFontSizeObj")
def get_font_size(item: MenuItemFont) -> float:
    """Return this item's font size."""
    return item._text_label().font_size


@sprite_item_api.static("create")
def create_sprite_item(
    host: LuaHost, normal: Node | None, selected: Node | None = None, disabled: Node | None = None
) -> MenuItemSprite:
    """Make an item that shows one of up to three nodes."""
    # The normal look stands in for one that is missing, so giving it again adds nothing.
    disabled = None if disabled is normal or disabled is selected else disabled
    return host.own(MenuItemSprite(normal, None if selected is normal else selected, disabled))


@image_item_api.static("create")
def create_image_item(
    host: LuaHost, normal: str = "", selected: str = "", disabled: str = ""
) -> MenuItemImage:
    """Make an item that shows one of up to three images."""
    return host.own(MenuItemImage(normal or None, selected or None, disabled or None))


def _declare_look(state: str) -> None:
    def read(item: MenuItemSprite) -> Node | None:
        return item._item_looks[state]

    def write(item: MenuItemSprite, look: Node | None) -> None:
        item._set_look(state, look)

    read.__doc__, write.__doc__ = f"Return the {state} look.", f"Set the {state} look."
    sprite_item_api.method(f"get{state.title()}Image")(read)
    sprite_item_api.method(f"set{state.title()}Image")(write)


for _state in "normal", "selected", "disabled":
    _declare_look(_state)


@toggle_api.static("create")
def create_toggle(host: LuaHost, *items: MenuItem) -> MenuItemToggle:
    """Make an item that moves on to the next of several with each click."""
    return host.own(MenuItemToggle(items))


toggle_api.attribute(
    "getSelectedIndex", "setSelectedIndex", "index", int, "which item is shown, from 0"
)


@toggle_api.method("addSubItem")
def add_sub_item(toggle: MenuItemToggle, item: MenuItem) -> None:
    """Add an item at the end."""
    toggle.add_item(item)


@toggle_api.method("getSubItems")
def get_sub_items(toggle: MenuItemToggle) -> list[MenuItem]:
    """Return a list of the items."""
    return list(toggle.items)


@toggle_api.method("getSelectedItem", "selectedItem")
def get_selected_item(toggle: MenuItemToggle) -> MenuItem | None:
    """Return the item that is shown."""
    return toggle.items[toggle.index] if toggle.items else None
