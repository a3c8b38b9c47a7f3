"""What a recording in format 1 needs of actions, to show each frame as it was recorded.

In such a replay, jumps, Béziers, blinks and animations are played in Python, where they move on
between the callbacks of other nodes and win over the arrays. EXPONENTIAL_IN ends at 0.999, and
the start of any tween in a Spawn shows the others again.
"""

from lunarcade.core.context import current_director


class Format1:
    """The replayer puts one among the Director's services."""


def replays_format_1() -> bool:
    director = current_director.get()
    return director is not None and Format1 in director._services
