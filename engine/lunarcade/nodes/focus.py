"""The nodes that can ask for the focus, or hold it. The navigator moves it."""

from typing import TYPE_CHECKING

from lunarcade.core.geometry import Color, Pair, Vec2, to_color
from lunarcade.core.node import Node, _Lookup
from lunarcade.core.scheduler import next_stamp
from lunarcade.nodes.navigator import navigator_of
from lunarcade.nodes.plate import Plate

if TYPE_CHECKING:
    from lunarcade.core.director import Director

FOCUS_COLOR = Color(255, 208, 92)


class FocusGroup(Node):
    """A node that can ask for the focus, for itself or for one of the controls in it."""

    #: False keeps the keyboard and gamepads away from this node and all controls inside it.
    focusable = True

    _focus_claim = 0  # when the game called focus(), or 0
    _claim_lapsed = False  # while it is out of sight; it then counts as new when it is back
    _ring_color: Color | None = FOCUS_COLOR

    @property
    def focus_color(self) -> Color | None:
        """The colour of the ring around the focus, or None for no ring. Items follow their menu."""
        groups = (node for node in self._lineage() if isinstance(node, FocusGroup))
        return next((g for g in groups if "_ring_color" in vars(g)), self)._ring_color

    @focus_color.setter
    def focus_color(self, color: Pair | None) -> None:
        self._ring_color = None if color is None else to_color(color)

    def focus(self) -> None:
        """Take the focus whenever this node is in sight, even if the game uses the same keys."""
        self._focus_claim = next_stamp()
        if self._stage_director is not None:
            navigator_of(self._stage_director).claims[id(self)] = self

    def blur(self) -> None:
        """Undo `focus`, and give the keys back to the game."""
        self._focus_claim = 0
        if self._stage_director is not None:
            navigator_of(self._stage_director).withdraw(self)

    @property
    def _shuts_focus_out(self) -> bool:
        return not self.focusable

    def _wants_focus(self) -> bool:
        return self.focusable

    def _offers_items(self) -> bool:
        """Return whether the menu items among the children can be used."""
        return False

    def _go_on_stage(self, director: "Director", root: Node) -> None:
        super()._go_on_stage(director, root)
        if self._focus_claim:
            navigator_of(director).claims[id(self)] = self

    def _go_off_stage(self) -> None:
        if self._stage_director is not None and self._focus_claim:
            navigator_of(self._stage_director).claims.pop(id(self), None)
        super()._go_off_stage()


class Focusable(FocusGroup):
    """A control that can hold the focus."""

    _focus_stamp = 0  # when it last had the focus
    _focus_ring: Plate | None = None
    _shares_keys = False  # whether the game also hears the keys that it uses as the typist

    @_Lookup
    def focused(self) -> bool:
        """Whether the focus is on this control, and shows."""
        return (
            self._stage_director is not None
            and navigator_of(self._stage_director).current() is self
        )

    def on_focus_change(self, focused: bool) -> None:
        """The focus has come to this control, or has left it."""

    def _takes_focus(self) -> bool:
        """Return whether the control is in a state to be used. Being in sight is checked apart."""
        raise NotImplementedError

    def _confirm(self) -> None:
        """Act on Enter, Space or A."""

    def _look_held(self, held: bool) -> None:
        """Show whether the key that confirmed is still down."""

    def _steer(self, direction: Vec2) -> bool:
        """Use a direction and return True, or leave it to move the focus."""
        return False

    def _type_key(self, key: int, repeated: bool) -> bool:
        """As the navigator's typist, use a key and return True, or pass it on."""
        return False

    def _type_text(self, text: str) -> bool:
        """Likewise for what is typed."""
        return False

    def _focus_changed(self, focused: bool) -> None:
        self.on_focus_change(focused)

    def _drop_script(self) -> None:
        super()._drop_script()
        vars(self).pop("on_focus_change", None)

    def _focus_first(self) -> None:
        self._focus_stamp = next_stamp()
        if self._stage_director is not None:
            navigator_of(self._stage_director).choose_again()

    def _note_click(self) -> None:
        if self._stage_director is not None:
            navigator_of(self._stage_director).follow_click(self)

    def _go_on_stage(self, director: "Director", root: Node) -> None:
        super()._go_on_stage(director, root)
        navigator_of(director).controls[id(self)] = self

    def _go_off_stage(self) -> None:
        if self._stage_director is not None:
            navigator_of(self._stage_director).forget(self)
        super()._go_off_stage()
