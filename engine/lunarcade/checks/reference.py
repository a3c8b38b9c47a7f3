"""A name that code asks the engine for."""

from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "scene", "module", "image", "sound", "font", "map", "particles", "animations", "sheet",
    "layout",  # a sheet whose image the call gives
    "frame", "image or frame",
    "media",  # a file or a folder
]  # fmt: skip


class Reference(NamedTuple):
    kind: Kind
    name: str
    line: int
    sheet: str = ""  # of a frame, if the code says which
