"""What every transition is: progress in, and how to draw two scenes out."""

from collections.abc import Iterable, Mapping, Sequence

from lunarcade.core.switcher import Timed
from lunarcade.transitions.picture import Picture


class Transition(Timed):
    """A visual effect between two scenes. It holds no state, so one can serve many switches.

    To make your own, override `draw`. A duration of 0 gives a plain switch.
    """

    #: Set this if the effect moves pictures about. As an overlay comes or goes, the scenes below
    #: it then stay put, and the pictures hold only what differs, on a clear background.
    layered = False

    def draw(self, progress: float, old: Picture, new: Picture) -> Iterable[Picture]:
        """Return what to draw, back to front, as `progress` goes from 0 to 1."""
        raise NotImplementedError(f"{type(self).__name__} must define draw(progress, old, new)")

    def _is_layered(self, brings_a_scene: bool) -> bool:
        return self.layered

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.duration})"


class Shader(Transition):
    """A transition written in GLSL, as one function: `vec4 transition(vec2 uv)`.

    It can use `getFromColor(uv)` and `getToColor(uv)` for the two scenes, `progress`, and `ratio`,
    the screen's width over its height. `uniforms` sets any others that the source declares.
    """

    def __init__(
        self,
        duration: float,
        source: str,
        uniforms: Mapping[str, float | Sequence[float]] | None = None,
    ) -> None:
        super().__init__(duration)
        if not isinstance(source, str) or "transition" not in source:
            raise ValueError("a shader's source must define vec4 transition(vec2 uv)")
        self.source, self.uniforms = source.removeprefix("\ufeff"), dict(uniforms or {})
