"""Keep passwords out of a recording.

A field is secret from the moment that it hides its text or is given a password, and stays so.
Each keystroke is judged just before the game gets it, and is not on disk until then. What turns
out later to have been secret is taken back out of the file.
"""

import itertools
import re
import weakref
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from lunarcade.backend.hosting.text_inputs import text_inputs
from lunarcade.core.director import Director
from lunarcade.nodes.navigator import Navigator
from lunarcade.replay.keystrokes import MODIFIERS, Keyboard, Stroke, may_type
from lunarcade.replay.starting_files import SHORTEST_PART, StartingFiles
from lunarcade.replay.state import StateHash
from lunarcade.replay.writer import Writer
from lunarcade.ui.text_field import TextField

#: How many frames a key and its text may be apart.
_LAG = 3
_STAND_IN = "x"


@dataclass(eq=False)
class _Field:
    """A TextField, or a text input of `arcade.gui`."""

    widget: "weakref.ref[object]"
    text: str = ""
    is_secret: bool = False
    #: While it is not secret, those since the game last emptied it.
    strokes: list[Stroke] = field(default_factory=list)
    #: Once it has had text or keys, the node with which it is shown: itself, or its scene.
    place: Callable[[], object] = lambda: None
    is_fed_by_hand: bool = False


class Passwords:
    def __init__(self, director: Director, writer: Writer, files: StartingFiles) -> None:
        self._director, self._writer, self._files = director, writer, files
        self._keyboard = Keyboard()
        self._strokes: list[Stroke] = []
        self._fields: dict[int, _Field] = {}
        self._known: set[str] = set()
        #: The strokes behind each text that was finished or pasted, and is no known password.
        self._plain: defaultdict[str, list[Stroke]] = defaultdict(list)
        self._last_typist: _Field | None = None

    def deliver(self, stroke: Stroke, signal: Callable[[], object]) -> None:
        """Write a stroke into its slot, and then give it to the game."""
        typist = self._typist()
        self._write(stroke, typist)
        inputs = text_inputs() if stroke.entry[0] == "text" and typist is None else []
        try:
            signal()
        finally:
            for before in inputs:
                if before.is_active and before.widget.doc.text != before.text:
                    self._took_by_hand(self._field(before.widget), stroke)
            stroke.moved_focus = self._typist() is not typist

    def write_clipboard(self, text: str, frame: int) -> None:
        stroke = Stroke(["clipboard", text], self._writer.reserve(), frame)
        stroke.is_secret = any(_overlap(text.strip(), known) for known in self._known)
        self._plain[text.strip()].append(stroke)
        self._write(stroke, self._typist())

    def look_at(self, widget: TextField) -> None:
        """Call it before and after the game changes a field's text or hides it."""
        self._settle(self._see(widget, widget._line.text, widget._masked))

    def could_show(self, state: StateHash) -> bool:
        """Whether the checksum that was just taken could depend on a password."""
        self._typist()
        places = [each.place() for each in list(self._fields.values()) if each.is_secret]
        if any(state.covers(place) for place in places if place is not None):
            return True
        shown = state.text.casefold() if self._known else ""
        return any(_is_in(known.casefold(), shown) for known in self._known)

    def _typist(self) -> _Field | None:
        """Return the field that text would go to, having caught up with all that could."""
        editing = []
        for widget, text, is_password, is_active, hears in text_inputs():
            earlier = self._field(widget).text
            seen = self._see(widget, text, is_password)
            by_hand = seen.is_fed_by_hand and seen.place() is self._director.running_scene
            if hears or (is_active and by_hand):
                editing.append(seen)
            if text != earlier and seen is not self._last_typist:
                self._settle(seen)
        navigator = self._director._services.get(Navigator)
        if navigator is not None and isinstance(widget := navigator.typist, TextField):
            editing.insert(0, self._see(widget, widget._line.text, widget._masked))
        typist = max(editing, key=lambda each: each.is_secret, default=None)
        left, self._last_typist = self._last_typist, typist
        if left is not None and left is not typist:
            if isinstance(widget := left.widget(), TextField):
                self._see(widget, widget._line.text, widget._masked)
            self._settle(left)
        return typist

    def _field(self, widget: object) -> _Field:
        if (key := id(widget)) not in self._fields:
            self._fields[key] = _Field(weakref.ref(widget, lambda _: self._fields.pop(key, None)))
        return self._fields[key]

    def _see(self, widget: object, text: str, is_masked: bool) -> _Field:
        seen = self._field(widget)
        if text and isinstance(widget, TextField):
            self._touch(seen)
        seen.text = text
        if is_masked:
            self._make_secret(seen)
        return seen

    def _touch(self, touched: _Field) -> None:
        scene = self._director.running_scene
        if isinstance(touched.widget(), TextField):
            touched.place = touched.widget
        elif scene is not None:
            touched.place = weakref.ref(scene)

    def _settle(self, settled: _Field) -> None:
        """Take a field's text as finished. A password's first letters are not one."""
        text = settled.text
        if not text:
            settled.strokes = []
            return
        twins = [each for each in list(self._fields.values()) if each.text == text]
        if not (settled.is_secret or text in self._known or any(t.is_secret for t in twins)):
            if settled.strokes:
                self._plain[text] = [*dict.fromkeys(self._plain[text] + settled.strokes)]
            return
        for twin in settled, *twins:  # as when "show password" swaps one field for another
            self._make_secret(twin)
        if text not in self._known:
            self._known.add(text)
            self._files.leave_out(text, _stand_in(settled.widget(), text, is_typed=False))
            self._take_back([
                stroke
                for plain, strokes in self._plain.items() if _overlap(plain, text)
                for stroke in strokes if plain == text or stroke.entry[0] == "clipboard"
            ])  # fmt: skip
            self._writer.flush()

    def _make_secret(self, hidden: _Field) -> None:
        strokes, hidden.strokes, hidden.is_secret = hidden.strokes, [], True
        self._take_back(strokes)

    def _took_by_hand(self, taker: _Field, stroke: Stroke) -> None:
        taker.is_fed_by_hand = True
        self._touch(taker)
        taker.strokes += [*self._keys_before(stroke), stroke]
        if taker.is_secret:
            self._make_secret(taker)

    def _write(self, stroke: Stroke, typist: _Field | None) -> None:
        kind, *values = stroke.entry
        if kind in ("text", "clipboard"):
            text = values[0].strip("\r\n") if kind == "clipboard" else values[0]
            navigator = self._director._services.get(Navigator)
            is_stray = kind == "text" and navigator is not None and navigator._key_would_type
            widget = typist.widget() if typist else None
            if not (is_stray and isinstance(widget, TextField)):  # which the field would not take
                stroke.stand_in = _stand_in(widget, text, is_typed=True)
        if typist is not None:
            self._touch(typist)
            keys = self._keys_before(stroke) if kind == "text" and stroke.stand_in else []
            if typist.is_secret:
                stroke.is_secret = True
                self._take_back(keys)
            else:
                typist.strokes += [*keys, stroke]
        if (key := stroke.pressed) is not None and not stroke.is_secret:
            texts = (s.entry[1] for s in self._recent(stroke) if s.is_secret and s.stand_in)
            stroke.is_secret = any(may_type(key, text[-1]) for text in texts)
        self._strokes.append(stroke)
        self._writer.amend(stroke.slot, self._keyboard.entries_for(stroke))
        self._writer.flush()

    def _recent(self, stroke: Stroke) -> list[Stroke]:
        """Return the strokes just before one, the latest first."""
        earlier = (each for each in reversed(self._strokes) if each is not stroke)
        return list(itertools.takewhile(lambda each: each.frame >= stroke.frame - _LAG, earlier))

    def _keys_before(self, text: Stroke) -> list[Stroke]:
        """Return the presses that may have typed a text, though its field was not yet theirs."""
        return [
            each
            for each in itertools.takewhile(lambda s: s.entry[0] != "text", self._recent(text))
            if (key := each.pressed) is not None and not each.moved_focus
            if key in MODIFIERS or may_type(key, text.entry[1][0])
        ]

    def _take_back(self, strokes: list[Stroke]) -> None:
        if not (told := [stroke for stroke in strokes if not stroke.is_secret]):
            return
        for stroke in told:
            stroke.is_secret = True
        self._keyboard = Keyboard()
        for stroke in self._strokes:
            self._writer.amend(stroke.slot, self._keyboard.entries_for(stroke))
        self._writer.remove("state", since=min(stroke.slot for stroke in told))
        self._writer.flush()


def _stand_in(widget: object, text: str, is_typed: bool) -> str:
    """Return one character that the field accepts, once for each that it accepts of the text."""
    if not isinstance(widget, TextField):
        return _STAND_IN * len(text)
    choices = map(widget._accepted, (_STAND_IN, "0", *sorted(widget.allowed or "", reverse=True)))
    character = next(filter(None, choices), _STAND_IN)[0]
    return character * len(widget._accepted(text) if is_typed else text)


def _overlap(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= SHORTEST_PART and short in long)


def _is_in(password: str, text: str) -> bool:
    if len(password) >= SHORTEST_PART:
        return password in text
    return re.search(rf"(?<!\w){re.escape(password)}(?!\w)", text) is not None
