"""cc.RenderTexture, and cc.Node:visit, which draws into one."""

from pathlib import Path
from weakref import WeakKeyDictionary

from lunarcade.assets.files import parts_of
from lunarcade.core.context import service
from lunarcade.core.errors import AssetError, NodeError
from lunarcade.core.node import Node
from lunarcade.lua.bindings.file_utils import get_writable_path
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.declare import LuaClass, constants
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.render_texture import RenderTexture
from lunarcade.nodes.sprite import Sprite
from lunarcade.saves.shelf import Shelf

texture_api = LuaClass("cc.RenderTexture", node_api, RenderTexture, mods=False)
constants("cc", {"JPEG": 0, "PNG": 1}, "IMAGE_FORMAT_")
_FORMATS = {"AUTO": 0, "DEFAULT": 0, "RGB_A8888": 2, "RG_B888": 3, "RG_B565": 4, "RGB_A4444": 8}
constants("cc", _FORMATS, "TEXTURE2_D_PIXEL_FORMAT_")

#: For each runtime, the textures that have been begun and not ended.
_begun: WeakKeyDictionary[LuaHost, list[RenderTexture]] = WeakKeyDictionary()


@texture_api.static("create")
def create(
    host: LuaHost, width: int, height: int, pixel_format: int = 0, depth_format: int = 0
) -> RenderTexture:
    """Make a clear picture to draw into. It always has eight bits a channel."""
    texture = RenderTexture((width, height))
    # In cocos2d-x the picture is stored upside down, and games flip the sprites that show it.
    texture._texture_canvas._upside_down = texture.sprite.flip_y = True
    return host.own(texture)


@texture_api.method("clear")
def clear(texture: RenderTexture, red: float, green: float, blue: float, alpha: float) -> None:
    """Fill the picture with a colour, whose channels are from 0 to 1."""
    texture.clear([255 * channel for channel in (red, green, blue, alpha)])


@texture_api.method("begin")
def begin(host: LuaHost, texture: RenderTexture) -> None:
    """Have `node:visit()` draw into the picture, until `endToLua`."""
    end(host, texture)
    _begun.setdefault(host, []).append(texture)


@texture_api.method("beginWithClear")
def begin_clear(
    host: LuaHost, texture: RenderTexture, red: float, green: float, blue: float, alpha: float,
    depth: float = 0, stencil: int = 0,
) -> None:  # fmt: skip
    """Clear, and begin."""
    clear(texture, red, green, blue, alpha)
    begin(host, texture)


@texture_api.method("endToLua", "end")
def end(host: LuaHost, texture: RenderTexture) -> None:
    """Stop drawing into the picture."""
    if texture in _begun.get(host, ()):
        _begun[host].remove(texture)


@node_api.method("visit", mods=False)
def visit(host: LuaHost, node: Node) -> None:
    """Draw the node and its children into the render texture that has been begun."""
    if not _begun.get(host):
        raise NodeError("visit draws into a cc.RenderTexture, so call its begin first")
    _begun[host][-1].draw(node)


@texture_api.method("saveToFile")
def save(
    host: LuaHost, texture: RenderTexture, file: str, kind: int | bool = 0, with_alpha: bool = True
) -> bool:
    """Write a .png or .jpg among the game's saves: for a project, in its writable path."""
    shelf = service(Shelf)
    if shelf is None or parts_of(file) != [file] or not file.lower().endswith((".png", ".jpg")):
        raise AssetError(
            f"cannot save as '{file}'; give a name such as picture.png, with no folder"
        )
    folder = Path(get_writable_path(host)) if host.is_project else shelf.folder
    folder.mkdir(parents=True, exist_ok=True)
    texture.save(folder / file)
    return True


texture_api.attribute("getSprite", None, "sprite", Sprite, "the sprite that shows the picture")
