"""A file of a game's code."""

import re
from typing import NamedTuple

from lunarcade.mods.package import Package

_FRAMEWORK = re.compile(
    r"""(^|/)(cocos|cocos2d|packages/mvc)/
    | (^|/)(Cocos2d|Cocos2dConstants|Opengl\w*|Deprecated\w*|DrawPrimitives|CCBReaderLoad
        |CocoStudio|(Gui|Studio)Constants)\.lua$""",
    re.VERBOSE,
)


class Source(NamedTuple):
    file: str  # as findings name it
    content: bytes
    mod: Package | None = None

    @property
    def is_lua(self) -> bool:
        return self.file.lower().endswith(".lua")


def is_framework(file: str) -> bool:
    """Return whether a file is a project's copy of one that comes with cocos2d-x."""
    return _FRAMEWORK.search(file) is not None
