"""Go to a scene that could not be made, once it is mended, since a game may never ask again."""

import re
import traceback
from dataclasses import dataclass
from pathlib import Path

from lunarcade.core.scene import Scene
from lunarcade.game.game import Game
from lunarcade.game.scenes import SceneFiles
from lunarcade.game.traceback import Diagnosis, causes, source_lines

_SWITCH = re.compile(r"(push|replace)(?:Scene|_scene)\(")
#: The call that takes a new scene is looked for this far from the line that makes it.
_LINES_BEFORE, _LINES_AFTER = 1, 3


@dataclass
class FailedSwitch:
    request: tuple[str, object]
    pushes: bool
    top: Scene | None
    #: The file and the text of the line that asked for the scene.
    file: Path
    line: str

    def carry_out(self, game: Game) -> None:
        """Do nothing if the game has moved on, or now asks for something else. This may raise."""
        director = game.director
        if director._stack.top is not self.top or self.line not in source_lines(self.file):
            return
        with director._as_current():
            switch = director.push_scene if self.pushes else director.replace_scene
            switch(game.scene(*self.request))


def failed_switch(game: Game, error: Exception, diagnosis: Diagnosis) -> FailedSwitch | None:
    """The scene never reached the Director, so only the game's text says what it was for."""
    frames = (frame for link in causes(error) for frame, _ in traceback.walk_tb(link.__traceback__))
    maker = next((frame for frame in frames if frame.f_code is SceneFiles.make.__code__), None)
    if maker is None or (request := maker.f_locals.get("request")) is None:
        return None
    for file, number, _ in diagnosis.frames:
        lines = source_lines(path := game._folder / file)
        near = lines[number - 1 : number + _LINES_AFTER] + lines[: number - 1][-_LINES_BEFORE:]
        if (found := _SWITCH.search("\n".join(near))) and "scene" in lines[number - 1]:
            top = game.director._stack.top
            return FailedSwitch(request, found[1] == "push", top, path, lines[number - 1])
    return None
