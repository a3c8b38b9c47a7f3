"""The scene tree: parents, children, draw order, coordinate spaces and the hooks."""

from collections.abc import Callable, Collection, Iterator
from operator import attrgetter
from types import FunctionType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import numpy as np

from lunarcade.core import family, lifecycle, presets, table
from lunarcade.core.accounts import Account, current_account
from lunarcade.core.activity import Activity
from lunarcade.core.attachments import LateRank
from lunarcade.core.callbacks import check_callback
from lunarcade.core.context import current_director
from lunarcade.core.errors import Faults, NodeError
from lunarcade.core.geometry import Affine, Color, Pair, Vec2
from lunarcade.core.lifecycle import EmptyHook, empty_hook
from lunarcade.core.scheduler import next_stamp

if TYPE_CHECKING:
    from lunarcade.core.director import Director
    from lunarcade.core.scripts import ScriptLink

N = TypeVar("N", bound="Node")
T = TypeVar("T")

_hooks_of = attrgetter("on_update", *lifecycle.HOOKS)
_staging_of = attrgetter(
    "_go_on_stage", "_go_off_stage", "_end_activity", "_late_rank", "_wants_updates"
)
_OWN_SPACE, _new_tuple, _new_object = table.OWN_SPACE, tuple.__new__, object.__new__
_NO_ROOT: Any = None  # only a node that runs is asked for its root
_order, _marks = table.cells[table.ORDER], table.cells[table.MARKS]
_running, _unsorted, _relinked, _ = table.state_cells

#: A class that overrides one of these has the trait, and Lua then leaves the call to Python.
_OVERRIDES = {
    table.OWN_SIZE: ("content_size", "bounding_box", "anchor_in_points"),
    table.OWN_CHILDREN: ("children", "child_by_name", "child_by_tag", "parent", "_listed_children"),
    table.OWN_SPACE: ("to_world", "to_local", "_affine_ahead", "_affine_to_parent"),
    table.OWN_STATE: (
        "name", "tag", "z_order", "global_z_order", "is_running", "skew", "rotation_skew",
        "ignore_anchor", "cascade_color", "cascade_opacity",
    ),
}  # fmt: skip


class _Lookup(Generic[T]):
    """A read-only property that a subclass may still overwrite with an attribute of its own."""

    def __init__(self, read: Callable[[Any], T]) -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, node: object, owner: type) -> T:
        return self._read(node) if node is not None else self  # type: ignore[return-value]


class Node(Activity):
    """A place in the scene tree. It draws nothing itself, and moves its children with it.

    Override the `on_*` hooks as needed. None of them needs a `super()` call.
    """

    # Subclasses are written by games, so private names here are ones that a game would not pick.
    _tree_parent: "Node | None"
    _tree_children: dict[int, "Node"] | None  # by row; _ordered_children has them in order
    _is_only_a_root = False
    _is_part = False  # of its parent, as a button's title is; see _adopt_as_part
    _late_rank: LateRank | None = None  # if set, _take_late_step is called, as on an attachment
    _is_world_space = False  # whether bodies below it are simulated in its space, as in a camera
    _birth_stamp: int
    _life_phase: int
    _finishes_newcomers: bool
    _cleaned_up: bool
    _class_traits = 0
    _class_is_quiet = True  # whether it is the engine's own, and does nothing as it enters or exits
    _is_a_games = False  # whether the class is a game's own
    _held_as_root_by: "Director | None" = None
    _stage_rank: float = 0  # on a root: how far in front of other roots it is
    _tree_time_factor = 1.0  # on a root: its tree's time scale
    _script_link: "ScriptLink | None"
    _freed_because: str | None = None
    _mod_account: Account | None = None  # the mod that made it
    _node_receipt: object

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        # Here and not in __init__, so that a subclass may set properties before super().__init__().
        self = super().__new__(cls) if cls._is_a_games else _new_object(cls)
        self._table_row = -1
        row = self._table_row = table.allocate()
        # CPython reads an attribute several times as fast if its class has none of that name.
        self._table_cell, self._birth_stamp, self._life_phase = 2 * row, next_stamp(), lifecycle.OUT
        self._tree_parent = self._tree_children = self._stage_director = self._script_link = None
        self._stage_root, self._own_runs = _NO_ROOT, None
        self._manually_paused = self._finishes_newcomers = self._cleaned_up = False
        self._ever_active = self._has_hooks = not cls._class_is_quiet or _hooks_of(cls) != _NO_HOOKS
        table.trait_cells[row] = cls._class_traits
        if (account := current_account.get()) is not None:
            self._mod_account, self._node_receipt = account, account.charge("nodes", 1)
        if cls._is_a_games:
            presets.begin(self, Node)
        return self

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # A game's own class may gain hooks and other methods at any time.
        cls._is_a_games = not presets.is_the_engines(cls)
        cls._class_is_quiet = not cls._is_a_games and _staging_of(cls) == _staging_of(Node)
        cls._class_traits = sum(bit for bit, names in _OVERRIDES.items() if overrides(cls, names))
        for hook in "on_update", *lifecycle.HOOKS:
            if isinstance(method := vars(cls).get(hook), FunctionType):
                check_callback(method, "self, dt" if hook == "on_update" else "self", hook)

    def __init__(self, *, position: Pair | None = None, name: str | None = None) -> None:
        if position is not None:
            self.position = position
        if name is not None:
            self.name = name

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{f' {self.name!r}' if self.name else ''}>"

    @empty_hook
    def on_enter(self) -> None:
        """The node starts to run: its scene is shown or uncovered, or it joins a running one."""

    @empty_hook
    def on_enter_transition_did_finish(self) -> None:
        """The transition into the scene is over. Without one, this follows `on_enter` at once."""

    @empty_hook
    def on_exit_transition_did_start(self) -> None:
        """The scene starts to leave the screen, or the node is being removed."""

    @empty_hook
    def on_exit(self) -> None:
        """The node has stopped running. If its scene is only covered, it will enter again."""

    @empty_hook
    def on_cleanup(self) -> None:
        """The node is done with. After this hook its actions, timers and listeners end."""

    @empty_hook
    def on_update(self, dt: float) -> None:
        """Called every frame while the node runs, with the scaled seconds since the last."""

    @_Lookup
    def director(self) -> "Director":
        """The Director of the node's scene or, before it has one, of the running game."""
        director = (
            self._stage_director or self._tree_top()._held_as_root_by or current_director.get()
        )
        if director is None:
            raise NodeError(f"{self!r} is in no game yet; use its director from on_enter onwards")
        return director

    @property
    def parent(self) -> "Node | None":
        return self._tree_parent

    @property
    def children(self) -> tuple["Node", ...]:
        """The children, in draw order as of the last frame, followed by any added since."""
        return tuple(self._listed_children())

    @property
    def z_order(self) -> float:
        """Siblings are drawn from low z to high, ties in order of arrival.

        A node below 0 is drawn behind its parent.
        """
        return _whole_if_it_is(_order[self._table_cell])

    @z_order.setter
    def z_order(self, z: float) -> None:
        if z != _order[self._table_cell]:
            self._reorder_at_z(z)

    @property
    def global_z_order(self) -> float:
        """Overrides the tree's order for this node alone: lower is drawn first."""
        return _whole_if_it_is(_marks[self._table_cell])

    @global_z_order.setter
    def global_z_order(self, z: float) -> None:
        _marks[self._table_cell] = _checked_z(z)
        table.counter_cells[table.LAST_STAMP] += 1

    def add_child(
        self, child: N, z_order: float | None = None, *, name: str | None = None,
        tag: int | None = None,
    ) -> N:  # fmt: skip
        """Adopt `child` and return it. If this node is running, the child enters at once."""
        self._check_adoption(child)
        if z_order is not None:
            _order[child._table_cell] = _checked_z(z_order)
        if name is not None:
            child.name = name
        if tag is not None:
            child.tag = tag
        if (children := self._tree_children) is None:
            children = self._tree_children = {}
        children[child._table_row], child._tree_parent = child, self
        family.link(self._table_row, child._table_row, not child._is_part)
        if child._cleaned_up:
            lifecycle.begin_life(child)
        if child._script_link is not None:
            child._script_link.attached()
        if self._stage_director is not None and not lifecycle.join_quietly(child, self):
            faults = Faults()
            lifecycle.enter(child, self._stage_director, faults)
            if self._finishes_newcomers and child._tree_parent is self:
                lifecycle.finish_entering(child, faults)
            faults.raise_first()
        return child

    def remove_child(self, child: "Node", cleanup: bool = True) -> None:
        """Let `child` exit, clean it up and detach it. Another node's child is left alone.

        Without `cleanup` its actions and timers wait until it runs again.
        """
        if child._tree_parent is not self:
            return
        if lifecycle.leave_quietly(child, cleanup):
            child._leave_parent()
            return
        if lifecycle.depart(child, cleanup, faults := Faults()):
            child._leave_parent()
        faults.raise_first()

    def remove_from_parent(self, cleanup: bool = True) -> None:
        """As the parent's `remove_child`. Without a parent it does nothing."""
        if self._tree_parent is not None:
            self._tree_parent.remove_child(self, cleanup)

    def remove_all_children(self, cleanup: bool = True) -> None:
        faults = Faults()
        for child in self.children:
            faults.call(self.remove_child, child, cleanup)
        faults.raise_first()

    def child_by_name(self, name: str) -> "Node | None":
        """Return the first direct child of that name."""
        return next((child for child in self._listed_children() if child.name == name), None)

    def child_by_tag(self, tag: int) -> "Node | None":
        """Return the first direct child with that tag."""
        return next((child for child in self._listed_children() if child.tag == tag), None)

    def to_world(self, point: Pair) -> Vec2:
        """Convert from this node's space, measured from its bottom left, to design coordinates.

        Cameras and parallax count as they will be drawn in this frame.
        """
        (x, y), child = point, None
        node: Node | None = self
        while node is not None:
            if node._class_traits & _OWN_SPACE:
                x, y = node._affine_ahead(child).apply((x, y))
            else:
                x, y = node._point_in_parent(x, y)
            node, child = node._tree_parent, node
        result = _new_tuple(Vec2, (x, y))
        if (director := self._stage_director) is not None and director._late_step.awaits_input:
            director._late_step.last_converted = result
        return result

    def to_local(self, point: Pair) -> Vec2:
        """Convert from design coordinates to this node's space. A touch goes by what was seen."""
        late = self._stage_director and self._stage_director._late_step
        if late and late.awaits_input and tuple(point) != late.last_converted:
            return self._affine_to_world().inverse().apply(point)
        return self._affine_as_drawn().inverse().apply(point)

    @property
    def displayed_opacity(self) -> float:
        """The opacity that is drawn, after what cascades down from the parents."""
        opacity = 1.0
        for node in self._cascade_chain(table.CASCADE_OPACITY):
            opacity *= node.opacity
        return opacity

    @property
    def displayed_color(self) -> Color:
        """The tint that is drawn, after what cascades down from the parents."""
        shown = [255, 255, 255]
        for node in self._cascade_chain(table.CASCADE_COLOR):
            shown = [above * own // 255 for above, own in zip(shown, node.color, strict=True)]
        return Color(*shown)

    def _cascade_chain(self, flag: int) -> list["Node"]:
        """Return the ancestors whose look reaches this node, from the top, and the node."""
        chain = [self]
        while (parent := chain[-1]._tree_parent) is not None:
            takes_look = table.trait_cells[chain[-1]._table_row] & table.TAKES_LOOK
            if not (takes_look or table.flag_cells[parent._table_row] & flag):
                break
            chain.append(parent)
        return chain[::-1]

    def _ordered_children(self) -> Collection["Node"]:
        """Return the children and the parts, in the order of hooks."""
        if not (children := self._tree_children):
            return ()
        if _relinked[row := self._table_row]:
            _relinked[row] = 0
            children = self._tree_children = {at: children[at] for at in family.children_of(row)}
        return children.values()

    def _each_tree_child(self) -> Iterator["Node"]:
        return iter(self._ordered_children())

    def _listed_children(self) -> Iterator["Node"]:
        return (child for child in self._ordered_children() if not child._is_part)

    def _count_children(self) -> int:
        return table.link_cells[table.CHILD_COUNT][self._table_row]  # type: ignore[no-any-return]

    def _adopt_as_part(self, part: N, z_order: float = -1) -> N:
        """Adopt a node that runs and is drawn as a child, but that is not among `children`."""
        self._check_adoption(part)
        part._mark_as_part(True)
        return Node.add_child(self, part, z_order)

    def _lineage(self) -> Iterator["Node"]:
        """Yield the node, its parent and so on up."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node._tree_parent

    def _tree_top(self) -> "Node":
        node = self
        while node._tree_parent is not None:
            node = node._tree_parent
        return node

    def _affine_to_world(self) -> Affine:
        transform = Affine()
        for node in self._lineage():
            transform = transform.then(node._affine_to_parent())
        return transform

    def _affine_as_drawn(self) -> Affine:
        """As `_affine_to_world`, but with the moves that the late step has yet to make."""
        node, transform = self, self._affine_ahead(None)
        while (parent := node._tree_parent) is not None:
            is_late = parent._late_rank is not None
            step = parent._affine_ahead(node) if is_late else parent._affine_to_parent()
            node, transform = parent, transform.then(step)
        return transform

    def _affine_ahead(self, child: "Node | None") -> Affine:
        """Return `_affine_to_parent` with what this node's late step will do to it or a child."""
        return self._affine_to_parent()

    def _check_adoption(self, child: "Node") -> None:
        if not isinstance(child, Node):
            raise NodeError(f"a child must be a node, got {child!r}")
        if child._tree_parent is not None:
            raise NodeError(
                f"{child!r} is already a child of {child._tree_parent!r}; remove it from there "
                "first"
            )
        if child._held_as_root_by is not None or child._is_only_a_root:
            raise NodeError(f"{child!r} belongs to the Director, so it cannot also be a child")
        if child is self or (child._tree_children and self._tree_top() is child):
            raise NodeError(f"{child!r} cannot be a child of itself or of one of its own children")

    def _leave_parent(self) -> None:
        self._cut_from_parent()
        if self._script_link is not None:
            self._script_link.let_go("it was removed from its parent")

    def _cut_from_parent(self) -> None:
        parent = self._tree_parent
        assert parent is not None and parent._tree_children is not None
        del parent._tree_children[self._table_row]
        self._tree_parent = None
        family.unlink(parent._table_row, self._table_row, not self._is_part)
        if self._is_part:
            self._mark_as_part(False)

    def _cut_from_children(self) -> None:
        children, self._tree_children = self._tree_children or {}, None
        family.unlink_all(self._table_row, children)
        for child in children.values():
            child._tree_parent = None
            if child._is_part:
                child._mark_as_part(False)

    def _mark_as_part(self, is_part: bool) -> None:
        self._is_part = is_part
        self._set_trait(table.PART, is_part)

    def _reorder_at_z(self, z: float) -> None:
        family.reorder(self._table_row, _checked_z(z))

    def _sort_children(self) -> None:
        if _unsorted[self._table_row]:
            _unsorted[self._table_row] = 0
            family.sort(np.fromiter(self._tree_children or (), np.intp))

    def _wants_updates(self) -> bool:
        return not isinstance(self.on_update, EmptyHook)

    def _call_update(self, dt: float) -> None:
        self.on_update(dt)

    def _take_late_step(self, dt: float) -> None:
        pass

    def _go_on_stage(self, director: "Director", root: "Node") -> None:
        if not self._update_chosen and self._wants_updates():
            # Ordered by birth, so that a scene updates before the nodes that it made.
            self._choose_own_update(self._call_update, stamp=self._birth_stamp)
        self._stage_director, self._stage_root, self._manually_paused = director, root, False
        _running[self._table_row] = 1
        self._sync_activity()
        if self._late_rank is not None:
            director._late_step.add(self, self)
        for attachment in self._own_attachments:
            self._start_attachment(attachment, director)

    def _go_off_stage(self) -> None:
        if self._stage_director is not None:
            if self._late_rank is not None:
                self._stage_director._late_step.discard(self)
            for attachment in self._own_attachments:
                self._stop_attachment(attachment, self._stage_director)
            self._stage_director, self._stage_root, self._finishes_newcomers = None, _NO_ROOT, False
            _running[self._table_row] = 0
            if self._ever_active:
                self._sync_activity()

    def _drop_script(self) -> None:
        """Forget every callback. The script that made this node has been freed."""
        self._end_activity(Faults())
        for listener in list(self._own_listeners or ()):
            listener.remove()
        attachments, self._own_attachments = self._own_attachments, ()
        for attachment in attachments:
            attachment._on_free(self)


_NO_HOOKS = _hooks_of(Node)


def overrides(kind: type, names: Collection[str]) -> bool:
    """Whether any of some methods or properties is defined again below its first class."""
    return any(
        sum(hasattr(vars(base).get(name), "__get__") for base in kind.__mro__) > 1 for name in names
    )


def _whole_if_it_is(number: float) -> float:
    return int(number) if number.is_integer() else number


def _checked_z(z: float) -> float:
    if not isinstance(z, int | float) or z != z:
        raise NodeError(f"a z order must be a number, got {z!r}")
    return z
