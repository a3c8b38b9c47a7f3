"""What every transition is: progress in, and how to draw two scenes out."""

from collections.abc import Iterable

from lunarcade.core.switcher import Timed
from lunarcade.transitions.picture import Picture


class Transition(Timed):
    """A visual effect between two scenes. It holds no state, so one can serve many switches.

    To make your own, override `draw`. A duration of 0 gives a plain switch.
    """

    def draw(self, progress: float, old: Picture, new: Picture) -> Iterable[Picture]:
        """Return what to draw over black, back to front, as `progress` goes from 0 to 1."""
        raise NotImplementedError(f"{type(self).__name__} must define draw(progress, old, new)")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.duration})"
