"""Visual effects for a change of scene. Every stack call of the Director takes one."""

from lunarcade.transitions.effect import Transition
from lunarcade.transitions.fades import Fade
from lunarcade.transitions.picture import Picture
from lunarcade.transitions.slides import SlideInB, SlideInL, SlideInR, SlideInT

__all__ = ["Fade", "Picture", "SlideInB", "SlideInL", "SlideInR", "SlideInT", "Transition"]
