"""Find the scenes, modules and assets that Lua names in the calls that load them."""

import re
from collections.abc import Iterable, Iterator

from lunarcade.checks.lua_code import Call, Literal, LuaCode, code_of, defined_names
from lunarcade.checks.reference import Kind, Reference
from lunarcade.checks.sources import Source

_IMAGES: tuple[Kind, ...] = ("image",) * 3
_WIDGET_IMAGES: tuple[Kind, ...] = ("image or frame",) * 5  # a last argument says which
#: What each argument names. A call that starts with a colon is a method of any object.
_LOADERS: dict[str, tuple[Kind | None, ...]] = {
    "require": ("module",),
    "lunarcade.scene": ("scene",),
    "lunarcade.preload": ("media",),
    """cc.Sprite:create cc.SpriteFrame:create cc.SpriteBatchNode:create cc.ParticleBatchNode:create
    lunarcade.Backdrop:create display.loadImage :addImage :addImageAsync :setTexture
    :addSpriteFrameWithFile :addSpriteFrameWithFileName""": ("image",),
    "cc.MenuItemImage:create": _IMAGES,
    "ccui.Scale9Sprite:create cc.Scale9Sprite:create": _IMAGES[:2],
    "cc.LabelAtlas:create cc.LabelAtlas:_create ccui.TextAtlas:create": (None, "image"),
    "cc.MotionStreak:create": (None, None, None, None, "image"),
    "cc.Label:createWithCharMap display.newSprite": ("image",),
    """ccui.Button:create ccui.CheckBox:create ccui.ImageView:create ccui.LoadingBar:create
    ccui.Slider:create ccui.EditBox:create :loadTexture :loadTextures :loadTextureNormal
    :loadTexturePressed :loadTextureDisabled :loadTextureBackGround :loadTextureFrontCross
    :loadBarTexture :loadProgressBarTexture :loadSlidBallTextures :setBackGroundImage
    """: _WIDGET_IMAGES,
    ":createWithSpriteFrameName :setSpriteFrame display.newSpriteFrame": ("frame",),
    ":addSpriteFrames :addSpriteFramesWithFile display.loadSpriteFrames": ("sheet", "image"),
    ":addAnimations": ("animations",),
    # Not the calls that take a system font: there, a missing file stands for a family.
    ":createWithBMFont :setBMFontFilePath :setFntFile": ("font",),
    ":createWithTTF cc.LabelBMFont:create ccui.TextBMFont:create": (None, "font"),
    "cc.TMXTiledMap:create ccexp.TMXTiledMap:create": ("map",),
    "cc.ParticleSystem:create cc.ParticleSystemQuad:create": ("particles",),
    """lunarcade.audio.play lunarcade.audio.playMusic :play2d :playEffect :playMusic :preloadEffect
    :preloadMusic :playBackgroundMusic :preloadBackgroundMusic ccexp.AudioEngine:preload
    AudioEngine.playEffect AudioEngine.playMusic AudioEngine.preloadEffect AudioEngine.preloadMusic
    audio.playSound audio.playMusic audio.preloadSound audio.preloadMusic""": ("sound",),
}
_KINDS = {call: kinds for calls, kinds in _LOADERS.items() for call in calls.split()}
_ENGINES_OWN = "cc.", "ccui.", "ccexp.", "lunarcade.", "require"
#: A name that is given to one of these may be absent, or is made while the game runs.
_EXCUSES = re.compile(r"(isFileExist|io\.exists|io\.open|saveToFile|write\w*File|captureScreen)$")


class LuaReferences:
    """Reads all of a game's Lua, since what one file does decides what another may name."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._codes = {source: LuaCode(source.content) for source in sources}
        self._calls = {source: list(code.calls()) for source, code in self._codes.items()}
        whole = "\n;".join(code_of(source.content) for source in self._codes)
        self._own_names = defined_names(whole)
        self.excused: set[str] = set()
        self.search_paths: list[str] = []
        self.resolutions: list[str] = []
        #: Whether the game also looks in folders, or adds frames, that only running it would show.
        self.searches_elsewhere = "FilenameLookup" in whole
        #: What it adds to package.path, or None if only running it would show.
        self.module_paths: list[str] | None = []
        if re.search(r"package\.path\s*=", whole):
            texts = (text for code in self._codes.values() for _, text, _ in code.strings())
            paths = [path for text in texts for path in text.split(";") if _is_template(path)]
            self.module_paths = paths if paths and not re.search("[*%]", "".join(paths)) else None
        self.makes_frames = False
        for source, code in self._codes.items():
            self.excused.update(literal.text for literal in code.fields("preload", "loaded"))
            for call in self._calls[source]:
                self._note(call)

    def _note(self, call: Call) -> None:
        texts = [literal.text for argument in call.arguments for literal in _each(argument)]
        if _EXCUSES.search(call.name):
            self.excused.update(texts)
        elif call.name.endswith(":addSpriteFrame") and len(call.arguments) == 2:
            self.excused.update(texts)
            self.makes_frames |= not texts
        elif found := re.search(r":(?:add|set)Search(Path|Resolution)", call.name):
            (self.search_paths if found[1] == "Path" else self.resolutions).extend(texts)
            self.searches_elsewhere |= not texts

    def of(self, source: Source) -> Iterator[Reference]:
        for literal in self._codes[source].fields("fontFilePath"):
            yield Reference("font", *literal)
        for call in self._calls[source]:
            kinds = () if call.is_protected else self._kinds(call.name)
            if kinds[:1] == ("sheet",) and len(call.arguments) > 1:
                kinds = "layout", "image"
            for kind, argument in zip(kinds, call.arguments, strict=False):
                for text, line in _each(argument):
                    if call.name.startswith("display.newSprite") and text.startswith("#"):
                        yield Reference("frame", text[1:], line)
                    elif kind is not None and (text or kind in ("scene", "module")):
                        yield Reference(kind, text, line)

    def _kinds(self, name: str) -> tuple[Kind | None, ...]:
        last = re.split(r"[.:]", name)[-1]
        if last in self._own_names and not name.startswith(_ENGINES_OWN):
            return ()  # it may be the game's own function
        return _KINDS.get(name) or _KINDS.get(name[-len(last) - 1 :], ())


def _is_template(path: str) -> bool:
    return re.search(r"\?\S*\.\w+$", path) is not None


def _each(argument: Literal | list[Literal] | None) -> list[Literal]:
    return argument if isinstance(argument, list) else [argument] if argument else []
