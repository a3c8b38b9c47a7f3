"""Write down all that reaches a game from outside, as it is played."""

import importlib.metadata
import random
import sys
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from lunarcade.assets.checksums import script_sums
from lunarcade.game.game import Game
from lunarcade.lua.vm import choose_vm
from lunarcade.mods.package import is_confined
from lunarcade.replay import keystrokes, signals
from lunarcade.replay.beginnings import name_of, starting_saves
from lunarcade.replay.entries import Header
from lunarcade.replay.file import FORMAT, RecordingError
from lunarcade.replay.passwords import Passwords
from lunarcade.replay.starting_files import StartingFiles
from lunarcade.replay.steady import SteadyRun, WindowState, tell_views
from lunarcade.replay.writer import Writer
from lunarcade.ui.text_field import TextField

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow

T = TypeVar("T")

#: In a window, the game is given frame times and positions with so many decimals. More would be
#: noise, and most of the file.
_TIME_DIGITS, _PLACE_DIGITS = 4, 3
#: How many characters of pasted text fit on a line.
_MAX_TEXT = 1 << 16


class Recorder(SteadyRun):
    """The game must not have started. Input is on disk before the game gets it."""

    records = True

    def __init__(self, game: Game, path: Path, entry: str | None = None) -> None:
        if entry is not None and not is_confined(entry):
            raise RecordingError(f"to record, name the entry from the game's folder, not '{entry}'")
        super().__init__(game)
        self._path, self._entry = path, entry
        self._writer: Writer | None = None
        self._passwords: Passwords | None = None
        self._windowed, self._seconds_owed = False, 0.0
        self._for_views: list[tuple[str, tuple[int, ...]]] = []
        self._left = WindowState.of(self._director)
        if game._seed is None:
            game._seed = game._mods.seed = random.SystemRandom().getrandbits(32)
        self.clock_start = float(int(time.time()))
        self._director._witness = self

    @property
    def status(self) -> int:
        return 2 if self._writer and self._writer.failed else 0

    def open(self, window: "GameWindow | None") -> None:
        self._windowed = window is not None
        if window is None and self.game._project:
            from lunarcade.lua.bindings.framework import seeded_start

            self.clock_start = seeded_start(self.game._seed)  # as if it were not recorded
        writer = self._writer = Writer(self._path, self._header())
        files = StartingFiles(writer, starting_saves(self.game))
        self._passwords = Passwords(self._director, writer, files)
        writer.flush()
        devices = self._director.input
        self._poll_devices, devices._poll_devices = devices._poll_devices, None
        super().open(window)

    def _header(self) -> Header:
        game, catalog, window = self.game, self.game._catalog, self.game._manifest.window
        assert game._seed is not None
        return Header(
            format=FORMAT,
            engine=importlib.metadata.version("lunarcade"),
            game=name_of(game),
            id=game._identity.id,
            scripts=script_sums(game._folder),
            seed=game._seed,
            lua=choose_vm(game._vm),
            window=list(map(int, window)) if window else None,
            entry=self._entry,
            windowed=self._windowed,
            clock=self.clock_start,
            utc_offset=time.localtime(self.clock_start).tm_gmtoff,
            mods={i: str(m.manifest.version) for i, m in catalog.mods.items()} if catalog else None,
            mods_run=list(catalog.plan({}).order) if catalog else [],
            mods_forced=sorted(catalog._included) if catalog else [],
            strict_mods=game._mods.strict,
        )

    def before_frame(self, dt: float) -> float:
        director, writer = self._director, self._writer
        assert writer is not None
        self._begin_frame()
        if self._poll_devices is not None:  # here, and not in the frame, so that it is recorded
            with director._as_current():
                director._faults.call(self._poll_devices)
        self._write_input(writer)
        # What the game did to the window as it started is not known until now.
        if (window := WindowState.of(director)) != self._left or self.frame == 1:
            writer.add("window", *window)
        if director._end_asked:
            writer.add("quit")
        if self._windowed:
            exact = max(dt + self._seconds_owed, 0)
            dt = round(exact, _TIME_DIGITS)
            self._seconds_owed = exact - dt
        writer.add("frame", dt)
        writer.flush()
        events, self._for_views = self._for_views, []
        for event, args in events:  # only now, so that what their handlers read is recorded
            tell_views(event, *args)
        return dt

    def _write_input(self, writer: Writer) -> None:
        devices, queue = self._director.input, self._director.input._queue
        assert self._passwords is not None
        for _ in range(len(queue)):
            signal = queue.popleft()
            entry = signals.entry_for(signal)
            if self._windowed:
                entry = [round(v, _PLACE_DIGITS) if isinstance(v, float) else v for v in entry]
            if entry[0] == "pad_in":  # it has a motor, which no entry can hold
                queue.append(signal)
            else:
                signals.feed(entry, devices)
            if entry[0] in keystrokes.KINDS:  # where it goes depends on the input before it
                stroke = keystrokes.Stroke(entry, writer.reserve(), self.frame)
                queue.append(signals.routed(queue.pop(), partial(self._passwords.deliver, stroke)))
            else:
                writer.add(*entry)

    def after_frame(self) -> None:
        assert self._writer is not None and self._passwords is not None
        if sys.exception() is not None:  # the player may choose to go on
            self._writer.add("error")
        state = self._state()
        if not self._passwords.could_show(self._state):
            self._writer.add("state", state)
        self._writer.flush()
        self._left = WindowState.of(self._director)
        self._end_frame()

    def close(self) -> None:
        super().close()
        if self._writer is not None:
            self._writer.close()

    def _note(self, *entry: object) -> None:
        if self._writer is not None and (self._in_frame or not self.frame):
            self._writer.add(*entry)
            self._writer.flush()

    def read(self, kind: str, live: T) -> T:
        if isinstance(live, str):
            live = cast(T, live[:_MAX_TEXT])
        if kind != "clipboard":
            self._note(kind, live)
        elif self._passwords is not None and (self._in_frame or not self.frame):
            self._passwords.write_clipboard(str(live), self.frame)
        return live

    def look_at(self, field: object) -> None:
        if self._passwords is not None and isinstance(field, TextField):
            self._passwords.look_at(field)

    def admit(self, event: str, *args: int) -> bool:
        if self._writer is not None:
            self._writer.add("view_pointer" if args else "view", event, *args)
        if event == "on_close":  # whose answer cannot wait
            return True
        self._for_views.append((event, args))
        return False

    def overrun(self, mod: str, step: int, live: str | None, seconds: float) -> str | None:
        if live is not None:
            self._note("overrun", mod, step, live)
        return live

    def check_script(self, source: bytes, shown_as: str) -> None:
        """The player's own files are trusted, as in any run."""
