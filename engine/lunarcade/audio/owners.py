"""Work out which scene a sound belongs to, when the call does not say.

That is the scene whose code is running. But a scene's constructor runs while another is on
screen, and nothing marks where it ends. So a sound goes to a scene that had just been made when
the sound began, if that scene has joined the stack by the next switch point.
"""

from lunarcade.audio.playback import Playback
from lunarcade.core.director import Director
from lunarcade.core.node import Node
from lunarcade.core.scheduler import next_stamp


class Owners:
    def __init__(self, director: Director) -> None:
        self._director = director
        self._since = 0
        #: When each new sound began, and the ids of the scenes that were on the stack by then.
        self._unsettled: dict[Playback, tuple[int, set[int]]] = {}

    def give(self, playback: Playback, owner: Node | None) -> None:
        self._unsettled.pop(playback, None)
        playback._belong_to(owner)

    def give_to_acting_scene(self, playback: Playback) -> None:
        director = self._director
        root = director._acting_root()
        playback._belong_to(director._stack.top if root is None or root._cleaned_up else root)
        self._unsettled = {p: entry for p, entry in self._unsettled.items() if not p.done}
        self._unsettled[playback] = next_stamp(), set(map(id, director._stack))

    def settle(self) -> None:
        """Call this just before the switch point."""
        for playback, (began, stacked) in self._unsettled.items():
            made = [
                scene
                for scene in self._director._stack
                if self._since < scene._birth_stamp < began and id(scene) not in stacked
            ]
            if made and not playback.done:
                playback._belong_to(made[0])
        self._unsettled.clear()
        self._since = next_stamp()
