"""Give a game's Python a saved scene file or module, and its importers the new values."""

import importlib.util
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from types import ModuleType

from lunarcade.assets.files import read_bytes
from lunarcade.core.lifecycle import parents_first
from lunarcade.game.game import Game
from lunarcade.game.scenes import scene_maker
from lunarcade.reload.outcome import Outcome, warn_of_old_callback
from lunarcade.reload.python_edit import ModuleEdit
from lunarcade.reload.python_statements import reloadable_code


def reload_python(
    game: Game, path: Path, shown_as: str, on_edit: Callable[[bytes, bytes], None]
) -> Outcome:
    """After an error the game's code is as it was."""
    outcome, missed = Outcome(), set[int]()
    source, scenes = read_bytes(path, shown_as), game._scenes
    with suppress(OSError):  # within a second, the cached bytecode would pass for current
        Path(importlib.util.cache_from_source(str(path))).unlink()
    importlib.invalidate_caches()
    compile(source, path, "exec", dont_inherit=True)
    texts = _live_sources(game, real := path.resolve())
    edited = [
        module
        for module, text in texts.items()
        if text != source and Path(str(module.__file__)).resolve() == real
    ]
    with ExitStack() as undo:
        for module in edited:
            renewed: dict[str, set[str]] = {}
            (edit := ModuleEdit(module, renewed, undo)).apply(texts[module], source)
            missed |= edit.missed
            importers = _tell_importers(texts | {module: source}, renewed, undo)
            if any(each.needs_restart for each in (edit, *importers)):
                outcome.advise("start the game again to run the main file's other statements")
        makers = {
            loaded: scene_maker(loaded.script, file.relative_to(game._folder).as_posix())
            for (file, _), loaded in scenes._loaded.items()
            if edited and isinstance(loaded.script, ModuleType)
        }
        undo.pop_all()
    for loaded, make in makers.items():
        loaded.make = make
    for module in edited:
        is_main = module.__name__ == "__main__"
        if reloadable_code(texts[module], is_main) != reloadable_code(source, is_main):
            outcome.changed = True
            on_edit(texts[module], source)
    for line in sorted(missed):
        warn_of_old_callback(shown_as, line)
    scenes.python_sources.update(dict.fromkeys(edited, source))
    scenes.note_python_sources()
    for root in game.director._running_roots() if edited else ():
        for node in parents_first(root):
            if node.is_running and not node._update_chosen and node._wants_updates():
                node._choose_own_update(node._call_update, stamp=node._birth_stamp)
    return outcome


def _live_sources(game: Game, saved: Path) -> dict[ModuleType, bytes]:
    """Return the text that each module was made from."""
    sources = game._scenes.python_sources
    noted = set(sources)
    game._scenes.note_python_sources()
    for module in set(sources) - noted:  # imported unnoticed, and perhaps saved since
        if Path(str(module.__file__)).resolve() == saved:
            sources[module] = b""
    return {each: text for each, text in sources.items() if sys.modules.get(each.__name__) is each}


def _tell_importers(
    texts: dict[ModuleType, bytes], renewed: dict[str, set[str]], undo: ExitStack
) -> list[ModuleEdit]:
    """Run again what other modules have made of renewed names, as by `from x import SPEED`."""
    waiting, edits = list(renewed), []
    told = set()
    while waiting:
        name = waiting.pop(0)
        word = name.rpartition(".")[2].encode()
        for module, text in texts.items() if renewed[name] else ():
            other = module.__name__
            if other != name and (name, other) not in told and word in text:
                told.add((name, other))
                news = {name: renewed[name]}
                edits.append(ModuleEdit(module, news, undo))
                edits[-1].apply(text, text)
                renewed[other] = renewed.get(other, set()) | news[other]
                waiting.append(other)
    return edits
