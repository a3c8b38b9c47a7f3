"""A checksum of what a frame shows. docs/recordings.md lists what goes into it.

Recordings hold these checksums, so the list and its encoding belong to their format.
"""

import zlib
from collections.abc import Iterable
from operator import attrgetter
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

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
    """Call it after each frame. It keeps the list of nodes until a tree changes."""

    def __init__(self, director: Director) -> None:
        self._director = director
        self._listed_for: object = None
        self._marks: WeakKeyDictionary[Image, int] = WeakKeyDictionary()

    def __call__(self) -> int:
        director, playing = self._director, self._director._switcher.playing
        shown = *(playing.old_shown if playing else ()), *director._switcher.shown
        roots = [root for root in (*shown, director.notification_node) if root is not None]
        if self._listed_for != (key := (table.tree_revision, list(map(id, roots)))):
            self._listed_for = key
            self._list(roots)
        ends = director.ended or director._end_asked
        viewport, rows = director.viewport, self._rows
        images = list(map(attrgetter("_shown_image"), self._sprites))
        marks = {image: self._mark(image) for image in set(images)}
        flips = table.flags[rows]
        numbers: list[ArrayLike] = [
            [ends, playing.progress if playing else -1, *director.clear_color, *viewport.size],
            self._shape,
            *(table.pairs[column][rows] for column in _PAIRS),
            *(table.pairs[column][rows, 0] for column in _SINGLES),
            flips & table.FLIP_X > 0,
            flips & table.FLIP_Y > 0,
            list(map(marks.__getitem__, images)),
            *(read(node) for read, node in self._numbers),
            *map(_ink, self._drawings),
        ]
        names = (scene.name if isinstance(scene.name, str) else "" for scene in director._stack)
        texts = *names, *(read(node) for read, node in self._texts)
        return zlib.crc32(_rounded(numbers), _text_sum("\0".join(texts))) & 0xFFFF

    def _list(self, roots: Iterable[Node]) -> None:
        nodes, counts = list(roots), []
        for node in nodes:  # a level at a time, as the list grows
            before = len(nodes)
            if node._tree_children:
                _sort_as_if_drawn(node)
                nodes += node._listed()
            counts.append(len(nodes) - before)
        self._nodes = nodes  # keeps their rows their own
        self._shape = np.array([counts, list(map(attrgetter("_global_z"), nodes))], float)
        self._rows = np.array(list(map(attrgetter("_table_row"), nodes)), np.intp)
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

    def _mark(self, image: Image | None) -> int:
        if image is None:
            return 0
        if image not in self._marks:
            file = image.name.replace("\\", "/").rpartition("/")[2]  # the folder may be a user's
            numbers = *(image._cut[:2] if image._cut else (0, 0)), *image.size
            self._marks[image] = _text_sum(" ".join([file, *(str(int(n)) for n in numbers)]))
        return self._marks[image]


def _sort_as_if_drawn(node: Node) -> None:
    """The renderer sorts the children in a scene under an overlay, which the game can tell."""
    node._sort_children()
    for child in node._each_child():
        if child._is_part:
            _sort_as_if_drawn(child)


def _ink(node: DrawNode) -> ArrayLike:
    """Return the area of the shapes, their centre and their mean colour, however they are cut."""
    if not node._shape_corners:
        return 0
    quads = DrawNode._quads(node, 1)
    triangles = quads.corners[:, [[0, 1, 2], [2, 1, 3]]]
    one, other = (triangles[:, :, corner] - triangles[:, :, 0] for corner in (1, 2))
    areas = abs(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]) / 2
    colors = np.broadcast_to(quads.tint, (len(areas), 4, 4)).mean(1, float)
    total = areas.sum()
    center = np.tensordot(areas, triangles.mean(2))
    return [total, *np.append(center, areas.sum(1) @ colors) / (total or 1)]


def _text_sum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


def _rounded(parts: list[ArrayLike]) -> bytes:
    """Round to 1/1024, with the steps away from the values that games choose."""
    numbers = np.concatenate([np.ravel(part) for part in parts], dtype=float)
    np.fmin(np.fmax(numbers, -1e12, out=numbers), 1e12, out=numbers)  # NaN becomes the least
    return bytes(np.floor(numbers * 1024 + 0.381966).astype("<i8").data)
