"""The inspector's page of nodes. It visits only the rows that it shows.

A row is known by its path: which root, then which child of that, and so on.
"""

import cmath
from collections.abc import Iterator
from functools import partial
from itertools import islice
from weakref import WeakValueDictionary, ref

from lunarcade.core.director import Director
from lunarcade.core.keys import Key
from lunarcade.core.node import Node
from lunarcade.debug.pane import AMBER, BLUE, CHOSEN, DIM, RAISED, TEXT, Pane, Span
from lunarcade.debug.words import name_of, properties_of
from lunarcade.drawing.slate import Slate, cells

Path = tuple[int, ...]
#: A longer list of children is read anew less often, so that it costs no more per frame.
_CHILDREN_PER_FRAME = 5000


class TreePage:
    def __init__(self, director: Director) -> None:
        self._director = director
        self._top: Path = (0,)
        self._cursor: Path | None = None
        self._selected: ref[Node] | None = None
        self._flipped: WeakValueDictionary[int, Node] = WeakValueDictionary()
        # Keys and not nodes, so that looking keeps nothing alive. With each list goes its age.
        self._keys: dict[int, tuple[list[int], int]] = {}
        self._earlier_keys: dict[int, tuple[list[int], int]] = {}
        self._rows = 10

    @property
    def selected(self) -> Node | None:
        node = self._selected() if self._selected else None
        return node if node is not None and node._tree_top()._held_as_root_by else None

    def press(self, key: int) -> None:
        self._refresh()
        path = self._nearest(self._cursor or self._top)
        node = self._node(path)
        steps: dict[int, int] = {
            Key.UP: -1, Key.DOWN: 1, Key.PAGEUP: -self._rows, Key.PAGEDOWN: self._rows,
        }  # fmt: skip
        if key in steps:
            path = self._moved(path, steps[key]) if self._cursor else path
        elif key in (Key.HOME, Key.END):
            path = (0,) if key == Key.HOME else self._last_under(())
        elif key == Key.LEFT and not self._width(path):
            path = path[:-1] or path
        elif key in (Key.LEFT, Key.RIGHT) and node is not None:
            if self._is_open(node) == (key == Key.LEFT):
                self._flip(node)
        else:
            return
        self._select(path)
        self._top = min(max(self._top, self._moved(path, 1 - self._rows)), path)

    def scroll(self, rows: int) -> None:
        self._refresh()
        self._top = self._moved(self._nearest(self._top), rows)

    def draw(self, pane: Pane) -> None:
        self._refresh()
        selected = self.selected
        if selected is not None:
            self._draw_properties(pane, selected)
        self._rows = max(pane.rows, 1)
        last_top = self._moved(self._last_under(()), 1 - self._rows)
        self._top = min(self._nearest(self._top), last_top)
        for path in islice(self._from(self._top), pane.rows):
            row, node = pane.take(1), self._node(path)
            indent = min(2 * len(path) - 2, pane.columns // 2)
            if node is None:
                row.put(indent + 2, [("removed", DIM)], pane.columns)
                continue
            if node is selected:
                self._cursor = path
            back = CHOSEN if node is selected else None
            spans = (" " * (indent + 2), DIM), *self._spans(node)
            row.put(0, spans, pane.columns, back, partial(self._select, path))
            if node._tree_children:
                mark = "▼" if self._is_open(node) else "►"
                row.put(indent, [(mark, DIM)], 2, action=partial(self._flip, node))

    def outline(self, slate: Slate) -> None:
        """Draw round the selected node, and a cross at its anchor."""
        if (node := self.selected) is None or node._tree_top() not in (
            *self._director._switcher.shown,
            self._director.notification_node,
        ):
            return
        viewport, transform = self._director.viewport, node._affine_to_world()
        (width, height), pivot = Node.content_size.fget(node), Node.anchor_in_points.fget(node)  # type: ignore[attr-defined]
        (left, bottom, *_), scale = viewport.window_rect, viewport.scale
        *corners, anchor = points = [
            complex(left + x * scale.x, slate.height - bottom - y * scale.y)
            for x, y in map(
                transform.apply, [(0, 0), (width, 0), (width, height), (0, height), pivot]
            )
        ]
        if all(cmath.isfinite(point) and abs(point / 2) < 1e9 for point in points):
            for index, corner in enumerate(corners):
                slate.line(corners[index - 1], corner, AMBER)
            for arm in 6, 6j:
                slate.line(anchor - arm, anchor + arm, AMBER)

    def _spans(self, node: Node) -> Iterator[Span]:
        visible = Node.visible.fget(node)  # type: ignore[attr-defined]
        yield name_of(node), TEXT if visible else DIM
        if node._tree_children:
            yield f" {len(node._tree_children):,}", BLUE
        if node._tree_parent is None:
            yield (" running" if node._stage_director else " covered"), DIM
        if not visible:
            yield " hidden", DIM

    def _draw_properties(self, pane: Pane, node: Node) -> None:
        rows: list[list[Span]] = []
        used = pane.columns
        for name, value in properties_of(node):
            spans = [(cells(f"{name} "), DIM), (cells(value), TEXT), ("  ", TEXT)]
            width = len(spans[0][0] + spans[1][0])
            if used + width > pane.columns:
                rows.append([])
                used = 0
            rows[-1] += spans
            used += width + 2
        area = pane.take(min(len(rows) + 1, pane.rows * 2 // 3), last=True)
        area.write((name_of(node), AMBER), back=RAISED)
        for row in rows:
            area.write(*row[:-1])

    def _select(self, path: Path) -> None:
        node = self._node(path)
        self._cursor, self._selected = path, None if node is None else ref(node)

    def _is_open(self, node: Node) -> bool:
        return (node is self._director.running_scene) != (id(node) in self._flipped)

    def _flip(self, node: Node) -> None:
        if self._flipped.pop(id(node), None) is None:
            self._flipped[id(node)] = node

    def _refresh(self) -> None:
        self._keys, self._earlier_keys = {}, self._keys

    def _roots(self) -> list[Node]:
        above = self._director.notification_node
        return [*self._director.scene_stack[::-1], *([] if above is None else [above])]

    def _child_keys(self, node: Node) -> list[int]:
        if (stamp := node._birth_stamp) not in self._keys:
            keys, age = self._earlier_keys.get(stamp, ([], 0))
            if age >= len(keys) // _CHILDREN_PER_FRAME:
                keys, age = [child._table_row for child in node._ordered_children()], -1
            self._keys[stamp] = keys, age + 1
        return self._keys[stamp][0]

    def _node(self, path: Path) -> Node | None:
        roots = self._roots()
        node = roots[path[0]] if path[0] < len(roots) else None
        for index in path[1:]:
            if node is None or index >= len(keys := self._child_keys(node)):
                return None
            node = (node._tree_children or {}).get(keys[index])
        return node

    def _width(self, path: Path) -> int:
        """Return how many rows lie directly under one."""
        if not path:
            return len(self._director._stack) + (self._director.notification_node is not None)
        node = self._node(path)
        return len(self._child_keys(node)) if node is not None and self._is_open(node) else 0

    def _nearest(self, path: Path) -> Path:
        """Return a row that exists now, for one that existed earlier."""
        for depth, index in enumerate(path):
            if index >= self._width(path[:depth]):
                return self._last_under(path[:depth])
        return path

    def _last_under(self, path: Path) -> Path:
        while width := self._width(path):
            path = *path, width - 1
        return path or (0,)

    def _from(self, path: Path) -> Iterator[Path]:
        while path and self._width(()):
            yield path
            path = *path, -1
            while path and path[-1] + 1 >= self._width(path[:-1]):
                path = path[:-1]
            path = path and (*path[:-1], path[-1] + 1)

    def _moved(self, path: Path, rows: int) -> Path:
        if rows >= 0:
            return max(islice(self._from(path), rows + 1), default=path)
        for _ in range(-rows):
            path = self._last_under((*path[:-1], path[-1] - 1)) if path[-1] else path[:-1] or path
        return path
