"""Play a game from start to end, in a window or without one. This is where the clock is read."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, cast
from weakref import WeakValueDictionary

from lunarcade.backend import startup
from lunarcade.core.errors import DisplayError, ProjectError
from lunarcade.core.scene import Scene
from lunarcade.game import outputs
from lunarcade.game.aid import Aid
from lunarcade.game.game import Game
from lunarcade.play.interrupt import on_interrupt
from lunarcade.play.opening import open_window
from lunarcade.play.report import REPORT, Report
from lunarcade.play.scripted_input import ScriptedInput
from lunarcade.play.switchboard import Switchboard

if TYPE_CHECKING:
    import PIL.Image

    from lunarcade.backend.window import GameWindow
    from lunarcade.core.input import Input
    from lunarcade.debug.mending import Stage
    from lunarcade.debug.screens import Screens
    from lunarcade.drawing.slate import Overlay

log = logging.getLogger("lunarcade")

HEADLESS_STEP = HELD_STEP = 1 / 60
#: After a stall, such as the window being dragged, the game goes on from where it was.
LONGEST_STEP = 0.25


@dataclass
class Options:
    headless: bool = False
    frames: int | None = None
    uncapped: bool = False
    screenshot: Path | None = None
    report: Path | None = None
    script: ScriptedInput = field(default_factory=ScriptedInput)
    aids: list[Aid] = field(default_factory=list)
    #: False in a shipped game: no inspector, no watching, and the plain error screen.
    debug: bool = True

    @property
    def files(self) -> list[tuple[Path | None, outputs.Kind]]:
        return [(self.screenshot, outputs.SCREENSHOT), (self.report, REPORT)]


class Player:
    def __init__(self, game: Game, options: Options) -> None:
        self._game, self._director, self._options = game, game.director, options
        self._report = Report()
        self._status = 0
        self._window: GameWindow | None = None
        self._last_frame: PIL.Image.Image | None = None
        self._switchboard = Switchboard(
            game.director.input, options.aids, self._screens if options.debug else None
        )
        self._devices = cast("Input", self._switchboard)
        self._held = self._was_overlaid = self._is_entering = False
        self._entered: WeakValueDictionary[int, Scene] = WeakValueDictionary()

    def play(self) -> int:
        """Return the exit status. The game's errors are logged, and not raised."""
        director, options = self._director, self._options
        director._switcher.on_enter = self._count_entry
        if options.debug and self._is_attended():
            self._attend()
        if options.screenshot is not None:
            director._before_end = self._capture
        try:
            outputs.check(self._game._folder, options.files)
            with on_interrupt(director.end):
                if not options.headless:
                    self._window = open_window(self._game, vsync=not options.uncapped)
                    self._window.send_input_to(self._devices)
                for aid in options.aids:
                    aid.open(self._window)
                with self._game._working_folder:  # between frames too, for the game's threads
                    if self._guarded(self._start):
                        self._guarded(self._loop)
                    director.end()
                    self._guarded(lambda: director.tick(0))
            self._report.errors = [*self._game._mods.reports, *self._game.errors]
            self._report.mods = {mod.id: mod.state for mod in self._game._mods.installed()}
            self._report.retained = [
                f"{hold.target!r} held by {', '.join(map(repr, hold.owners))}"
                for hold in self._game.script_engine.held()
            ]
        finally:
            self._game.close()
            for aid in reversed(options.aids):
                aid.close()
            if self._window is not None:
                self._window.close()
        self._write_files()
        screens, project = self._switchboard.screens, self._game._project
        unmended = self._game.errors if project else screens and screens.mending.unmended
        return self._status or int(bool(unmended))

    def _attend(self) -> None:
        game, screens = self._game, self._screens
        if any(aid.watches for aid in self._options.aids):
            screens()  # to show the saves that are refused
        if game._project is not None:
            game._errors.on_new = lambda error: screens().announce(error)
        else:
            game.director._on_task_error = lambda *failure: screens().mending.tasks.note(*failure)

    def _start(self) -> None:
        try:
            self._game.start()
        except Exception as error:
            if self._game._project is not None or not self._holds_for(error, "start"):
                raise

    def _loop(self) -> None:
        director, window, options, report = (
            self._director,
            self._window,
            self._options,
            self._report,
        )
        previous = due = time.perf_counter()
        while not director._end_asked and not director.ended and report.frames != options.frames:
            started = time.perf_counter()
            report.frames += 1
            options.script.play(report.frames, self._devices)
            self._take_turn(min(started - previous, LONGEST_STEP))
            previous, now = started, time.perf_counter()
            if options.report is not None and not self._held:
                report.frame_seconds.append(now - started)
            if self._held or (window is not None and not options.uncapped):
                # Counted from when the last frame was due, so that late wake-ups do not add up.
                due = max(due + (HELD_STEP if self._held else director.frame_interval), now)
                time.sleep(due - now)

    def _take_turn(self, dt: float) -> None:
        window = self._window
        try:
            if window is not None:
                window.poll()
            held = sum(aid.holds_game() for aid in self._options.aids)
            screens = self._switchboard.screens
            self._held = screens is not None and screens.holds_game()
            overlay = self._overlay()
            if window is not None:
                window.show_on_top(overlay)
            held, stopped = held or self._held, self._director._animation_stopped
            if not held:
                self._play_frame(HEADLESS_STEP if window is None else dt)
            # With its animation stopped, the Director draws nothing.
            if window is not None and (held or (stopped and (overlay or self._was_overlaid))):
                with self._director._as_current():
                    window.show_frame()
            self._was_overlaid = overlay is not None
        except Exception as error:
            if isinstance(error, DisplayError | BrokenPipeError):
                raise
            if self._game._project is not None or any(aid.goes_on for aid in self._options.aids):
                self._fail(error)
            elif not self._holds_for(error, "entry" if self._is_entering else "frame"):
                raise

    def _play_frame(self, dt: float) -> None:
        window, aids, screens = self._window, self._options.aids, self._switchboard.screens
        self._is_entering &= self._director.in_transition
        for aid in aids:
            dt = aid.before_frame(dt)
        try:
            run_frame = screens.run_frame if screens else self._director._run_frame
            run_frame(dt, None if window is None else window.show_frame)
        finally:
            for aid in aids:
                aid.after_frame()

    def _holds_for(self, error: Exception, stage: "Stage") -> bool:
        """Bring up the error screen, if anyone is there to act on it and the game could go on."""
        fatal = isinstance(error, DisplayError | ProjectError | BrokenPipeError)
        if fatal or self._director._end_asked or self._director.ended or not self._is_attended():
            return False
        self._game._errors.add(error)
        self._screens().show_error(error, stage)
        return True

    def _is_attended(self) -> bool:
        options = self._options
        scripted = options.frames is not None or any(aid.replays for aid in options.aids)
        return any(aid.watches for aid in options.aids) or not (options.headless or scripted)

    def _screens(self) -> "Screens":
        if self._switchboard.screens is None:
            from lunarcade.debug.screens import Screens

            self._switchboard.screens = Screens(self._game, self._options.aids, self._options.debug)
        return self._switchboard.screens

    def _overlay(self) -> "Overlay | None":
        screens = self._switchboard.screens
        return screens.overlay if screens is not None and screens.visible else None

    def _guarded(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except SystemExit as request:
            code = request.code
            if code is not None and not isinstance(code, int):
                log.error("%s", code)
            self._status = self._status or (
                code if isinstance(code, int) else int(code is not None)
            )
        except Exception as error:
            self._fail(error)
        else:
            return True
        return False

    def _fail(self, error: Exception) -> None:
        self._game._errors.add(error)
        self._status = self._status or (2 if isinstance(error, DisplayError | ProjectError) else 1)

    def _count_entry(self, scene: Scene) -> None:
        self._report.scenes_entered[str(scene.name or type(scene).__name__)] += 1
        self._is_entering, self._entered[id(scene)] = id(scene) not in self._entered, scene

    def _capture(self) -> None:
        renderer = self._window.renderer if self._window else startup.hidden_renderer()
        renderer.start_afresh()
        self._last_frame = renderer.capture(self._director, self._overlay())

    def _write_files(self) -> None:
        screenshot, report = self._options.screenshot, self._options.report
        if report is not None:
            outputs.write(report, REPORT, self._report.to_json().encode())
        if screenshot is not None and self._last_frame is not None:
            outputs.write_screenshot(screenshot, self._last_frame)
