"""What widgets look like: a theme's colours, or a skin's images."""

from dataclasses import dataclass
from enum import Enum, auto
from weakref import WeakKeyDictionary

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core.geometry import WHITE, Color, Pair, Rect, Size, to_color
from lunarcade.core.node import Node
from lunarcade.drawing.cutouts import cutout, form
from lunarcade.drawing.drawn import load_image
from lunarcade.nodes.label import DEFAULT_FONT, Label
from lunarcade.nodes.nine_slice import NineSlice
from lunarcade.nodes.plate import Plate


@dataclass(frozen=True)
class Theme:
    """The colours and the font of widgets. Sizes that are not given follow `font_size`."""

    accent: Pair = (62, 112, 226)  # buttons, and what is filled or ticked
    surface: Pair = (70, 78, 106)  # tracks and borders
    field: Pair = (22, 25, 38)  # behind typed text
    text: Pair = (242, 245, 255)
    hint: Pair = (140, 148, 175)  # placeholders, and the text of what is disabled
    font: AssetName = DEFAULT_FONT
    font_size: float = 24
    radius: float = 8


@dataclass(frozen=True)
class Skin:
    """Images for a widget or for one of its pieces. `Skin()` shows nothing.

    Without `pressed` the normal image stays, and without `disabled` it turns grey. `insets` are
    the borders that do not stretch, as for a `NineSlice`. With None the whole image stretches.
    """

    normal: Image | AssetName | None = None
    pressed: Image | AssetName | None = None
    disabled: Image | AssetName | None = None
    insets: float | Pair | None = None


DEFAULT_THEME = Theme()
SkinLike = Skin | Image | AssetName | None


class State(Enum):
    NORMAL = auto()
    HOVERED = auto()
    PRESSED = auto()
    DISABLED = auto()


#: The states for which a skin has images, in the order of its fields.
SKINNED_STATES = State.NORMAL, State.PRESSED, State.DISABLED

_greys: WeakKeyDictionary[Image, Image] = WeakKeyDictionary()


def mix(color: Pair, other: Pair, share: float) -> Color:
    pairs = zip(to_color(color), to_color(other), strict=True)
    return to_color([own + (its - own) * share for own, its in pairs])


def _grey(image: Image) -> Image:
    if image not in _greys:
        _greys[image] = Image._drawn_by(
            image.size, lambda area: image._pixels_in(area).convert("LA"), image.name
        )
        _greys[image]._sharp = (image._whole or image)._sharp
    return _greys[image]


def _shade(color: Pair, state: State) -> Color:
    match state:
        case State.HOVERED:
            return mix(color, WHITE, 0.14)
        case State.PRESSED:
            return mix(color, (0, 0, 0), 0.22)
        case State.DISABLED:
            return mix(color, (58, 60, 68), 0.8)
    return to_color(color)


class Face(Node):
    """One piece of a widget, centred on its position: an image per state, or else a plate."""

    def __init__(self, skin: SkinLike, color: Pair = WHITE, radius: float = 0) -> None:
        super().__init__()
        self.anchor = 0.5, 0.5
        self.cascade_color = self.cascade_opacity = True
        self.plate = self._adopt_as_part(Plate(color, radius)) if skin is None else None
        self.plate_color = color
        self.images: dict[State, Image] = {}
        self.sprites: dict[State, NineSlice] = {}
        self.sources: dict[State, tuple[str, int]] = {}  # how Lua named each image
        #: The part of a state's image that stretches, from its top left. It overrides the insets.
        self.middles: dict[State, Rect] = {}
        skin = skin if isinstance(skin, Skin) else Skin(skin)
        self.insets, self.sliced = skin.insets, skin.insets is not None
        self._shown: object = None
        images = skin.normal, skin.pressed, skin.disabled
        for state, image in zip(SKINNED_STATES, images, strict=True):
            if image is not None:
                self.load(state, image)

    @property
    def image_size(self) -> Size | None:
        image = self.images.get(State.NORMAL)
        return image._design_size if image else None

    def load(self, state: State, image: Image | AssetName | None) -> None:
        if image is None:
            self.images.pop(state, None)
        else:
            self.images[state] = load_image(image)
            self.sprite(state).insets = self.insets
            self.drop_plate()

    def drop_plate(self) -> None:
        if self.plate is not None:
            self.remove_child(self.plate)
            self.plate = None

    def sprite(self, state: State) -> NineSlice:
        if state not in self.sprites:
            self.sprites[state] = self._adopt_as_part(NineSlice())
            self.sprites[state].anchor = 0, 0
        return self.sprites[state]

    def show(self, state: State, box: Rect, part: Pair = (0, 1)) -> None:
        """Fill a box of the parent, or only between the two fractions of its width in `part`."""
        wanted = state, box, part, self.sliced, dict(self.images), dict(self.middles)
        if (wanted, self.plate_color) == self._shown:
            return
        self._shown = wanted, self.plate_color
        self.position = box.x + box.width / 2, box.y + box.height / 2
        if self.content_size != box[2:]:
            self.content_size = box[2:]
        start, share = part[0], part[1] - part[0]
        own = state if state in self.images else State.NORMAL
        for each, sprite in self.sprites.items():
            sprite.visible = each is own and each in self.images and share > 0
        shown: Node | None = self.plate
        if self.plate is not None:
            self.plate.color, self.plate.visible = _shade(self.plate_color, state), share > 0
        elif own in self.images:
            shown = self._store_image_id(own, grey=state is State.DISABLED and own is not state)
            crops = share < 1 and not self.sliced
            bar = form(True, False, (start + share / 2, 0), (1, 0))
            shown._cut_out(cutout(share, bar) if crops else None)
            start, share = (0, 1) if crops else (start, share)
        if shown is not None:
            shown.position = box.width * start, 0
            if shown.content_size != (size := (box.width * share, box.height)):
                shown.content_size = size

    def copy_from(self, other: "Face") -> None:
        if other.plate is None:
            self.drop_plate()
        self.insets, self.sliced, self.middles = other.insets, other.sliced, dict(other.middles)
        self.sources = dict(other.sources)
        for state, image in other.images.items():
            self.load(state, image)

    def _store_image_id(self, state: State, grey: bool) -> NineSlice:
        sprite, image = self.sprites[state], self.images[state]
        sprite._slices, sprite.image = self.sliced, _grey(image) if grey else image
        if (middle := self.middles.get(state)) is not None:
            (x, y, width, height), (across, down) = middle, image._design_size
            sides = x, y, across - x - width, down - y - height
            sprite.insets = [max(side, 0) for side in sides] if any(middle) else None
        return sprite


def copy_label(label: Label, source: Label) -> None:
    label._set_font(source.font, source._label_plain_face, source._label_size)
    for setting in (
        "text", "color", "text_color", "align", "vertical_align", "dimensions", "outline",
        "shadow", "glow", "bold", "italic",
    ):  # fmt: skip
        setattr(label, setting, getattr(source, setting))
