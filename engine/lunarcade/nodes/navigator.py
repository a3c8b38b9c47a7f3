"""Work menus and widgets with the keyboard and with gamepads.

A game's own controls come first. The focus answers to a device only if the game neither listens
to that device nor polls it in the running scene, or else while a node on which the game has
called `focus()` is in sight. A press that the focus uses does not reach the game's listeners.

Who had the focus last is kept as a stamp on each node, so it comes back when a dialog closes or
a scene is uncovered, and nothing here keeps a node alive.
"""

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lunarcade.core import events
from lunarcade.core.accounts import as_the_game
from lunarcade.core.gamepads import STICKS, Gamepad, GamepadButton
from lunarcade.core.geometry import Color, Rect, Vec2
from lunarcade.core.keys import Key
from lunarcade.core.listeners import TouchListener
from lunarcade.core.node import Node
from lunarcade.core.scheduler import next_stamp
from lunarcade.nodes.directions import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Survey,
    is_view,
    neighbour,
    reading_order,
)
from lunarcade.nodes.plate import Plate

if TYPE_CHECKING:
    from lunarcade.core.director import Director
    from lunarcade.nodes.focus import Focusable, FocusGroup

REPEAT_DELAY, REPEAT_INTERVAL, TYPING_INTERVAL = 0.4, 0.1, 1 / 30

_DIRECTIONS: dict[object, Vec2] = {
    Key.LEFT: LEFT, Key.RIGHT: RIGHT, Key.UP: UP, Key.DOWN: DOWN,
    GamepadButton.DPAD_LEFT: LEFT, GamepadButton.DPAD_RIGHT: RIGHT,
    GamepadButton.DPAD_UP: UP, GamepadButton.DPAD_DOWN: DOWN,
}  # fmt: skip
_CONFIRM = frozenset({Key.ENTER, Key.NUM_ENTER, Key.SPACE, GamepadButton.A})
_STICK_ON, _STICK_OFF = 0.55, 0.35
_RING_GAP, _RING_WIDTH, _RING_RADIUS = 5, 2, 11


@dataclass(slots=True)
class _Hold:
    """A key, a button or a stick that the focus has used, and that is still down."""

    is_down: Callable[[], bool]
    again: Callable[[], object] | None
    interval: float
    wait: float = REPEAT_DELAY


def navigator_of(director: "Director") -> "Navigator":
    navigator: Navigator | None = director._services.get(Navigator)
    if navigator is None:
        navigator = director._services[Navigator] = director.input._guide = Navigator(director)
    return navigator


class Navigator:
    """One Director's focus. It is the `Guide` of that Director's input."""

    def __init__(self, director: "Director") -> None:
        self._director, self._input = director, director.input
        self.controls: dict[int, Focusable] = {}  # those that run, by id
        self.claims: dict[int, FocusGroup] = {}
        self.typist: Focusable | None = None  # a text field that is being edited
        self.waits_to_be_asked = False  # whether only `focus()` brings up the focus
        self._woken_by: type | None = None  # the device that has brought up an unclaimed focus
        self._current: Focusable | None = None
        self._pressed: Focusable | None = None
        self._ringed: Callable[[], Focusable | None] = lambda: None
        self._hold: _Hold | None = None
        self._sticks: dict[Gamepad, Vec2] = {}
        self._vacated: Rect | None = None  # where the focus was on a control that has gone
        self._scene_stamp = 0
        self._key_would_type = False

    def current(self) -> "Focusable | None":
        """Return the control on which the focus shows."""
        scene = self._director.running_scene
        if scene is not None and scene._birth_stamp != self._scene_stamp:
            self._scene_stamp, self._current, self._woken_by = scene._birth_stamp, None, None
            self._vacated = None
        claim = self._claim()
        if claim is None and self._woken_by is None:
            return None
        device, last = None if claim else self._woken_by, self._current
        is_new = claim is not None and (last is None or claim._focus_claim > last._focus_stamp)
        if last is None or is_new or not self._usable([last], device):
            self._move_to(self._choose(self._usable(self.controls.values(), device), claim))
            if self._current is None:
                self._woken_by = None
        return self._current

    def follow_click(self, control: "Focusable") -> None:
        self._woken_by = None
        if control.focusable:
            self._current, control._focus_stamp = control, next_stamp()
        self._show(self.current())

    def choose_again(self) -> None:
        self._current = None

    def withdraw(self, group: "FocusGroup") -> None:
        self.claims.pop(id(group), None)
        if self._current is not None and _is_in(self._current, group):
            self._woken_by = None

    def forget(self, control: "Focusable") -> None:
        self.controls.pop(id(control), None)
        if control is self._pressed:
            self._let_go()
        if control is self._current:
            self._current, self._vacated = None, Survey().box(control)
        if control is self.typist:
            self.typist = None

    def press_key(self, key: int) -> bool:
        def is_down() -> bool:
            return key in self._input._keys

        typist = self.typist
        self._key_would_type = typist is None and Key.SPACE <= key <= Key.ASCIITILDE
        if typist is not None and self._type(key, False):
            self._start_hold(_Hold(is_down, lambda: self._type(key, True), TYPING_INTERVAL))
            return not typist._shares_keys
        return self._press(key, Key, is_down)

    def type_text(self, text: str) -> bool:
        typist, stray, self._key_would_type = self.typist, self._key_would_type, False
        # The key that has just started the editing, as T opens a chat, is not part of the text.
        return typist is not None and (stray or bool(self.ask(typist, typist._type_text, text)))

    def press_gamepad(self, pad: Gamepad, button: GamepadButton) -> bool:
        return self._press(button, Gamepad, lambda: (pad, button) in self._input._pad_presses)

    def step(self, blocked: bool) -> None:
        self._key_would_type = False
        self._follow_sticks(blocked)
        if (hold := self._hold) is not None:
            hold.wait -= self._director._delta_time
            if blocked or not hold.is_down():
                self._let_go()
            elif hold.again is not None and hold.wait <= 0:
                hold.wait = max(hold.wait + hold.interval, 0)
                hold.again()
        self._show(self.current())

    def _type(self, key: int, repeated: bool) -> bool:
        typist = self.typist
        return typist is not None and bool(self.ask(typist, typist._type_key, key, repeated))

    def _press(self, control: object, device: type, is_down: Callable[[], bool]) -> bool:
        if control in _CONFIRM:
            return self._confirm(device, is_down)
        if control in _DIRECTIONS:
            return self._start_moving(_DIRECTIONS[control], device, is_down)
        return control == Key.TAB and self._start_moving(None, device, is_down)

    def _start_moving(self, way: Vec2 | None, device: type, is_down: Callable[[], bool]) -> bool:
        used = self._move(way, device)
        if used:
            self._start_hold(_Hold(is_down, lambda: self._move(way, device), REPEAT_INTERVAL))
        return used

    def _confirm(self, device: type, is_down: Callable[[], bool]) -> bool:
        choices, control = self._choices(device), self.current()
        if control is None or not any(control is choice for choice in choices):
            return self._wake(choices, device)
        self._start_hold(_Hold(is_down, None, 0))
        self._pressed = control
        self.ask(control, control._look_held, True)
        self.ask(control, control._confirm)
        return True

    def _move(self, direction: Vec2 | None, device: type) -> bool:
        """Move in a direction or, with none, as Tab does."""
        choices = self._choices(device)
        control = self.current() or self.typist
        if control is None or not any(control is choice for choice in choices):
            return self._wake(choices, device)
        if direction is not None and self.ask(control, control._steer, direction):
            return True
        if direction is None:
            order = reading_order(choices, Survey())
            place = next(i for i, choice in enumerate(order) if choice is control)
            back = Key.LSHIFT in self._input._keys or Key.RSHIFT in self._input._keys
            goal: Focusable | None = order[(place + (-1 if back else 1)) % len(order)]
        else:
            goal = neighbour(control, choices, direction, Survey())
        if goal is not None:
            if self._claim() is None:
                self._woken_by = device
            self._move_to(goal)
            self._show(self.current())
        return True

    def _wake(self, choices: "list[Focusable]", device: type) -> bool:
        """Show the focus, without acting on what the player has not seen yet."""
        if choices:
            self._woken_by = device
            self._move_to(self._choose(choices, None))
            self._show(self._current)
        return bool(choices)

    def _choices(self, device: type) -> "list[Focusable]":
        if self._director.running_scene is not self._director._stack.top:
            return []  # it is about to be left, so a second quick press must not act again
        if self.waits_to_be_asked and self._claim() is None:
            return []
        return self._usable(self.controls.values(), None if self._claim() else device)

    def _claim(self) -> "FocusGroup | None":
        shown = []
        for group in self.claims.values():
            if group._stage_root is self._director.running_scene or self._is_shown(group):
                in_sight = group._wants_focus() and self._is_shown(group)
                if in_sight and group._claim_lapsed:
                    group._focus_claim = next_stamp()
                group._claim_lapsed = not in_sight
                shown += [group] * in_sight
        return max(shown, key=lambda group: group._focus_claim, default=None)

    def _choose(self, choices: "list[Focusable]", claim: "FocusGroup | None") -> "Focusable | None":
        latest = max(choices, key=lambda control: control._focus_stamp, default=None)
        if latest is not None and claim is not None and claim._focus_claim > latest._focus_stamp:
            choices = [each for each in choices if _is_in(each, claim)] or choices
            latest = max(choices, key=lambda control: (control is claim, control._focus_stamp))
        if latest is None or latest._focus_stamp or latest is claim:
            return latest
        survey = Survey()
        order = reading_order(choices, survey)
        # A menu that is built anew after each change keeps the focus in its place.
        return next((each for each in order if survey.box(each) == self._vacated), order[0])

    def _move_to(self, control: "Focusable | None") -> None:
        self._current = control
        if control is not None:
            self._vacated = None
            control._focus_stamp = next_stamp()
            for node in control._lineage():
                if node is not control and (reveal := getattr(node, "_scroll_to_show", None)):
                    self.ask(node, reveal, control)

    def _usable(self, controls: "Iterable[Focusable]", device: type | None) -> "list[Focusable]":
        """Keep the controls that a player can reach and, with a device, that it is free for."""
        users = self._input._users_of(device) if device else set()
        if None in users:
            return []
        screen, covers, survey = self._director.viewport.visible_rect, self._covers(), Survey()
        return [
            control
            for control in controls
            if control._mod_account not in users
            and control._takes_focus()
            and not control._manually_paused
            and self._is_shown(control)
            and _is_within_reach(control, screen, covers, survey)
        ]

    def _is_shown(self, node: Node) -> bool:
        director = self._director
        if node._stage_director is None or not all(step.visible for step in node._lineage()):
            return False
        return node._stage_root is director.running_scene or (
            node._stage_root is director.notification_node
        )

    def _covers(self) -> list[TouchListener]:
        """Return the listeners that may keep clicks from what is behind them, as a dialog's do."""
        listeners: Iterable[Any] = self._director.events._channels.get(TouchListener, ())
        return [
            each
            for each in listeners
            if each.swallow and each.enabled and not each._engines_own
            if each._node is not None and self._is_shown(each._node)
        ]

    def _follow_sticks(self, blocked: bool) -> None:
        before, self._sticks = self._sticks, {}
        for pad in self._input.gamepads:
            x, y = (pad._raw[axis] for axis in STICKS[0])
            held = before.get(pad)
            if held is not None and x * held.x + y * held.y > _STICK_OFF:
                self._sticks[pad] = held
            elif max(abs(x), abs(y)) > max(_STICK_ON, self._input.dead_zone):
                sideways = abs(x) > abs(y)
                way = (RIGHT if x > 0 else LEFT) if sideways else (UP if y > 0 else DOWN)
                self._sticks[pad] = way
                if not blocked:
                    self._lean(pad, way)

    def _lean(self, pad: Gamepad, way: Vec2) -> None:
        self._start_moving(way, Gamepad, lambda: self._sticks.get(pad) == way)

    def _start_hold(self, hold: _Hold) -> None:
        self._let_go()
        self._hold = hold

    def _let_go(self) -> None:
        pressed, self._pressed, self._hold = self._pressed, None, None
        if pressed is not None:
            self.ask(pressed, pressed._look_held, False)

    def _show(self, control: "Focusable | None") -> None:
        old = self._ringed()
        if old is not control:
            self._ringed = weakref.ref(control) if control is not None else lambda: None
            if old is not None:
                _fit_ring(old, None)
                if old._freed_because is None:
                    self.ask(old, old._focus_changed, False)
            if control is not None:
                self.ask(control, control._focus_changed, True)
        if control is not None:
            _fit_ring(control, control.focus_color)

    def ask(self, node: Node, method: Callable[..., Any], *args: object) -> Any:
        """Call a node's method on behalf of whoever made the node."""
        if node._mod_account is not None:
            return node._mod_account.call("input", method, *args)
        with as_the_game():
            return self._director._faults.call(method, *args)


def _is_in(node: Node, group: Node) -> bool:
    return any(step is group for step in node._lineage())


def _is_within_reach(
    control: "Focusable", screen: Rect, covers: list[TouchListener], survey: Survey
) -> bool:
    box = survey.box(control)
    if not (box.width > 0 and box.height > 0):
        return False
    for node in control._lineage():
        if getattr(node, "_shuts_focus_out", False):
            return False
        if is_view(node):
            box = survey.box(node)
    centre = box.x + box.width / 2, box.y + box.height / 2
    return box.intersects(screen) and not any(
        cover._node is not None
        and survey.box(cover._node).contains(centre)
        and not _is_in(control, cover._node)
        and events.draw_order(cover._node) > events.draw_order(control)
        for cover in covers
    )


def _fit_ring(control: "Focusable", color: Color | None) -> None:
    ring = control._focus_ring
    if color is None:
        control._focus_ring = None
        if ring is not None:
            Node.remove_from_parent(ring)
        return
    if ring is None:
        with as_the_game():
            ring = control._focus_ring = control._adopt_as_part(Plate(), 2**30)
    (width, height), box = control.content_size, Survey().box(control)
    zoom = round((box.width + box.height) / (width + height or 1), 1) or 1
    gap = _RING_GAP / zoom
    size = width + 2 * gap, height + 2 * gap
    if (ring.color, ring.content_size) != (color, size):  # or every quad would be made anew
        ring.color = color
        ring.shape(_RING_RADIUS / zoom, _RING_WIDTH / zoom)
        ring.position, ring.content_size = (-gap, -gap), size
