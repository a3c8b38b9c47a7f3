"""Send the five hooks through a tree, each node getting each once, whatever the hooks do to it.

Enter, enter-finish, exit-start and exit go to children first; cleanup goes to parents first.
Every walk follows a snapshot, and skips the nodes that a hook has taken out of the tree.
A leaf that has no hook needs none of that care, and takes a shorter way.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lunarcade.core import table
from lunarcade.core.errors import Faults

if TYPE_CHECKING:
    from lunarcade.core.director import Director
    from lunarcade.core.node import Node

F = TypeVar("F", bound=Callable[..., None])

HOOKS = (
    "on_enter", "on_enter_transition_did_finish", "on_exit_transition_did_start", "on_exit",
    "on_cleanup",
)  # fmt: skip

#: The last hook that a node has had. They are not an enum, whose members are slow to look up.
OUT, ENTERED, SHOWN, LEAVING = range(4)

_children_of = attrgetter("_tree_children")
_running = table.state_cells[table.RUNNING]
_NO_FAULTS = Faults()  # only tasks and attachments can raise as they end

#: The nodes whose removal is under way, by the stamp of their adoption.
_departing: dict[int, "Node"] = {}


class EmptyHook:
    """A hook that does nothing, and that notices when a node is given one in its place.

    It has no `__get__`, so the node's own is found ahead of it.
    """

    def __init__(self, default: Callable[..., None]) -> None:
        self.__name__, self.__doc__ = default.__name__, default.__doc__

    def __call__(self, *args: object, **named: object) -> None:
        pass

    def __set__(self, node: "Node", hook: object) -> None:
        vars(node)[self.__name__] = hook
        node._gain_hook()

    def __delete__(self, node: "Node") -> None:
        vars(node).pop(self.__name__, None)


def empty_hook(default: F) -> F:
    return cast(F, EmptyHook(default))


def parents_first(root: "Node") -> list["Node"]:
    return _walk(root, reversed)


def _children_first(root: "Node") -> list["Node"]:
    return _walk(root, iter)[::-1]


def _walk(root: "Node", turned: Callable[[Any], Iterator["Node"]]) -> list["Node"]:
    """List a tree parents first, with each family in the opposite order to what `turned` gives."""
    nodes, waiting = [], [root]
    while waiting:
        nodes.append(node := waiting.pop())
        if node._tree_children:
            family = list(turned(node._ordered_children()))
            if any(map(_children_of, family)):
                waiting += family
            else:
                nodes += reversed(family)
    return nodes


def _arriving(root: "Node") -> list["Node"]:
    """Children first, but for what is being removed: a hook may move an ancestor of that."""
    nodes = _children_first(root)
    for adoption, node in list(_departing.items()):
        if _is_adopted(node, adoption) and any(step is root for step in node._lineage()):
            left_out = set(map(id, parents_first(node)))
            nodes = [each for each in nodes if id(each) not in left_out]
    return nodes


def _is_adopted(node: "Node", adoption: int) -> bool:
    return bool(table.adoption_cells[node._table_row] == adoption)


def _remaining(root: "Node", nodes: list["Node"]) -> Iterator["Node"]:
    """Yield those of `nodes` that are under `root` when their turn comes, until `root` moves."""
    revision, parent = table.tree_revision, root._tree_parent
    for node in nodes:
        if table.tree_revision == revision:
            yield node
        elif root._tree_parent is not parent:
            return
        elif any(step is root for step in node._lineage()):
            yield node


def _fire(node: "Node", hook: str, faults: Faults) -> None:
    faults.call(getattr(node, hook))
    link = node._script_link
    if link is not None and link.on_hook is not None:
        faults.call(link.on_hook, hook)


def join_quietly(child: "Node", parent: "Node") -> bool:
    """If a running node's new child is a leaf with no hook, have it enter, and return True."""
    if child._has_hooks or child._tree_children or child._life_phase != OUT:
        return False
    _begin_running(child, cast("Director", parent._stage_director), parent._stage_root)
    child._finishes_newcomers = shown = parent._finishes_newcomers
    child._life_phase = SHOWN if shown else ENTERED
    return True


def leave_quietly(child: "Node", cleanup: bool) -> bool:
    """If a node is a leaf with no hook, have it exit and perhaps clean it up, and return True."""
    if child._has_hooks or child._tree_children or child._own_tasks:
        return False
    if cleanup and not child._cleaned_up:
        child._cleaned_up = True
        if child._ever_active:
            child._end_activity(_NO_FAULTS)
    child._go_off_stage()
    child._life_phase = OUT
    return True


def _begin_running(node: "Node", director: "Director", root: "Node") -> None:
    if node._ever_active:
        node._go_on_stage(director, root)
    else:
        node._stage_director, node._stage_root, node._manually_paused = director, root, False
        _running[node._table_row] = 1


def enter(root: "Node", director: "Director", faults: Faults) -> None:
    parent = root._tree_parent
    top = root if parent is None else parent._stage_root
    revision = None
    # A hook may give a child to a node that has yet to enter, so look again if the tree changed.
    while revision != table.tree_revision and root._tree_parent is parent:
        revision = table.tree_revision
        for node in _remaining(root, _arriving(root)):
            if parent is not None and parent._stage_director is None:
                return
            if node._life_phase == OUT:
                node._life_phase = ENTERED
                _begin_running(node, director, top)
                if node._has_hooks:
                    _fire(node, "on_enter", faults)


def finish_entering(root: "Node", faults: Faults) -> None:
    nodes = _children_first(root)
    for node in nodes:
        node._finishes_newcomers = node._stage_director is not None
    for node in _remaining(root, nodes):
        if node._life_phase == ENTERED:
            node._life_phase = SHOWN
            if node._has_hooks:
                _fire(node, "on_enter_transition_did_finish", faults)


def start_exiting(root: "Node", faults: Faults) -> None:
    for node in _remaining(root, _children_first(root)):
        _start_exiting(node, faults)


def _start_exiting(node: "Node", faults: Faults) -> None:
    if OUT < node._life_phase < LEAVING:
        node._life_phase = LEAVING
        if node._has_hooks:
            _fire(node, "on_exit_transition_did_start", faults)


def exit_(root: "Node", faults: Faults) -> None:
    nodes = _children_first(root)
    # Stop them all first, so that a child which a hook adds now does not enter.
    for node in nodes:
        node._go_off_stage()
    for node in _remaining(root, nodes):
        if node._life_phase != LEAVING and node._stage_director is None:
            _start_exiting(node, faults)  # for one that was added since the others had theirs
        if node._life_phase == LEAVING and node._stage_director is None:
            node._life_phase = OUT
            if node._has_hooks:
                _fire(node, "on_exit", faults)


def clean_up(root: "Node", faults: Faults) -> None:
    for node in _remaining(root, parents_first(root)):
        if not node._cleaned_up:
            node._cleaned_up = True
            if node._ever_active:
                if node._has_hooks:
                    _fire(node, "on_cleanup", faults)
                if node._cleaned_up:  # unless the hook has found it a new parent
                    node._end_activity(faults)


def depart(child: "Node", cleanup: bool, faults: Faults) -> bool:
    """Take a child through exit and perhaps cleanup. Return False if a hook has removed it."""
    adoption = table.adoption_cells[child._table_row]
    _departing[adoption] = child
    try:
        for step in (start_exiting, exit_, clean_up)[: 3 if cleanup else 2]:
            step(child, faults)
            if not _is_adopted(child, adoption):
                return False
        return True
    finally:
        _departing.pop(adoption, None)


def begin_life(root: "Node") -> None:
    """Let a tree that has been cleaned up be cleaned up again, after its next stay."""
    if root._cleaned_up:
        for node in parents_first(root):
            node._cleaned_up = False
