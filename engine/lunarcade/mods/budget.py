"""What one mod may use, and the count of what it has used."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lunarcade.assets.particles import MAX_PARTICLES_FOR_MODS
from lunarcade.audio.desk import MOD_VOICES
from lunarcade.core.accounts import Resource
from lunarcade.core.errors import LunarcadeError


class Limit(NamedTuple):
    amount: int
    what: str


#: Of the main thread's processor time, so that a busy or sleeping machine is not held against it.
SECONDS_PER_CALL = 0.25
#: Time and log output are reserves, which each frame tops up.
SECONDS_IN_RESERVE, SECONDS_PER_FRAME = 0.5, 0.05
LOG_IN_RESERVE, LOG_PER_FRAME = 64 * 1024, 1024
MEMORY = 16 << 20
STORAGE = 1 << 20
#: Bytes of decoded sounds that are kept for the next time.
SOUND_CACHE = 16 << 20
#: In one call from the mod, or one result: values and bytes of strings.
DATA_VALUES, DATA_BYTES = 100_000, 2 << 20
#: In a call that does not take plain data.
ARGUMENT_VALUES, ARGUMENT_CHARACTERS = 2000, 4096
TRANSITION_SECONDS = 10

LIMITS: dict[Resource, Limit] = {
    "nodes": Limit(2000, "nodes"),
    "scenes": Limit(32, "scenes made by name"),
    "timers": Limit(1000, "timers, updates and tasks"),
    "listeners": Limit(1000, "handlers and listeners"),
    "steps": Limit(10_000, "steps in running actions"),
    "text": Limit(4_000_000, "square units of text"),
    "pixels": Limit(64 << 20, "pixels of images"),
    "sounds": Limit(MOD_VOICES, "sounds at once"),
    "quads": Limit(MAX_PARTICLES_FOR_MODS, "particles and pieces of shapes"),
    "content": Limit(1 << 20, "characters of registry entries and exports"),
}


#: `Witness.overrun` for one mod. It has the last word on time, so that a replay can have it.
Referee = Callable[[int, str | None, float], str | None]


class BudgetError(LunarcadeError):
    """A mod has used more than it may."""


class _Receipt:
    __slots__ = ("_amount", "_resource", "_used")

    def __init__(self, used: dict[Resource, float], resource: Resource, amount: float) -> None:
        self._used, self._resource, self._amount = used, resource, amount
        used[resource] += amount

    def __del__(self) -> None:
        self._used[self._resource] -= self._amount


class Budget:
    """Once it is overrun it stays so: a mod cannot catch the error and carry on."""

    def __init__(self, referee: Referee | None = None) -> None:
        self.overrun: str | None = None
        self._referee, self._step = referee, 0
        self._used: dict[Resource, float] = dict.fromkeys(LIMITS, 0)
        self._seconds, self._log = SECONDS_IN_RESERVE, float(LOG_IN_RESERVE)
        self._depth, self._started, self._collecting = 0, 0.0, False
        self.seconds_used = 0.0

    def exceed(self, message: str) -> BudgetError:
        self.overrun = self.overrun or message
        return BudgetError(self.overrun)

    def top_up(self) -> None:
        self._step = 0
        self._seconds = min(self._seconds + SECONDS_PER_FRAME, SECONDS_IN_RESERVE)
        self._log = min(self._log + LOG_PER_FRAME, LOG_IN_RESERVE)

    def charge(self, resource: Resource, amount: float) -> object:
        limit = LIMITS[resource]
        if self._used[resource] + amount > limit.amount:
            raise self.exceed(f"over its budget of {limit.amount:,} {limit.what}")
        return _Receipt(self._used, resource, amount)

    def charge_log(self, characters: int) -> None:
        self._log -= max(characters, 32)
        if self._log < 0:
            raise self.exceed(f"over its budget of log output, {LOG_PER_FRAME} characters a frame")

    def __enter__(self) -> None:
        if not self._depth:
            # A collection looks at the whole game's objects, so it must not be on the mod's time.
            self._started, self._collecting = time.thread_time(), gc.isenabled()
            gc.disable()
        self._depth += 1
        self._step += 1

    def __exit__(self, *exception: object) -> None:
        self._depth -= 1
        self._step += 1
        if not self._depth:
            spent = time.thread_time() - self._started
            self._seconds -= spent
            self.seconds_used += spent
            if self._collecting:
                gc.enable()

    @contextmanager
    def excused(self) -> Iterator[None]:
        """Leave work out of the running call's time, because another budget bounds it."""
        started, before = time.thread_time(), self._started
        try:
            yield
        finally:
            self._started = before + time.thread_time() - started

    def pass_on(self, seconds: float, payer: "Budget") -> None:
        self._seconds += seconds
        self.seconds_used -= seconds
        payer._started -= seconds

    def is_overrun(self) -> bool:
        spent = time.thread_time() - self._started if self._depth else 0
        reason = None
        if spent > SECONDS_PER_CALL:
            reason = f"over its budget of {SECONDS_PER_CALL} s for one call"
        elif spent > self._seconds:
            reason = f"over its budget of time, {SECONDS_PER_FRAME} s a frame"
        if self.overrun is None:
            self.overrun = self._referee(self._step, reason, spent) if self._referee else reason
        return self.overrun is not None

    def check_time(self) -> None:
        # A step of its own: being stopped here differs from being stopped just after.
        self._step += 1
        if self.is_overrun():
            raise BudgetError(self.overrun)
        self._step += 1
