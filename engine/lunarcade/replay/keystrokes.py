"""Decide which entries stand for each keystroke, so that secret ones edit alike and tell nothing.

A secret character becomes a stand-in, and its key is left out, press and release. Shift and the
other modifiers are left out too, until a key that edits or moves the focus depends on them.
"""

from dataclasses import dataclass

from lunarcade.core.keys import Key
from lunarcade.replay.entries import Entry

#: The entries that go through here.
KINDS = frozenset({"key_down", "key_up", "text", "button_down", "release_all"})

_SHIFTS = frozenset({Key.LSHIFT, Key.RSHIFT})
_COMMANDS = frozenset({Key.LCTRL, Key.RCTRL, Key.LCOMMAND, Key.RCOMMAND})
_ALTS = frozenset({Key.LALT, Key.RALT, Key.LOPTION, Key.ROPTION})
MODIFIERS = _SHIFTS | _COMMANDS | _ALTS
_SHORTCUTS = frozenset({Key.A, Key.C, Key.V, Key.X})
_MOVES = frozenset({Key.LEFT, Key.RIGHT, Key.HOME, Key.END, Key.TAB})
_ERASERS = frozenset({Key.BACKSPACE, Key.DELETE})
#: The keys that are known to type nothing. Any other may, on some keyboard.
_CONTROLS = (
    _MOVES | _ERASERS | {Key.ENTER, Key.NUM_ENTER, Key.ESCAPE, Key.UP, Key.DOWN}
    | {Key.PAGEUP, Key.PAGEDOWN, Key.INSERT, *range(Key.F1, Key.F24 + 1)}
) - MODIFIERS  # fmt: skip


@dataclass(slots=True, eq=False)
class Stroke:
    entry: Entry
    slot: int  # its place in the recording
    frame: int
    is_secret: bool = False
    stand_in: str = ""  # for its text
    moved_focus: bool = False

    @property
    def pressed(self) -> int | None:
        return self.entry[1] if self.entry[0] == "key_down" else None


def may_type(key: int, character: str) -> bool:
    """Whether a key could be the one that a character was typed with."""
    if key in _CONTROLS or key in MODIFIERS:
        return False
    if key == Key.SPACE or Key.A <= key <= Key.Z:
        return character.lower() == chr(key)
    return not (character.isascii() and character.isalpha())


class Keyboard:
    """Give it every stroke in order. It knows which keys are down, in the run and in a replay."""

    def __init__(self) -> None:
        self._down: set[int] = set()
        self._told: set[int] = set()

    def entries_for(self, stroke: Stroke) -> list[Entry]:
        match stroke.entry:
            case ["key_down", key]:
                return self._press(key, stroke.is_secret)
            case ["key_up", key]:
                self._down.discard(key)
                return self._lift({key})
            case ["text" | "clipboard" as kind, _] if stroke.is_secret:
                return [[kind, stroke.stand_in]]
            case ["button_down", *_]:
                return [*self._tell(_SHIFTS), stroke.entry]
            case ["release_all"]:
                self._down, self._told = set(), set()
        return [stroke.entry]

    def _press(self, key: int, is_secret: bool) -> list[Entry]:
        self._down.add(key)
        # Windows reports AltGr, which types characters, as Ctrl and Alt.
        is_shortcut = key in _SHORTCUTS and self._down & _COMMANDS and not self._down & _ALTS
        if is_secret and key in MODIFIERS:
            return []
        if is_secret and key not in _CONTROLS and not is_shortcut:
            return self._lift(_CONTROLS | MODIFIERS)  # a new key stops the last one's repeating
        needed = MODIFIERS if key in _MOVES else _COMMANDS | _ALTS if key in _ERASERS else _COMMANDS
        modifiers = self._tell(needed - {key})
        self._told.add(key)
        return [*modifiers, ["key_down", key]]

    def _tell(self, keys: frozenset[Key]) -> list[Entry]:
        untold = sorted(self._down.intersection(keys) - self._told)
        self._told.update(untold)
        return [["key_down", key] for key in untold]

    def _lift(self, keys: set[int] | frozenset[int]) -> list[Entry]:
        lifted = sorted(self._told & keys)
        self._told.difference_update(lifted)
        return [["key_up", key] for key in lifted]
