"""Clicks, drags and key presses that happen at given frames. The first frame is 1."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from operator import methodcaller

from lunarcade.core.errors import suggestion
from lunarcade.core.gamepads import GamepadButton
from lunarcade.core.geometry import Vec2
from lunarcade.core.input import Input
from lunarcade.core.keys import Key

HOLD_FRAMES = 3
DRAG_STEPS = 5

_Step = Callable[[Input], object] | None
_CONTROLS: dict[str, Key | GamepadButton] = {
    **Key.__members__,
    **{f"PAD_{button.name}": button for button in GamepadButton},
}


def control_named(name: str) -> Key | GamepadButton:
    """Return the key or gamepad button that a name such as "enter", "1" or "pad_a" stands for."""
    if found := _CONTROLS.get(name.upper()) or _CONTROLS.get(f"KEY_{name}"):
        return found
    hint = suggestion(name, _CONTROLS) or "; use a name from arcade.key, such as SPACE"
    raise ValueError(f"there is no key '{name}'{hint}")


class ScriptedInput:
    """A gesture takes a step per frame. A new one on the same key or button hurries the last."""

    def __init__(self) -> None:
        self._due: defaultdict[int, list[tuple[Hashable, list[_Step]]]] = defaultdict(list)
        self._playing: dict[Hashable, deque[_Step]] = {}

    def press(self, frame: int, key: int | GamepadButton) -> None:
        """Press a key, or a button of the first gamepad."""
        device = "gamepad" if isinstance(key, GamepadButton) else "key"
        down, up = (methodcaller(f"{change}_{device}", key) for change in ("press", "release"))
        self._add(frame, key, down, *[None] * (HOLD_FRAMES - 1), up)

    def type(self, frame: int, text: str) -> None:
        self._add(frame, "text", methodcaller("type_text", text))

    def click(self, frame: int, point: Vec2) -> None:
        self._add_touch(frame, point, [None] * (HOLD_FRAMES - 1), point)

    def drag(self, frame: int, start: Vec2, end: Vec2) -> None:
        path = (
            [a + (b - a) * step / DRAG_STEPS for a, b in zip(start, end, strict=True)]
            for step in range(1, DRAG_STEPS + 1)
        )
        self._add_touch(frame, start, [methodcaller("move_mouse", point) for point in path], end)

    def play(self, frame: int, devices: Input) -> None:
        steps: list[_Step] = []
        for control, gesture in self._due.pop(frame, ()):
            steps += self._playing.pop(control, ())
            self._playing[control] = deque(gesture)
        steps += (gesture.popleft() for gesture in self._playing.values() if gesture)
        for step in filter(None, steps):
            step(devices)

    def _add_touch(self, frame: int, start: Vec2, between: list[_Step], end: Vec2) -> None:
        def begin(devices: Input) -> None:
            devices.move_mouse(start)
            devices.press_button(start)

        self._add(frame, "mouse", begin, *between, methodcaller("release_button", end))

    def _add(self, frame: int, control: Hashable, *steps: _Step) -> None:
        # The first scene enters at the end of frame 1, so there is nobody to hear anything before.
        self._due[max(frame, 2)].append((control, list(steps)))
