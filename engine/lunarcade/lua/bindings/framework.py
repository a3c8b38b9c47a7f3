"""What the modules in scripts/cocos/ need of the engine."""

import random

from lunarcade.lua.declare import private_api, script
from lunarcade.lua.host import LuaHost

script("cocos.modules")

_EARLIEST_START, _DAY = 1_600_000_000, 86_400


@private_api.function("timeOfDay", mods=False)
def time_of_day(host: LuaHost) -> tuple[float, bool]:
    """Return the seconds since 1970, and whether they are the wall clock's.

    With no window they are the frames' time, from a start that the seed picks: games seed their
    generators from this clock, and runs must repeat.
    """
    if (clock := host.director._wall_clock) is not None:
        return clock(), True
    start = _EARLIEST_START + random.Random(repr(host.seed)).randrange(_DAY)
    return start + host.director._seconds_ticked, False
