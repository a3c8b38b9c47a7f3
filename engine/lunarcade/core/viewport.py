"""Fit the game's design resolution into a window of any size."""

import math
from collections.abc import Callable
from enum import IntEnum
from typing import cast

from lunarcade.core.geometry import Pair, Rect, Size, Vec2

DEFAULT_SIZE = Size(960, 540)
MAX_SIDE = 8192


class ResolutionPolicy(IntEnum):
    """What gives way when the window and the design differ in shape. Numbered as in cocos2d-x."""

    EXACT_FIT = 0  # stretch
    NO_BORDER = 1  # crop
    SHOW_ALL = 2  # add black bars
    FIXED_HEIGHT = 3  # the design's width follows the window
    FIXED_WIDTH = 4  # the design's height follows the window

    @classmethod
    def _missing_(cls, value: object) -> "ResolutionPolicy | None":
        """A name will do too, as it is typed in game.toml."""
        return cls.__members__.get(str(value).upper().replace("-", "_").replace(" ", "_"))


def _checked(size: Pair, what: str) -> Size:
    width, height = size
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ValueError(f"each side of the {what} must be from 1 to {MAX_SIDE}, got {size!r}")
    return Size(width, height)


class Viewport:
    """The window as the game sees it. A real window follows `window_size` and `fullscreen`."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self.fullscreen = False
        self._shows_cursor = True
        #: Pixels of an image per unit of the design, for nodes that take their size from now on.
        self.content_scale: float = 1
        self._on_change = on_change
        self._design = self._window = DEFAULT_SIZE
        self._policy = ResolutionPolicy.SHOW_ALL

    def set_design(
        self, size: Pair, policy: ResolutionPolicy | str = ResolutionPolicy.SHOW_ALL
    ) -> None:
        """Set the coordinate space in which scenes are laid out."""
        self._design, self._policy = (
            _checked(size, "design size"),
            ResolutionPolicy(cast(int, policy)),
        )
        self._on_change()

    @property
    def policy(self) -> ResolutionPolicy:
        return self._policy

    @property
    def window_size(self) -> Size:
        return self._window

    @window_size.setter
    def window_size(self, size: Pair) -> None:
        self._resize(Size(*map(int, _checked(size, "window size"))))

    def _resize(self, size: Size) -> None:
        if size != self._window:
            self._window = size
            self._on_change()

    @property
    def scale(self) -> Vec2:
        """Window pixels per design unit."""
        x, y = self._window.width / self._design.width, self._window.height / self._design.height
        if self._policy is ResolutionPolicy.EXACT_FIT:
            return Vec2(x, y)
        uniform = {
            ResolutionPolicy.NO_BORDER: max(x, y),
            ResolutionPolicy.SHOW_ALL: min(x, y),
            ResolutionPolicy.FIXED_HEIGHT: y,
            ResolutionPolicy.FIXED_WIDTH: x,
        }[self._policy]
        return Vec2(uniform, uniform)

    @property
    def size(self) -> Size:
        """The design size, with one side adjusted under the two FIXED policies."""
        width, height = self._design
        if self._policy is ResolutionPolicy.FIXED_HEIGHT:
            width = math.ceil(self._window.width * height / self._window.height)
        elif self._policy is ResolutionPolicy.FIXED_WIDTH:
            height = math.ceil(self._window.height * width / self._window.width)
        return Size(width, height)

    @property
    def window_rect(self) -> Rect:
        """Where the design lies in the window, in pixels. Under NO_BORDER it sticks out."""
        width, height = self.size.width * self.scale.x, self.size.height * self.scale.y
        return Rect(
            (self._window.width - width) / 2, (self._window.height - height) / 2, width, height
        )

    @property
    def visible_rect(self) -> Rect:
        """The part of the design that the window shows."""
        if self._policy is not ResolutionPolicy.NO_BORDER:
            return Rect(0, 0, *self.size)
        width, height = (side / self.scale.x for side in self._window)
        return Rect(*self.to_design((0, 0)), width, height)

    def to_design(self, pixel: Pair) -> Vec2:
        """Convert a window position, from the bottom left, to design coordinates."""
        rect, scale = self.window_rect, self.scale
        return Vec2((pixel[0] - rect.x) / scale.x, (pixel[1] - rect.y) / scale.y)
