"""The numbers that both sides of the boundary use. Lua is given them as it starts."""

from typing import Final

# What Lua asks for. A binding's id asks for that binding with a tape of its arguments.
SPILL: Final = 0  # the front of a tape that is too long for one call
READ: Final = -1  # a pair from the node table
WRITE: Final = -2  # a few writes to it
PULL: Final = -3  # many, which Python fetches
ARM: Final = -4  # a mod's memory limit
TICK: Final = -5  # whether a mod's time is up
GENERATE: Final = -6  # the source of a binding's encoder
PACK: Final = -7  # numbers that Python fetches, as one string
FIRST_FORM: Final = 1 << 16  # from here on: one overload of a binding, with bare scalars

# What Python answers. Nothing means no result, and a number above 0 is so many values on a tape.
FAILED: Final = -1
PASSED_ON: Final = -2  # an error that has its place already
MISFIT: Final = -3  # the bare scalars will not do, so send a tape
ONE_SCALAR: Final = -4
ONE_NODE: Final = -5
ONE_POINT: Final = -6
ONE_SIZE: Final = -7
ONE_RECT: Final = -8

# The tags on a tape. wire.py describes them.
SCALAR: Final = 0
NODE: Final = 1
REFERENCE: Final = 2
LIST: Final = 3
MAP: Final = 4
OTHER: Final = 5
VALUE: Final = 6
NOTE: Final = 7

#: lupa takes time that grows with the square of a call's arguments.
MAX_SCALARS: Final = 200


def constants_of(names: dict[str, object]) -> list[object]:
    """Return the names and values of a module's whole numbers in turn, as Lua takes them."""
    found = ((name, n) for name, n in names.items() if name.isupper() and type(n) is int)
    return [each for name, n in found for each in (name.encode(), n)]
