"""What the modules in scripts/cocos/ need of the engine."""

import random
import sys

from lunarcade.lua.declare import private_api, script
from lunarcade.lua.host import LuaHost

script("cocos.modules")

_EARLIEST_START, _DAY = 1_600_000_000, 86_400


@private_api.function("timeOfDay", mods=False)
def time_of_day(host: LuaHost) -> tuple[float, bool]:
    """Return the seconds since 1970, and whether they are the wall clock's.

    With no window they are the frames' time, from a start that the seed picks: games seed their
    generators from this clock, and runs must repeat. A recording has a start of its own.
    """
    director = host.director
    if director._witness is None and director._wall_clock is not None:
        return director._wall_clock(), True
    start = director._witness.clock_start if director._witness else seeded_start(host.seed)
    return start + director._seconds_ticked, False


@private_api.function("willChangeFile", mods=False)
def will_change_file(host: LuaHost, name: str) -> None:
    """Raise an audit event, as Python's own file functions do."""
    sys.audit("lunarcade.change_file", name)


def seeded_start(seed: object) -> int:
    return _EARLIEST_START + random.Random(repr(seed)).randrange(_DAY)


@private_api.function("isProject", mods=False)
def is_project(host: LuaHost) -> bool:
    return host.is_project
