"""Play a game while recording it, replaying it or exporting it as a GIF."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lunarcade.backend import startup
from lunarcade.core.errors import ProjectError
from lunarcade.game import outputs
from lunarcade.game.game import Game
from lunarcade.play.player import Options, Player
from lunarcade.replay.gif import GIF, GifExport
from lunarcade.replay.recorder import Recorder
from lunarcade.replay.replayer import Replayer
from lunarcade.replay.writer import RECORDING


def play_recorded(
    make_game: Callable[..., Game], settings: dict[str, Any], options: Options,
    record: Path | None, replay: Path | None, gif: Path | None,
) -> int:  # fmt: skip
    """Return the exit status. `make_game` takes the keywords of `Game`, as `settings` holds."""
    if record and replay:
        raise ProjectError("a run is recorded or replayed, not both")
    files = [*options.files, (record, RECORDING), (gif, GIF)]
    if replay and any(path and outputs.is_same(path, replay) for path, _ in files):
        raise ProjectError(f"{replay} is named for two things; give each a name of its own")
    aids: list[Recorder | Replayer | GifExport] = []
    if replay is not None:
        mods, save_dir = settings.get("mods"), settings.get("save_dir")
        more = mods if isinstance(mods, list) else None
        replayer = Replayer(
            replay, make_game, save_dir and Path(save_dir), more, not options.uncapped
        )
        game = replayer.game
        options.uncapped = True  # the recording sets the pace
        aids.append(replayer)
        if options.headless and options.screenshot and replayer.recording.header.windowed:
            startup.hidden_renderer()  # with none, a render texture forgets its oldest drawings
    else:
        game = make_game(**settings)
    try:
        outputs.check(game._folder, files)
    except ProjectError:
        game.close()
        for aid in aids:
            aid.close()
        raise
    if record is not None:
        aids.append(Recorder(game, record, settings.get("entry")))
    if gif is not None:
        aids.append(GifExport(game.director, gif, repeatable=options.headless or bool(replay)))
    options.aids += aids
    status = Player(game, options).play()
    return status or max(aid.status for aid in aids)
