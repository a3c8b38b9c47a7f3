"""A checksum of what a frame shows. docs/recordings.md lists what goes into it.

Recordings hold these checksums, so the list and its encoding belong to their format.
"""

import itertools
import zlib
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lunarcade.assets.images import Image
from lunarcade.core import table
from lunarcade.core.director import Director
from lunarcade.core.node import Node
from lunarcade.nodes.label import Label
from lunarcade.nodes.menu_items import MenuItemLabel
from lunarcade.nodes.progress import ProgressTimer
from lunarcade.nodes.shapes import DrawNode
from lunarcade.nodes.sprite import Sprite
from lunarcade.ui.bars import LoadingBar, Slider
from lunarcade.ui.buttons import CheckBox
from lunarcade.ui.captioned import Captioned
from lunarcade.ui.scroll_view import ScrollView
from lunarcade.ui.text_field import TextField

_PAIRS = table.POSITION, table.SCALE, table.ROTATION, table.SKEW, table.ANCHOR, table.SIZE
_SINGLES = table.COLOR, table.OPACITY, table.VISIBLE
#: Read through the class, since a game's subclass may use the name as its own.
_TEXTS = Label, MenuItemLabel, Captioned, TextField
_NUMBERS = (
    (ProgressTimer, "percentage"), (LoadingBar, "percent"), (Slider, "value"),
    (CheckBox, "checked"), (ScrollView, "offset"),
)  # fmt: skip


class StateHash:
    """Call it after each frame. It works out again only what has changed since the last."""

    def __init__(self, director: Director) -> None:
        self._director = director
        self._listed_for: object = None
        #: All the text that went into the last checksum.
        self.text = ""
        self._last_columns: dict[int, tuple[NDArray[Any], int]] = {}
        self._last_images: tuple[list[Image | None], int] = [], 0

    def __call__(self) -> int:
        director, playing = self._director, self._director._switcher.playing
        shown = *(playing.old_shown if playing else ()), *director._switcher.shown
        roots = [root for root in (*shown, director.notification_node) if root is not None]
        if self._listed_for != (key := (table.order_revision(), list(map(id, roots)))):
            self._listed_for = key
            self._list(roots)
        ends = director.ended or director._end_asked
        progress = playing.progress if playing else -1
        names = (scene.name if isinstance(scene.name, str) else "" for scene in director._stack)
        self._roots = roots
        self.text = "\0".join([*names, *(read(node) for read, node in self._texts)])
        DrawNode._prepare_quads(self._drawings, 1)
        few = [
            [ends, progress, *director.clear_color, *director.viewport.size],
            *(read(node) for read, node in self._numbers),
            *map(_ink, self._drawings),
        ]
        sums = [
            _text_sum(self.text),
            _number_sum(np.hstack(few)),
            self._image_sum(),
            *itertools.starmap(self._column_sum, enumerate(self._columns())),
        ]
        return _number_sum(np.array(sums)) & 0xFFFF

    def covers(self, node: object) -> bool:
        """Whether a scene, or a node with text, went into the last checksum."""
        return any(node is each for each in (*self._roots, *(each for _, each in self._texts)))

    def _columns(self) -> Iterator[NDArray[Any]]:
        """Yield each property's values, a node at a time."""
        yield self._shape
        for column in _PAIRS:
            yield table.pairs[column].take(self._rows, axis=0)
        for column in _SINGLES:
            yield table.pairs[column].take(self._rows, axis=0)[:, 0]
        flags = table.flags.take(self._rows)
        yield flags & table.FLIP_X > 0
        yield flags & table.FLIP_Y > 0

    def _column_sum(self, number: int, values: NDArray[Any]) -> int:
        last = self._last_columns.get(number)
        if last is None or not np.array_equal(last[0], values):
            last = self._last_columns[number] = values, _number_sum(values)
        return last[1]

    def _image_sum(self) -> int:
        images = list(map(attrgetter("_shown_image"), self._sprites))
        if images != self._last_images[0]:
            marks = {image: _mark(image) for image in set(images)}
            self._last_images = images, _number_sum(np.array([marks[i] for i in images]))
        return self._last_images[1]

    def _list(self, roots: Iterable[Node]) -> None:
        nodes, branches = list(roots), {}
        for place, node in enumerate(nodes):  # a level at a time, as the list grows
            if node._tree_children:
                _sort_as_if_drawn(node)
                branches[place] = len(children := list(node._listed_children()))
                nodes += children
        counts = np.zeros(len(nodes))
        counts[list(branches)] = list(branches.values())
        self._nodes = nodes  # keeps their rows their own
        self._rows = np.array(list(map(attrgetter("_table_row"), nodes)), np.intp)
        self._shape = np.array([counts, table.pairs[table.MARKS].take(self._rows, 0)[:, 0]])
        self._sprites = [node for node in nodes if isinstance(node, Sprite)]
        others = [node for node in nodes if type(node) is not Sprite]
        self._drawings = [node for node in others if isinstance(node, DrawNode)]
        self._texts = [
            (vars(kind)["text"].fget, node)
            for kind in _TEXTS for node in others if isinstance(node, kind)
        ]  # fmt: skip
        self._numbers = [
            (vars(kind)[name].fget, node)
            for kind, name in _NUMBERS for node in others if isinstance(node, kind)
        ]  # fmt: skip


def _mark(image: Image | None) -> int:
    if image is None:
        return 0
    file = image.name.replace("\\", "/").rpartition("/")[2]  # the folder may be a user's
    numbers = *(image._cut[:2] if image._cut else (0, 0)), *image.size
    return _text_sum(" ".join([file, *(str(int(number)) for number in numbers)]))


def _sort_as_if_drawn(node: Node) -> None:
    """The renderer sorts the children in a scene under an overlay, which the game can tell."""
    node._sort_children()
    for child in node._each_tree_child():
        if child._is_part:
            _sort_as_if_drawn(child)


def _ink(node: DrawNode) -> ArrayLike:
    """Return the area of the shapes, their centre and their mean colour, however they are cut."""
    if not node._shape_bytes:
        return 0
    quads = DrawNode._drawn_quads(node, 1)
    triangles = quads.corners[:, [[0, 1, 2], [2, 1, 3]]]
    one, other = (triangles[:, :, corner] - triangles[:, :, 0] for corner in (1, 2))
    areas = abs(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]) / 2
    colors = np.broadcast_to(quads.tint, (len(areas), 4, 4)).mean(1, float)
    total = areas.sum()
    center = np.tensordot(areas, triangles.mean(2))
    return [total, *np.append(center, areas.sum(1) @ colors) / (total or 1)]


def _text_sum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


def _number_sum(values: NDArray[Any]) -> int:
    """Round to 1/1024, with the steps away from the values that games choose."""
    numbers = np.fmin(np.fmax(values, -1e12, dtype=float), 1e12)  # NaN becomes the least
    return zlib.crc32(np.floor(numbers * 1024 + 0.381966).astype("<i8").tobytes())
