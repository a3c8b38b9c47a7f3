"""The widgets that only show something, until they are made `interactive`."""

from typing import Self

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core.geometry import Pair, Rect
from lunarcade.nodes.label import Label
from lunarcade.ui.captioned import Captioned
from lunarcade.ui.looks import DEFAULT_THEME, Face, Skin, State, Theme, copy_label
from lunarcade.ui.widget import Widget


class Text(Captioned):
    """A label as a widget. With a size, the text wraps inside it."""

    _COPIED = ("_press_zoom",)

    _press_zoom = 0.0

    def __init__(
        self,
        text: str = "",
        *,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        self._caption = self._add_piece(Label(text, theme.font_size, theme.font, color=theme.text))
        self._refresh()

    def _natural_size(self) -> Pair:
        return self._caption.content_size

    def _lay_out(self, box: Rect) -> None:
        if not self._sizes_itself:
            self._caption.dimensions = self.content_size
        self._caption.position = box.width / 2, box.height / 2

    def _zoom(self) -> float:
        return 1 + self._press_zoom * self._held

    def _copy_from(self, other: Self) -> None:
        super()._copy_from(other)
        copy_label(self._caption, other._caption)


class ImageView(Widget):
    """An image as a widget. `insets` are the borders that do not stretch, as for a `NineSlice`."""

    def __init__(
        self,
        image: Image | AssetName | None = None,
        *,
        insets: float | Pair | None = None,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        self._face = self._add_piece(Face(Skin(image, insets=insets)))
        self._refresh()

    @property
    def image(self) -> Image | None:
        return self._face.images.get(State.NORMAL)

    @image.setter
    def image(self, image: Image | AssetName | None) -> None:
        self._face.load(State.NORMAL, image)
        self._refresh()

    def _natural_size(self) -> Pair:
        return self._face.image_size or (0, 0)

    def _lay_out(self, box: Rect) -> None:
        self._face.show(State.NORMAL, box)
