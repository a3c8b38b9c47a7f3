"""A game under test. It moves only when told to, and any error in it fails the test at once."""

import re
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import PIL.Image

from lunarcade.audio.system import Audio
from lunarcade.core.context import current_director
from lunarcade.core.director import Director
from lunarcade.core.gamepads import GamepadAxis, GamepadButton
from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.keys import key_for
from lunarcade.core.listeners import MouseButton
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.game.game import Game
from lunarcade.game.traceback import describe
from lunarcade.play.scripted_input import control_named
from lunarcade.saves.mapping import Slot
from lunarcade.testing import finding, screenshots, scripting
from lunarcade.testing.finding import Kind, Query, Text

__tracebackhide__ = True

T = TypeVar("T")
Control = int | str
Target = Node | Text | Pair

_LONGEST_TRANSITION = 60
#: The games that are open. The last is current, so that a test can call what a scene could.
_open: list[Director] = []


class Playtest:
    """What `play` returns. Input waits for a transition to end, since the game would drop it."""

    def __init__(self, game: Game, dt: float, allow_leaks: bool, undo: ExitStack) -> None:
        self._game, self._dt, self._allow_leaks, self._undo = game, dt, allow_leaks, undo
        self._errors_told = self._reports_told = 0
        self.director: Director = game.director
        self.saves: Slot = game.saves
        self.audio: Audio = game.audio

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            self.close()
        except AssertionError:
            if failure is None:  # or else that one says more
                raise

    def close(self) -> None:
        """End the game, and fail if a script is still held. This may be repeated."""
        if self.director not in _open:
            return
        with self._undo:
            self.director.end()
            self._checked(self.director.tick, 0)
            if not self._allow_leaks and (leaks := scripting.leaks(self._game)):
                raise AssertionError(leaks)

    def step(self, frames: int = 1) -> None:
        for _ in range(frames):
            self._checked(self.director.tick, self._dt)

    def wait(self, seconds: float) -> None:
        """Play for a length of game time, to the nearest frame."""
        self.step(round(seconds / self._dt))

    def wait_until(self, condition: Callable[[], T], timeout: float = 10) -> T:
        """Play until a function's result is true, and return it. `timeout` is in game seconds."""
        if not callable(condition):
            raise TypeError("wait_until takes a function, as in wait_until(lambda: hero.x > 100)")
        frames = 0
        while not (result := condition()):
            if self.director.ended:
                raise AssertionError("the game ended before the condition was true")
            if frames * self._dt >= timeout:
                raise AssertionError(
                    f"the condition was still false after {timeout:g} s; the stack is {self.stack}"
                )
            frames += 1
            self.step()
        return result

    def press(self, *controls: Control, seconds: float = 0, pad: int = 0) -> None:
        """Press and release keys or gamepad buttons in turn, each for a frame or `seconds`."""
        for control in controls:
            self.hold(control, pad=pad)
            self.step(self._frames_in(seconds))
            self.release(control, pad=pad)
            self.step()

    def hold(self, *controls: Control, pad: int = 0) -> None:
        """Put keys or gamepad buttons down, from the next frame until they are released."""
        self._await_input()
        for control in map(_control, controls):
            if isinstance(control, GamepadButton):
                self.director.input.press_gamepad(control, pad)
            else:
                self.director.input.press_key(control)

    def release(self, *controls: Control, pad: int = 0) -> None:
        """Let keys or gamepad buttons up, from the next frame. With none, let go of everything."""
        if not controls:
            self.director.input.release_all()
        for control in map(_control, controls):
            if isinstance(control, GamepadButton):
                self.director.input.release_gamepad(control, pad)
            else:
                self.director.input.release_key(control)

    def tilt(self, axis: GamepadAxis, value: float, *, pad: int = 0) -> None:
        """Move a gamepad's stick or trigger, from the next frame until it is moved again."""
        self.director.input.move_gamepad_axis(axis, value, pad)

    def type(self, text: str) -> None:
        """Send characters, as to a text field."""
        self._await_input()
        self.director.input.type_text(text)
        self.step()

    def click(self, target: Target, *, button: MouseButton = MouseButton.LEFT) -> None:
        """Click a point, the middle of a node, or the middle of what shows a text."""
        self.drag(target, target, seconds=0, button=button)

    def drag(
        self, start: Target, end: Target, *, seconds: float = 0.1,
        button: MouseButton = MouseButton.LEFT,
    ) -> None:  # fmt: skip
        """Press at one target, move evenly to another, and release."""
        self._await_input()
        first, last, devices = self._point(start), self._point(end), self.director.input
        devices.move_mouse(first)
        devices.press_button(first, button)
        self.step()
        frames = self._frames_in(seconds) if first != last else 0
        for frame in range(1, frames + 1):
            devices.move_mouse(first + (last - first) * (frame / frames))
            self.step()
        devices.release_button(last, button)
        self.step()

    @property
    def scene(self) -> Any:
        """The running scene."""
        if (scene := self.director.running_scene) is None:
            raise AssertionError("the game has ended" if self.director.ended else "no scene runs")
        return scene

    @property
    def stack(self) -> list[str]:
        """The names of the scenes, bottom first. One with no name gives its class's."""
        return [self._name_of(scene) for scene in self.director.scene_stack]

    def find(
        self, name: str | None = None, *, text: Text | None = None, kind: Kind | None = None,
        within: Node | None = None,
    ) -> Any:  # fmt: skip
        """Return the one node that `find_all` would. Fail if there is none, or more."""
        return Query(self._game, name, text, kind).one(self._roots(within))

    def find_all(
        self, name: str | None = None, *, text: Text | None = None, kind: Kind | None = None,
        within: Node | None = None,
    ) -> list[Any]:  # fmt: skip
        """Return the nodes in the running scene, or `within` a node, that fit all that is given.

        `text` is all that a visible node shows, or a pattern to search for in that. `kind` is a
        Python class, or the name of a class in either language.
        """
        return Query(self._game, name, text, kind).all(self._roots(within))

    def texts(self, within: Node | None = None) -> list[str]:
        """Return the texts that are shown in the running scene, or `within` a node."""
        return list(finding.texts(self._roots(within)).values())

    def script(self, node: Node | None = None) -> Any:
        """Return the fields and methods of a Lua node, by default the running scene.

        A node that Python made is its own script, and is returned as it is.
        """
        node = self.scene if node is None else node
        if scripting.host_of(self._game, node) is None:
            return node
        return scripting.LuaScript(node, self._evaluate)

    def lua(self, code: str, *args: object) -> Any:
        """Run Lua with the running scene as `self` and `args` as `...`, and return its result."""
        return self._evaluate(self.scene, code, *args)

    def screenshot(self) -> PIL.Image.Image:
        """Draw the current frame. Where there is no OpenGL, this skips the test."""
        renderer = screenshots.renderer()
        with self.director._as_current():
            picture: PIL.Image.Image = self._checked(renderer.capture, self.director)
        return picture

    def assert_screenshot(
        self, path: str | Path, *, tolerance: float = 0, color_tolerance: int = 16
    ) -> None:
        """Compare the current frame with a stored PNG. A relative path starts at the caller's file.

        `tolerance` is the share of pixels in which a channel may be off by over `color_tolerance`.
        """
        caller = Path(sys._getframe(1).f_globals.get("__file__", "")).parent
        screenshots.compare(self.screenshot(), caller / path, tolerance, color_tolerance)

    def _start(self) -> None:
        _open.append(self.director)
        current_director.set(self.director)
        self._undo.callback(_forget, self.director)
        try:
            self._checked(self._game.start)
            self.step()
            if self.director._awaiting_scene:  # a cocos2d-x project may start it from a timer
                self.wait_until(lambda: self.director.running_scene or self.director.ended)
        except BaseException:
            with suppress(AssertionError):
                self.close()
            raise

    def _checked(self, function: Callable[..., Any], *args: object) -> Any:
        """Run the game's code. Fail if it does, also where a game would go on."""
        game, result, failures = self._game, None, []
        try:
            result = function(*args)
        except SystemExit as request:
            self.director.end()
            self._checked(self.director.tick, 0)
            if request.code:
                failures.append(f"the game exited with {request.code!r}")
        except Exception as error:
            failures.append(f"the game failed:\n{describe(error, game._folder)}")
        errors, reports = game._errors.texts, game._mods.reports
        failures += (f"the game failed:\n{text}" for text in errors[self._errors_told :])
        failures += reports[self._reports_told :]
        self._errors_told, self._reports_told = len(errors), len(reports)
        if failures:
            raise AssertionError("\n".join(failures))
        return result

    def _evaluate(self, node: Node, code: str, *args: object) -> Any:
        return self._checked(scripting.evaluate, self._game, node, code, *args)

    def _await_input(self) -> None:
        self.wait_until(lambda: not self.director.in_transition, _LONGEST_TRANSITION)
        if self.director.ended:
            raise AssertionError("the game has ended, so it takes no input")

    def _frames_in(self, seconds: float) -> int:
        return max(1, round(seconds / self._dt))

    def _roots(self, within: Node | None) -> list[Node]:
        roots = [self.scene, self.director.notification_node] if within is None else [within]
        return [root for root in roots if root is not None]

    def _point(self, target: Target) -> Vec2:
        if isinstance(target, str | re.Pattern):
            target = self.find(text=target)
        return finding.middle(target, self.director) if isinstance(target, Node) else Vec2(*target)

    def _name_of(self, scene: Scene) -> str:
        return str(scene.name or scripting.class_name(self._game, scene))


def _forget(director: Director) -> None:
    _open.remove(director)
    current_director.set(_open[-1] if _open else None)


def _control(control: Control) -> int | GamepadButton:
    if isinstance(control, GamepadButton):
        return control
    return control_named(control) if isinstance(control, str) else key_for(control)
