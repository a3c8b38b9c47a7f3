"""Find nodes by name, text or class, and say what is there when that fails."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lunarcade.core.director import Director
from lunarcade.core.errors import suggestion
from lunarcade.core.geometry import Vec2
from lunarcade.core.lifecycle import parents_first
from lunarcade.core.node import Node
from lunarcade.game.game import Game
from lunarcade.nodes.label import Label
from lunarcade.nodes.menu_items import MenuItemLabel
from lunarcade.testing import scripting
from lunarcade.ui.captioned import Captioned
from lunarcade.ui.text_field import TextField

__tracebackhide__ = True

Text = str | re.Pattern[str]
Kind = type | str

_LISTED = 20


@dataclass
class Query:
    game: Game
    name: str | None
    text: Text | None
    kind: Kind | None

    def __str__(self) -> str:
        wanted = {"name": self.name, "text": self.text, "kind": self.kind}
        given = (
            f"{key}={value.__name__ if isinstance(value, type) else repr(value)}"
            for key, value in wanted.items()
            if value is not None
        )
        return ", ".join(given) or "anything"

    def all(self, roots: list[Node]) -> list[Node]:
        nodes = _nodes(roots)
        if self.name is not None:
            nodes = [node for node in nodes if node.name == self.name]
        nodes = [node for node in nodes if self._is_of_kind(node)]
        if self.text is None:
            return nodes
        fitting, found = set(nodes), []
        for label, text in texts(roots).items():
            if _fits(text, self.text):
                # A button stands for its caption, unless it is the caption that is asked for.
                found += [node for node in (_control_of(label), label) if node in fitting][:1]
        return found

    def one(self, roots: list[Node]) -> Node:
        found = self.all(roots)
        if len(found) == 1:
            return found[0]
        if found:
            places = (
                f"{scripting.describe(self.game, node)} at ({x:g}, {y:g})"
                for node in found
                for x, y in [_middle(node)]
            )
            raise AssertionError(
                f"{len(found)} nodes in {roots[0]!r} fit {self}: {_listed(places)}; "
                "say more, or choose from find_all"
            )
        raise AssertionError(f"no node in {roots[0]!r} fits {self}{self._hints(roots)}")

    def _is_of_kind(self, node: Node) -> bool:
        if isinstance(self.kind, str):
            return scripting.is_kind(self.game, node, self.kind)
        return isinstance(node, self.kind or Node)

    def _hints(self, roots: list[Node]) -> str:
        nodes, hints = _nodes(roots), ""
        choices = {
            "names": (self.name, (node.name for node in nodes if node.name)),
            "visible texts": (self.text, texts(roots).values()),
            "kinds": (self.kind, (scripting.class_name(self.game, node) for node in nodes)),
        }
        for what, (wanted, present) in choices.items():
            if wanted is not None:
                known = Counter(map(str, present))
                hints += f"\nits {what} are: {_listed(map(repr, known)) or 'none'}"
                if isinstance(wanted, str) and wanted not in known:
                    hints += suggestion(wanted, known)
        if self.name in texts(roots).values():
            hints += f"\nto find a node by what it shows, write text={self.name!r}"
        return hints


def texts(roots: list[Node]) -> dict[Label, str]:
    """Return each label that shows something, with its text."""
    labels = (node for node in _nodes(roots) if isinstance(node, Label) and node.text)
    return {label: label.text for label in labels if _is_shown(label)}


def middle(node: Node, director: Director) -> Vec2:
    """Return where to click a node, or fail if a player could not."""
    point, (left, bottom, width, height) = _middle(node), director.viewport.visible_rect
    if not node.is_running:
        problem = "it is not in the running scene"
    elif not _is_shown(node):
        problem = "it is hidden"
    elif not (left <= point.x <= left + width and bottom <= point.y <= bottom + height):
        problem = f"its middle is off the screen, at ({point.x:g}, {point.y:g})"
    else:
        return point
    raise AssertionError(f"cannot point at {node!r}: {problem}")


def _nodes(roots: list[Node]) -> list[Node]:
    return [node for root in roots for node in parents_first(root)]


def _fits(text: str, wanted: Text) -> bool:
    return text == wanted if isinstance(wanted, str) else bool(wanted.search(text))


def _control_of(label: Label) -> Node:
    for node in label._lineage():
        if isinstance(node, TextField) or (
            isinstance(node, MenuItemLabel | Captioned) and node.label is label
        ):
            return node
    return label


def _is_shown(node: Node) -> bool:
    return all(each.visible for each in node._lineage())


def _middle(node: Node) -> Vec2:
    width, height = node.content_size
    return node.to_world((width / 2, height / 2))


def _listed(items: Iterable[str]) -> str:
    listed = list(items)
    more = f" and {len(listed) - _LISTED:,} more" if len(listed) > _LISTED else ""
    return ", ".join(listed[:_LISTED]) + more
