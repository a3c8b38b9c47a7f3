"""What the keys and the gamepad mean."""

from collections.abc import Callable

from lunarcade import Director, GamepadAxis, GamepadButton, GamepadListener, Key, KeyListener, Node

Control = set[Key | GamepadButton]

LEFT: Control = {Key.LEFT, Key.A, GamepadButton.DPAD_LEFT}
RIGHT: Control = {Key.RIGHT, Key.D, GamepadButton.DPAD_RIGHT}
DOWN: Control = {Key.DOWN, Key.S, GamepadButton.DPAD_DOWN}
JUMP: Control = {Key.SPACE, Key.UP, Key.W, GamepadButton.A}
PAUSE: Control = {Key.ESCAPE, Key.P, GamepadButton.START}


def on_press(node: Node, control: Control, act: Callable[[], object]) -> None:
    node.add_listener(KeyListener(lambda event: event.key in control and act()))
    node.add_listener(GamepadListener(lambda event: event.button in control and act()))


def held(director: Director, control: Control) -> bool:
    key, button = director.input.is_key_down, director.input.is_gamepad_down
    return any(key(each) if isinstance(each, Key) else button(each) for each in control)


def steering(director: Director) -> float:
    """Return how hard the player pushes, from -1 for left to 1 for right."""
    stick = director.input.gamepad_axis(GamepadAxis.LEFT_X)
    return held(director, RIGHT) - held(director, LEFT) or stick


def ducking(director: Director) -> bool:
    return held(director, DOWN) or director.input.gamepad_axis(GamepadAxis.LEFT_Y) < -0.8
