"""A view of one row of the node table: where a node is and how it looks."""

import math
from typing import Any, NoReturn

from lunarcade.core import table
from lunarcade.core.geometry import Affine, Color, Pair, Rect, Size, Vec2, clamp, to_color
from lunarcade.core.table import (
    ANCHOR,
    COLOR,
    IGNORE_ANCHOR,
    OPACITY,
    POSITION,
    ROTATION,
    SCALE,
    SIZE,
    SKEW,
    VISIBLE,
    cells,
    touched,
)

_positions, _scales, _rotations, _skews, _anchors, _sizes = cells[: SIZE + 1]
_marks, _parents = cells[table.MARKS], table.link_cells[table.PARENT]
_name_lengths, _flags = table.state_cells[table.NAME_LENGTH], table.flag_cells
_new_tuple = tuple.__new__  # skips a named tuple's own constructor, which is written in Python


def flag(bit: int, doc: str) -> Any:
    """Make a boolean property of one bit in the flags column."""

    def read(node: "Row") -> bool:
        return bool(table.flag_cells[node._table_row] & bit)

    def write(node: "Row", on: bool) -> None:
        others = table.flag_cells[node._table_row] & ~bit
        table.flag_cells[node._table_row] = others | bit if on else others
        touched[table.FLAGS] = 1

    return property(read, write, doc=doc)


def _number(column: int, half: int, doc: str) -> Any:
    """Make a property of one of the two numbers in a column."""
    numbers = cells[column]

    def read(node: "Row") -> Any:
        return numbers[node._table_cell + half]

    def write(node: "Row", value: float) -> None:
        try:
            numbers[node._table_cell + half] = value
        except TypeError:
            raise TypeError(f"expected a number, got {value!r}") from None
        touched[column] = 1

    return property(read, write, doc=doc)


class Row:
    """The part of a node that lives in the table. The row is reused once the object is gone."""

    _table_row: int
    _table_cell: int  # the index of the row's first number within a column
    # As Python last set them. The table may not be able to hold them, or not with their type.
    _assigned_name: Any = ""
    _assigned_tag: Any = -1

    def __del__(self, release: Any = table.release, parents: Any = _parents) -> None:
        if self._table_row >= 0:  # unless the table was full
            parents[self._table_row] = -1
            release(self._table_row)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError("a node cannot be copied or pickled; make a new one")

    def _set_trait(self, bit: int, on: bool) -> None:
        others = table.trait_cells[self._table_row] & ~bit
        table.trait_cells[self._table_row] = others | bit if on else others

    def _read_pair(self, column: int) -> tuple[float, float]:
        numbers, cell = cells[column], self._table_cell
        return numbers[cell], numbers[cell + 1]

    def _write_pair(self, column: int, value: Pair) -> None:
        try:
            first, second = value
            first, second = first + 0.0, second + 0.0
        except (TypeError, ValueError):
            raise TypeError(f"expected two numbers, got {value!r}") from None
        numbers, cell = cells[column], self._table_cell
        numbers[cell], numbers[cell + 1] = first, second
        touched[column] = 1

    x: float = _number(POSITION, 0, "The first half of `position`.")
    y: float = _number(POSITION, 1, "The second half of `position`.")
    scale_x: float = _number(SCALE, 0, "The horizontal scale.")
    scale_y: float = _number(SCALE, 1, "The vertical scale.")
    ignore_anchor: bool = flag(
        table.IGNORE_ANCHOR, "Whether `position` places the bottom-left corner, not the anchor."
    )
    cascade_opacity: bool = flag(table.CASCADE_OPACITY, "Whether the children fade with the node.")
    cascade_color: bool = flag(table.CASCADE_COLOR, "Whether the children take the node's tint.")
    _clips_to_box: bool = flag(table.CLIPS, "Whether the children show only within the node.")

    @property
    def name(self) -> str:
        """The text by which the parent finds the node."""
        if not (length := _name_lengths[self._table_row]):
            return ""
        start = table.NAME_BYTES * self._table_row
        return (
            self._assigned_name
            if length == table.LONG_NAME
            else str(table.name_cells[start : start + length], "utf-8", "surrogateescape")
        )

    @name.setter
    def name(self, name: str) -> None:
        length, start = table.LONG_NAME, table.NAME_BYTES * self._table_row
        if (
            type(name) is str
            and name.isprintable()
            and len(text := name.encode()) <= table.NAME_BYTES
        ):
            length = len(text)
            table.name_cells[start : start + length] = text
        else:
            self._assigned_name = name
        _name_lengths[self._table_row] = length

    @property
    def tag(self) -> int:
        """The number by which the parent finds the node."""
        tag, assigned = _marks[self._table_cell + 1], self._assigned_tag
        return assigned if tag != tag or tag == assigned else int(tag)

    @tag.setter
    def tag(self, tag: int) -> None:
        fits = isinstance(tag, int) and abs(tag) <= 2**53
        _marks[self._table_cell + 1], self._assigned_tag = tag if fits else math.nan, tag

    @property
    def position(self) -> Vec2:
        """Where the anchor is, measured from the parent's bottom-left corner."""
        cell = self._table_cell
        return _new_tuple(Vec2, (_positions[cell], _positions[cell + 1]))

    @position.setter
    def position(self, value: Pair) -> None:
        # The most frequent write of all, so it does without the call to _write_pair.
        cell = self._table_cell
        try:
            _positions[cell], _positions[cell + 1] = value
        except (TypeError, ValueError):
            raise TypeError(f"a position is two numbers, got {value!r}") from None
        touched[POSITION] = 1

    @property
    def scale(self) -> float:
        """Sets both scales. Reads the horizontal one."""
        return self.scale_x

    @scale.setter
    def scale(self, value: float) -> None:
        self.scale_x = self.scale_y = value

    @property
    def rotation(self) -> float:
        """Degrees clockwise about the anchor."""
        return self._read_pair(ROTATION)[0]

    @rotation.setter
    def rotation(self, degrees: float) -> None:
        self._write_pair(ROTATION, (degrees, degrees))

    @property
    def rotation_skew(self) -> Vec2:
        """Separate rotations, in degrees, of the vertical axis and of the horizontal one."""
        return Vec2(*self._read_pair(ROTATION))

    @rotation_skew.setter
    def rotation_skew(self, degrees: Pair) -> None:
        self._write_pair(ROTATION, degrees)

    @property
    def skew(self) -> Vec2:
        """Shear along x and along y, in degrees."""
        return Vec2(*self._read_pair(SKEW))

    @skew.setter
    def skew(self, degrees: Pair) -> None:
        self._write_pair(SKEW, degrees)

    @property
    def anchor(self) -> Vec2:
        """The pivot, as fractions of `content_size`: (0, 0) is the bottom left."""
        return Vec2(*self._read_pair(ANCHOR))

    @anchor.setter
    def anchor(self, value: Pair) -> None:
        self._write_pair(ANCHOR, value)

    @property
    def anchor_in_points(self) -> Vec2:
        """The pivot in the node's own space."""
        (x, y), (width, height) = self._read_pair(ANCHOR), self._read_pair(SIZE)
        return Vec2(x * width, y * height)

    @property
    def content_size(self) -> Size:
        """The size before scaling and rotation."""
        return Size(*self._read_pair(SIZE))

    @content_size.setter
    def content_size(self, value: Pair) -> None:
        self._write_pair(SIZE, value)

    @property
    def color(self) -> Color:
        """A tint that multiplies the node's image. White leaves it as it is."""
        packed = int(cells[COLOR][self._table_cell])
        return Color(packed >> 16, packed >> 8 & 255, packed & 255)

    @color.setter
    def color(self, value: Pair) -> None:
        red, green, blue = to_color(value)
        self._write_pair(COLOR, (red << 16 | green << 8 | blue, 0))

    @property
    def opacity(self) -> float:
        """From 0 (invisible) to 1."""
        return self._read_pair(OPACITY)[0]

    @opacity.setter
    def opacity(self, value: float) -> None:
        self._write_pair(OPACITY, (clamp(value, 0, 1), 0))

    @property
    def visible(self) -> bool:
        """False hides the node and all below it. Timers, actions and listeners go on."""
        return bool(cells[VISIBLE][self._table_cell])

    @visible.setter
    def visible(self, value: bool) -> None:
        self._write_pair(VISIBLE, (bool(value), 0))

    @property
    def bounding_box(self) -> Rect:
        """The box around the node's own content, in its parent's space."""
        return self._affine_to_parent().bounds(self._read_pair(SIZE))

    def _affine_at(self, position: Vec2) -> Affine:
        """Return what `_affine_to_parent` would be at another position."""
        x, y = position - self.position
        return self._affine_to_parent().then(Affine(tx=x, ty=y))

    def _point_in_parent(self, x: float, y: float) -> tuple[float, float]:
        """Return `_affine_to_parent().apply((x, y))`, in half the time."""
        cell = self._table_cell
        other = cell + 1
        if _skews[cell] or _skews[other] or (turn := _rotations[cell]) != _rotations[other]:
            return self._affine_to_parent().apply((x, y))
        pivot_x, pivot_y = _anchors[cell] * _sizes[cell], _anchors[other] * _sizes[other]
        x, y = (x - pivot_x) * _scales[cell], (y - pivot_y) * _scales[other]
        if turn:
            cos, sin = math.cos(turn := _radians(turn)), math.sin(turn)
            x, y = cos * x + sin * y, cos * y - sin * x
        if _flags[self._table_row] & IGNORE_ANCHOR:
            x, y = x + pivot_x, y + pivot_y
        return x + _positions[cell], y + _positions[other]

    def _affine_to_parent(self) -> Affine:
        """scripts/cc/node_space.lua takes the same steps in the same order, so both round alike."""
        cell, other = self._table_cell, self._table_cell + 1
        a, b, c, d = _scales[cell], 0.0, 0.0, _scales[other]
        if _rotations[cell] or _rotations[other]:
            turn_x, turn_y = _radians(_rotations[cell]), _radians(_rotations[other])
            a, b = math.cos(turn_y) * a, -math.sin(turn_y) * a
            c, d = math.sin(turn_x) * d, math.cos(turn_x) * d
        if _skews[cell] or _skews[other]:
            skew_x, skew_y = math.tan(_radians(_skews[cell])), math.tan(_radians(_skews[other]))
            a, b, c, d = a + c * skew_y, b + d * skew_y, c + a * skew_x, d + b * skew_x
        x, y = _positions[cell], _positions[other]
        pivot_x, pivot_y = _anchors[cell] * _sizes[cell], _anchors[other] * _sizes[other]
        if _flags[self._table_row] & IGNORE_ANCHOR:
            x, y = x + pivot_x, y + pivot_y
        x, y = x - a * pivot_x - c * pivot_y, y - b * pivot_x - d * pivot_y
        return _new_tuple(Affine, (a, b, c, d, x, y))


def _radians(degrees: float) -> float:
    # math.sin raises on infinity, but passes NaN on.
    return math.radians(degrees) if math.isfinite(degrees) else math.nan
