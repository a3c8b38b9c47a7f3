"""Play a recording to a game, with saves of its own, and notice where the game goes another way."""

import importlib.metadata
import logging
import os
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from lunarcade.actions.format_1 import Format1
from lunarcade.assets.checksums import script_sums
from lunarcade.assets.files import folded
from lunarcade.core.errors import ScriptError
from lunarcade.core.geometry import Size
from lunarcade.game.game import Game
from lunarcade.lua.vm import available_vms
from lunarcade.mods.catalog import Catalog
from lunarcade.mods.package import candidates
from lunarcade.replay import signals
from lunarcade.replay.beginnings import is_only_data, name_of, restore_saves
from lunarcade.replay.file import Frame, Recording, RecordingError
from lunarcade.replay.shield import Shield
from lunarcade.replay.steady import SteadyRun, WindowState, tell_views
from lunarcade.saves.player_folder import PlayerFolder

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow

log = logging.getLogger("lunarcade")

T = TypeVar("T")
#: A mod overruns where it did when recorded. Only an endless call is stopped by the clock.
_ENDLESS_SECONDS = 5


class Replayer(SteadyRun):
    """Makes its `game` by calling `make_game` with the keywords of `Game`.

    The player's own mods are found in `save_dir`, and `more_mods` anywhere. Neither is written to.
    Give it to a Player as an aid or, with no window, enter it as a context and call `step`.
    """

    replays = True

    def __init__(
        self, path: Path, make_game: Callable[..., Game], save_dir: Path | None = None,
        more_mods: list[str] | None = None, paced: bool = False,
    ) -> None:  # fmt: skip
        self.recording = Recording(path)
        #: Names the first frame that differed from the recording, once one has.
        self.drift: str | None = None
        self._header = header = self.recording.header
        self._scratch = tempfile.TemporaryDirectory(prefix="lunarcade-replay-")
        try:
            game = self._make_game(make_game)
            self._sums = script_sums(game._folder)
            self._check_game(name_of(game), game._identity.id)
            self._restore_saves()
            game._catalog = self._find_mods(game, save_dir, more_mods or [])
        except BaseException:
            self._scratch.cleanup()
            raise
        super().__init__(game)
        self._undo.callback(self._scratch.cleanup)
        self.clock_start, self._director._witness = header.clock, self
        if header.format == 1:
            self._director._services[Format1] = Format1()
        self._paced, self._due = paced, 0.0
        self._lacks_password = False
        self._window: GameWindow | None = None
        self._left: WindowState | None = None
        self._frames = self.recording.frames()
        self._take(next(self._frames))

    def _make_game(self, make_game: Callable[..., Game]) -> Game:
        header = self._header
        lua = header.lua if header.lua in available_vms() else None
        if lua is None:
            log.warning("it was recorded on %s, which is not here, so it may drift", header.lua)
        return make_game(
            lua=lua, seed=header.seed, save_dir=self._scratch.name, mods=header.mods is not None,
            strict_mods=header.strict_mods, entry=header.entry, window=header.window,
        )  # fmt: skip

    def _check_game(self, name: str, id_: str | None) -> None:
        """Ids decide. Without both, a renamed game is the same if most of its scripts are."""
        header = self._header
        if id_ is not None and header.id is not None:
            is_same = id_ == header.id
            theirs, ours = f" with the id {header.id[:200]!r}", f" with the id {id_!r}"
        else:
            alike = len(header.scripts.items() & self._sums.items())
            is_same, theirs, ours = name == header.game or 2 * alike > len(header.scripts), "", ""
        if not is_same:
            raise RecordingError(
                f"{self.recording.path} is a recording of another game, '{header.game}'{theirs}, "
                f"and this is '{name}'{ours}; replay it with that game"
            )

    def _restore_saves(self) -> None:
        try:
            restore_saves(self.recording.files, Path(self._scratch.name))
        except (OSError, ValueError) as error:
            raise RecordingError(
                f"cannot unpack the saves in {self.recording.path}: {error}"
            ) from None

    def _find_mods(self, game: Game, save_dir: Path | None, more: list[str]) -> Catalog | None:
        """Return the mods that were installed for the recording, and no others."""
        header, recorded = self._header, self._header.mods
        if recorded is None:
            return None
        catalog = Catalog(game._folder, Path(self._scratch.name), game._manifest.version)
        for path in candidates((save_dir or PlayerFolder(game._identity).source()) / "mods"):
            catalog._add(path)
        for mod in more:
            catalog.include(mod)
        catalog.mods = {id_: mod for id_, mod in catalog.mods.items() if id_ in recorded}
        catalog._included = set(header.mods_forced)
        for id_ in header.mods_run:
            if id_ not in catalog.mods:
                raise RecordingError(
                    f"{self.recording.path} was recorded with the mod '{id_}' "
                    f"{recorded.get(id_, '')}, which is not installed; install it, or name its "
                    "folder or zip with --mod"
                )
            if (version := str(catalog.mods[id_].manifest.version)) != recorded[id_]:
                log.warning("mod '%s' is %s here, and was %s", id_, version, recorded[id_])
        return catalog

    @property
    def status(self) -> int:
        return int(self.drift is not None)

    def __enter__(self) -> Self:
        try:
            self.open(None)
            self.game.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.game.close()
        finally:
            self.close()

    def step(self) -> bool:
        """Play the next frame, and raise what the game raises. Return False if there is none."""
        if self._director._end_asked or self._director.ended:
            return False
        dt = self.before_frame(0)
        try:
            self._director.tick(dt)
        finally:
            self.after_frame()
        return True

    def open(self, window: "GameWindow | None") -> None:
        self._window, devices = window, self._director.input
        devices._poll_devices, devices._waits_for_switch = None, self._header.format > 1
        self._undo.callback(Shield(self._director, Path(self._scratch.name)).close)
        devices._clipboard = self if self._header.windowed else None
        if self.recording.is_cut:
            path, length = self.recording.path, self.recording.length
            log.warning("%s was cut off; replaying the %d frames that it has", path, length)
        if not self.recording.length:
            self._director.end()
        self._take_time_zone()
        super().open(window)

    def _take_time_zone(self) -> None:
        offset = self._header.utc_offset
        if not hasattr(time, "tzset") or offset == time.localtime(self.clock_start).tm_gmtoff:
            return
        self._undo.callback(_set_time_zone, os.environ.get("TZ"))
        span = time.strftime("%H:%M:%S", time.gmtime(abs(offset)))
        _set_time_zone(f"LOCAL{'-' if offset > 0 else '+'}{span}")  # POSIX counts westwards

    def _take(self, frame: Frame) -> None:
        self._playing, self.goes_on = frame, ["error"] in frame.during
        self._readings: defaultdict[str, deque[Any]] = defaultdict(deque)
        self._overruns: dict[str, list[Any]] = {}
        for kind, *values in frame.during:
            if kind == "overrun":
                self._overruns.setdefault(values[0], values[1:])
            else:
                self._readings[kind] += values

    def before_frame(self, dt: float) -> float:
        director, window = self._director, self._left
        self._begin_frame()
        frame = next(self._frames, Frame())
        if director._end_asked and ["quit"] not in frame.before:  # whoever watches has had enough
            frame = Frame()
        self._take(frame)
        for entry in frame.before:
            if entry[0] == "window":
                window = WindowState(*entry[1:])
        if window is not None:
            director.viewport._window = Size(window.width, window.height)
            director.viewport.fullscreen, director._viewport_changed = window[2:]
        director.input._queue.clear()
        for entry in frame.before:
            signals.feed(entry, director.input)
        for entry in frame.before:
            if entry[0] in ("view", "view_pointer"):
                tell_views(*entry[1:])
            elif entry[0] == "quit":
                director.end()
        self._wait(frame.dt)
        return frame.dt

    def _wait(self, dt: float) -> None:
        if self._paced and self._window is not None:
            now = time.perf_counter()
            self._due = max(self._due + dt, now)
            time.sleep(self._due - now)

    def after_frame(self) -> None:
        director, state = self._director, self._state()
        # No other frame but the last of a killed run is without a checksum.
        is_played = self._playing.dt > 0 and self.frame < self.recording.length
        if self._playing.state is None and is_played and not self._lacks_password:
            self._lacks_password = True
            log.warning(
                "a recording holds no password, so the game gets stand-ins from frame %d, and the "
                "frames that could show one are not compared", self.frame,
            )  # fmt: skip
        if self._playing.state not in (None, state) and self.drift is None:
            self.drift = self._describe_drift()
            log.error("lunarcade: %s", self.drift)
        self._left = WindowState.of(director)
        if self.frame >= self.recording.length:
            director.end()
        director.viewport.fullscreen = False  # the real window only takes the recorded size
        self._end_frame()

    def _describe_drift(self) -> str:
        recorded = self._header.scripts
        edited = [name for name in recorded if self._sums.get(name) != recorded[name]]
        more = f" and {len(edited) - 5} more" if len(edited) > 5 else ""
        causes = [f"these scripts have changed: {', '.join(edited[:5])}{more}"] * bool(edited)
        if self._lacks_password:
            causes.append("it may have refused the stand-ins for a password")
        if self._header.engine != importlib.metadata.version("lunarcade"):
            causes.append(f"it was recorded by Lunarcade {self._header.engine}")
        cause = "; ".join(causes) or (
            "its assets, mods or fonts may differ, or it may use what a recording does not "
            "hold, such as Python's clock"
        )
        return (
            f"the replay drifts at frame {self.frame}: the game does not show what was recorded; "
            + cause
        )

    def read(self, kind: str, live: T) -> T:
        waiting = self._readings[kind]
        return cast(T, waiting.popleft()) if waiting else live

    def admit(self, event: str, *args: int) -> bool:
        return False

    def overrun(self, mod: str, step: int, live: str | None, seconds: float) -> str | None:
        if mod in self._overruns and step >= self._overruns[mod][0]:
            return cast(str, self._overruns.pop(mod)[1])
        return live if seconds > _ENDLESS_SECONDS else None

    def check_script(self, source: bytes, shown_as: str) -> None:
        name, files = Path(shown_as).name, self.recording.files
        named = folded(name) in {folded(Path(file).name) for file in files}
        if (named or source in files.values()) and not is_only_data(source):
            raise ScriptError(
                f"{name} comes from the recording and is more than data, so it is "
                "not run; a recording may be anyone's"
            )

    def get_clipboard_text(self) -> str:
        return self.read("clipboard", "")

    def set_clipboard_text(self, text: str) -> None:
        """The real clipboard is left alone."""


def _set_time_zone(zone: str | None) -> None:
    if zone is None:
        del os.environ["TZ"]
    else:
        os.environ["TZ"] = zone
    time.tzset()
