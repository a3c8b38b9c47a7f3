"""Count who holds each script object, and free what nobody holds at the end of the frame.

A node's script lives while the node or one of its ancestors is held: by the Director, by an
explicit retain, or by the scene that made it and has yet to push it. Every ancestor of a linked
node is linked too, so cutting a tree anywhere above a script is noticed.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lunarcade.core.director import Director
from lunarcade.core.errors import NodeError
from lunarcade.core.node import Node


class Hold(NamedTuple):
    """One live script object and what keeps it alive. A parent counts as an owner."""

    target: Node
    owners: tuple[object, ...]


class ScriptLink:
    """What the script engine keeps about one node."""

    __slots__ = (
        "_engine", "keeps", "made_by_script", "node", "on_free", "on_hook", "owners",
        "waits_with",
    )  # fmt: skip

    def __init__(self, engine: "ScriptEngine", node: Node) -> None:
        self._engine = engine
        self.node = node
        self.owners: tuple[object, ...] = ()
        self.waits_with: object | None = None  # holds a scene until it is pushed
        self.keeps: dict[ScriptLink, None] | None = None  # the scenes that wait with this one
        self.made_by_script = False
        self.on_hook: Callable[[str], object] | None = None  # if the node `_has_hooks`
        self.on_free: tuple[Callable[[ScriptLink, str], object], ...] = ()

    @property
    def held(self) -> bool:
        return bool(self.owners) or self.waits_with is not None

    def attached(self) -> None:
        parent = self.node._tree_parent
        assert parent is not None
        if parent._script_link is None or parent._script_link._engine is not self._engine:
            self._engine._link(parent)
        self._engine._suspects.pop(self, None)  # from now on it lives or dies with that parent

    def let_go(self, reason: str) -> None:
        """Have the next sweep look at this node, and blame `reason` if it is then freed."""
        self._engine._suspects[self] = reason


class ScriptEngine:
    """A game's script objects: its scenes, and every node that Lua has made or seen."""

    def __init__(self) -> None:
        self._links: dict[ScriptLink, None] = {}
        self._suspects: dict[ScriptLink, str] = {}

    def retain_script_object(self, owner: object, target: Node) -> None:
        """Keep the script of `target` and of all below it, until `owner` releases it."""
        if not isinstance(target, Node):
            raise NodeError(f"only a node can be retained, got {target!r}")
        link = self._link(target)
        link.owners += (owner,)
        if isinstance(owner, Director):
            self._stop_waiting(link)

    def release_script_object(self, owner: object, target: Node) -> None:
        """Undo one retain. If nothing else holds the script, it goes at the end of the frame."""
        link = target._script_link
        index = next((i for i, o in enumerate(link.owners) if o is owner), None) if link else None
        if link is None or index is None:
            raise NodeError(f"{target!r} was released more often than it was retained")
        link.owners = link.owners[:index] + link.owners[index + 1 :]
        if isinstance(owner, Director):
            scene = f"the scene {target.name!r}" if target.name else "its scene"
            link.let_go(f"{scene} left the stack")
            self._drop_kept(link)
        else:
            link.let_go("its last retain was released")

    @property
    def retained_count(self) -> int:
        """How many script objects are alive."""
        return len(self._links)

    def held(self) -> list[Hold]:
        """List every live script object with its owners, oldest first."""
        return [Hold(link.node, self.owners_of(link.node)) for link in self._links]

    def owners_of(self, target: Node) -> tuple[object, ...]:
        """Return what holds `target`: an entry per retain, the scene it waits with, its parent."""
        link = target._script_link
        if link is None:
            return ()
        others = (link.waits_with, target._tree_parent)
        return link.owners + tuple(owner for owner in others if owner is not None)

    def _link(self, node: Node) -> ScriptLink:
        if (link := node._script_link) is None:
            link = node._script_link = ScriptLink(self, node)
            self._links[link], top = None, link
            while (above := top.node._tree_parent) is not None and above._script_link is None:
                top = above._script_link = ScriptLink(self, above)
                self._links[top] = None
            if above is None:
                self._suspects[top] = "it was in no scene at the end of the frame that made it"
        elif link._engine is not self:
            raise NodeError(f"{node!r} belongs to another game")
        return link

    def _keep_until_pushed(self, scene: Node, maker: object) -> None:
        """Let `maker` hold a scene until that is pushed, or `maker` leaves the stack."""
        if scene._held_as_root_by is not None or scene is maker:
            return
        link = self._link(scene)
        self._stop_waiting(link)
        link.waits_with = maker
        if isinstance(maker, Node):
            keeper = self._link(maker)
            keeper.keeps = keeper.keeps or {}
            keeper.keeps[link] = None

    def _stop_waiting(self, link: ScriptLink) -> None:
        maker, link.waits_with = link.waits_with, None
        if isinstance(maker, Node) and maker._script_link and maker._script_link.keeps:
            maker._script_link.keeps.pop(link, None)

    def _drop_kept(self, keeper: ScriptLink) -> None:
        kept, keeper.keeps = keeper.keeps, None
        for link in kept or ():
            link.waits_with = None
            link.let_go("the scene that made it left the stack without pushing it")

    def _end_waiting(self) -> None:
        """Let go of every scene that was made and never pushed."""
        for link in self._links:
            if link.waits_with is not None:
                self._stop_waiting(link)
                link.let_go("the game ended")

    def _release_all_of(self, owner: object) -> None:
        for link in self._links:
            if any(each is owner for each in link.owners):
                link.owners = tuple(each for each in link.owners if each is not owner)
                link.let_go("its mod was unloaded")

    def _free_all(self) -> None:
        self._end_waiting()
        for link in self._links:
            link.owners = ()
            link.let_go("the game ended")
        self._sweep()

    def _sweep(self, still_drawn: Iterable[Node] = ()) -> None:
        """Free what nothing holds, apart from scenes that a transition is still showing."""
        spared = [node._script_link for node in still_drawn if node._script_link]
        postponed = {link: self._suspects[link] for link in spared if link in self._suspects}
        while self._suspects:
            suspects, self._suspects = self._suspects, {}
            for link, reason in suspects.items():
                # Under a linked parent a node lives or dies with that parent.
                parent = link.node._tree_parent
                orphan = parent is None or parent._script_link is None
                if orphan and not link.held and link in self._links and link not in postponed:
                    if link.node._tree_children:
                        self._free_tree(link, reason)
                    else:
                        self._free(link, link.made_by_script, reason)
        self._suspects = postponed

    def _free_tree(self, root: ScriptLink, reason: str) -> None:
        doomed = [(root, root.made_by_script)]
        while doomed:
            link, scripted = doomed.pop()
            if link.node._tree_children:
                doomed += _take_apart(link.node, scripted)
            self._free(link, scripted, reason)

    def _free(self, link: ScriptLink, scripted: bool, reason: str) -> None:
        del self._links[link]
        if link.keeps:
            self._drop_kept(link)
        node = link.node
        node._script_link = link.on_hook = None
        if scripted:
            node._freed_because = reason
            if node._ever_active:
                node._drop_script()
        for callback in link.on_free:
            callback(link, reason)


def _take_apart(node: Node, scripted: bool) -> list[tuple[ScriptLink, bool]]:
    """Return the links below a node that nothing else holds, and whether each is a script's own.

    A script's own tree is cut up, so that its rows are free without waiting for Python's cycle
    collector. A tree that Python made stays whole.
    """
    below = _below(node, scripted)
    doomed = [
        (link, link.made_by_script or (scripted and child._is_part))
        for child in below
        if (link := child._script_link) and not link.held
    ]
    if scripted:
        node._cut_from_children()
    for child in below:
        if child._tree_parent is not None and (
            scripted or (child._script_link and child._script_link.made_by_script)
        ):
            child._cut_from_parent()
    return doomed


def _below(node: "Node", with_insides: bool) -> list["Node"]:
    """Return a node's children, and perhaps what is in those of its parts that no script knows."""
    found = list(node._each_tree_child())
    inside = [child for child in found if with_insides and child._is_part]
    while inside:
        if (part := inside.pop())._script_link is None:
            found += part._each_tree_child()
            inside += part._each_tree_child()
    return found
