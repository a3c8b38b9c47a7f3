import math

import pytest

from lunarcade import GamepadAxis, GamepadButton, GamepadListener, Scene, TextListener
from lunarcade.transitions import Fade

A, B = GamepadButton.A, GamepadButton.B
X, Y = GamepadAxis.LEFT_X, GamepadAxis.LEFT_Y


def pads_of(node):
    heard = []
    node.add_listener(
        GamepadListener(
            lambda e: heard.append(f"{e.gamepad.index}+{e.button.name}"),
            lambda e: heard.append(f"{e.gamepad.index}-{e.button.name}"),
            lambda e: heard.append(f"{e.gamepad.index} {e.axis.name} {e.value:g}"),
            lambda e: heard.append(f"{e.gamepad.index} in"),
            lambda e: heard.append(f"{e.gamepad.index} out"),
        )
    )
    return heard


def test_with_no_pad_everything_is_at_rest(director, scene):
    devices = director.input
    assert (devices.gamepads, devices.is_gamepad_down(A), devices.gamepad_axis(X)) == ((), False, 0)


def test_pads_are_told_apart(director, scene):
    heard, devices = pads_of(scene), director.input
    devices.connect_gamepad(1, "Second")
    devices.press_gamepad(A, pad=1)
    devices.press_gamepad(A, pad=1)
    devices.press_gamepad(B)
    devices.move_gamepad_axis(X, -1, pad=1)
    devices.move_gamepad_axis(X, 0.6)
    director.tick(0)
    assert heard == ["1 in", "1+A", "0 in", "0+B", "1 LEFT_X -1", "0 LEFT_X 0.5"]
    assert [pad.name for pad in devices.gamepads] == ["Gamepad", "Second"]
    assert [devices.is_gamepad_down(A, pad) for pad in (None, 0, 1, 2)] == [1, 0, 1, 0]
    assert (devices.gamepad_axis(X), devices.gamepad_axis(X, 0)) == (-1, pytest.approx(0.5))


def test_unplugging_lets_go_of_everything(director, scene):
    heard, devices = pads_of(scene), director.input
    devices.press_gamepad(GamepadButton.DPAD_LEFT)
    devices.move_gamepad_axis(Y, 1)
    director.tick(0)
    (pad,) = devices.gamepads
    assert (pad.dpad, pad.left_stick) == ((-1, 0), (0, 1))
    heard.clear()
    devices.disconnect_gamepad()
    devices.release_gamepad(GamepadButton.DPAD_LEFT)
    director.tick(0)
    assert heard == ["0-DPAD_LEFT", "0 LEFT_Y 0", "0 out"]
    assert (pad.connected, pad.dpad, pad.left_stick, devices.gamepads) == (0, (0, 0), (0, 0), ())


@pytest.mark.parametrize(
    ("raw", "reach"), [((0.1, -0.15), 0), ((0.36, 0.48), 0.5), ((1, 1), 1), ((-9, 0), 1)]
)
def test_the_dead_zone_is_round_and_keeps_the_direction(director, scene, raw, reach):
    for axis, value in zip((X, Y), raw, strict=True):
        director.input.move_gamepad_axis(axis, value)
    director.tick(0)
    length = math.hypot(*raw)
    assert director.input.gamepads[0].left_stick == pytest.approx([reach * v / length for v in raw])


def test_a_trigger_is_also_a_button_that_does_not_chatter(director, scene):
    heard = pads_of(scene)
    for value in 0.6, 0.49, 0.51, 0.6, 0.1:
        director.input.move_gamepad_axis(GamepadAxis.LEFT_TRIGGER, value)
    director.tick(0)
    assert heard == ["0 in", "0+LEFT_TRIGGER", "0-LEFT_TRIGGER"]


@pytest.mark.parametrize("transition", [None, Fade(1)])
def test_a_covered_scene_catches_up_when_it_is_back(director, scene, transition):
    heard, devices, cover = pads_of(scene), director.input, Scene()
    heard_above = pads_of(cover)
    devices.press_gamepad(A)
    devices.move_gamepad_axis(X, 1)
    director.push_scene(cover, transition)
    director.tick(0)
    heard.clear()
    devices.disconnect_gamepad()
    devices.connect_gamepad(1)
    for _ in range(4):
        director.tick(1)
    assert heard == []
    assert heard_above[-1] == "1 in" and "0-A" not in heard_above
    director.pop_scene()
    director.tick(0)
    director.tick(0)
    assert heard == ["0-A", "0 LEFT_X 0", "0 out", "1 in"]


def test_bad_input_is_refused_where_it_is_given(director):
    devices = director.input
    for call in (
        lambda: devices.press_gamepad("jump"),
        lambda: devices.press_gamepad(A, pad=-1),
        lambda: devices.move_gamepad_axis(X, math.nan),
        lambda: setattr(devices, "dead_zone", 1),
    ):
        with pytest.raises(ValueError, match=r"jump|index|nan|dead zone"):
            call()


def test_typed_text_is_heard(director, scene):
    heard = []
    scene.add_listener(TextListener(lambda event: heard.append(event.text)))
    director.input.type_text("é")
    director.input.type_text("日本")
    director.tick(0)
    assert heard == ["é", "日本"]
