"""A sprite of which only a percentage shows."""

from typing import Any

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core.geometry import Pair, Vec2, clamp
from lunarcade.core.node import Node
from lunarcade.drawing.cutouts import cutout, form
from lunarcade.nodes.sprite import Sprite


def _setting(name: str, convert: Any, doc: str) -> Any:
    def write(timer: "ProgressTimer", value: Any) -> None:
        timer._progress_settings[name] = convert(value)
        timer._cut_sprite()

    return property(lambda timer: timer._progress_settings[name], write, doc=doc)


def _fractions(pair: Pair) -> Vec2:
    return Vec2(*(clamp(value, 0, 1) for value in pair))


class ProgressTimer(Node):
    """Reveals a sprite like a clock face or, with `bar`, as a growing rectangle.

    For a bar that fills from the left: `bar=True, midpoint=(0, 0.5), bar_rate=(1, 0)`.
    """

    bar: bool = _setting("bar", bool, "Whether the shape is a rectangle, and not a sector.")
    reverse: bool = _setting("reverse", bool, "Turns a sector anticlockwise, and inverts a bar.")
    midpoint: Pair = _setting("midpoint", _fractions, "Where it grows from, as fractions.")
    bar_rate: Pair = _setting("bar_rate", _fractions, "1 for a side that grows, 0 for a full one.")

    def __init__(
        self,
        sprite: Sprite | Image | AssetName,
        percentage: float = 0,
        *,
        bar: bool = False,
        reverse: bool = False,
        midpoint: Pair = (0.5, 0.5),
        bar_rate: Pair = (1, 1),
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self.anchor = 0.5, 0.5
        self.cascade_color = self.cascade_opacity = True
        self._percentage_shown = clamp(percentage, 0, 100)
        self._progress_settings: dict[str, Any] = {
            "bar": bar, "reverse": reverse,
            "midpoint": _fractions(midpoint), "bar_rate": _fractions(bar_rate),
        }  # fmt: skip
        self._adopt_sprite(sprite if isinstance(sprite, Sprite) else Sprite(sprite))

    @property
    def percentage(self) -> float:
        """From 0 to 100."""
        return self._percentage_shown

    @percentage.setter
    def percentage(self, percentage: float) -> None:
        if (percentage := clamp(percentage, 0, 100)) != self._percentage_shown:
            self._percentage_shown = percentage
            self._progress_sprite._cut_out(cutout(percentage / 100, self._progress_form))

    @property
    def sprite(self) -> Sprite:
        """The child that is drawn."""
        return self._progress_sprite

    @sprite.setter
    def sprite(self, sprite: Sprite) -> None:
        if sprite is not (old := self._progress_sprite):
            self._adopt_sprite(sprite)
            old._cut_out(None)
            self.remove_child(old)

    def _adopt_sprite(self, sprite: Sprite) -> None:
        self._progress_sprite = self.add_child(sprite, -1)
        sprite.anchor = sprite.position = 0, 0
        self.content_size = sprite.content_size
        self._cut_sprite()

    def _cut_sprite(self) -> None:
        self._progress_form = form(**self._progress_settings)
        self._progress_sprite._cut_out(cutout(self._percentage_shown / 100, self._progress_form))
