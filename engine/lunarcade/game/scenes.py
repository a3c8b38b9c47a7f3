"""Make scenes by name, from Lua and Python files alike.

A file is run when a scene is first made from it, and dropped with the last such scene.
"""

import inspect
import itertools
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from lunarcade.assets.files import Folders, descend, parts_of, read_bytes
from lunarcade.backend.hosting import is_view_class, scene_for_new_view, scene_for_view
from lunarcade.backend.startup import use_hidden_window
from lunarcade.core.data import scene_copy
from lunarcade.core.errors import AssetError, LunarcadeError, suggestion
from lunarcade.core.lifecycle import parents_first
from lunarcade.core.scene import SCENE_ADAPTERS, Scene
from lunarcade.core.scripts import ScriptLink
from lunarcade.core.typed_data import as_annotated
from lunarcade.mods.mod import NOBODY, Mod
from lunarcade.mods.running import RunningMods

if TYPE_CHECKING:
    from lunarcade.lua.host import LuaHost
    from lunarcade.lua.wire import Reference

_Source = tuple[Path, Mod | None]
_SUFFIXES = ".lua", ".py"
_next_module = itertools.count(1).__next__

SCENE_ADAPTERS.append(scene_for_view)


@dataclass(eq=False)
class _Loaded:
    make: Callable[[object], Scene]
    script: "Reference | ModuleType"
    users: int = 0


class SceneFiles:
    def __init__(self, folder: Path, mods: RunningMods, lua: Callable[[], "LuaHost"]) -> None:
        self._folder, self._mods, self._lua = folder, mods, lua
        self._director, self._scripts = mods.director, mods.scripts
        self.files = scene_folders(folder)
        self._loaded: dict[_Source, _Loaded] = {}
        self._on_import_path = False
        self._made_while_building: list[list[Scene]] = []
        #: For reloading: the name and args of each live scene, and the text behind each module.
        self.requests: dict[ScriptLink, tuple[str, object]] = {}
        self.python_sources: WeakKeyDictionary[ModuleType, bytes] = WeakKeyDictionary()
        self._not_the_games: set[str] = set()

    def locate(self, name: str) -> Path:
        return locate_scene(self.files, name)

    def check_exists(self, name: str) -> None:
        if self._from_a_mod(name, self._mods.loaded()) is None:
            self.locate(name)

    def _from_a_mod(self, name: str, mods: Iterable[Mod]) -> Mod | None:
        return next((mod for mod in mods if mod.package.spelling(_in_mod(name))), None)

    def make(self, name: str, args: object) -> Scene:
        """Make a scene from the last mod that has one of that name and works, or else the game."""
        if not isinstance(name, str):
            raise TypeError(f"a scene's name is a str, got {name!r}")
        request = name, scene_copy(args, "args")
        scene = self._make_by_name(name, scene_copy(args, "args"))
        if scene._made_by_name:
            self.requests[self._scripts._link(scene)] = request
        return scene

    def _make_by_name(self, name: str, args: object) -> Scene:
        while mod := self._from_a_mod(name, reversed(self._mods.loaded())):
            file = Path(mod.package.spelling(_in_mod(name)) or "")
            if (scene := mod.make_scene(name, partial(self._make, (file, mod), args))) is not None:
                return scene
        try:
            path = self.locate(name)
        except AssetError:
            if not any(files.spelling(_in_mod(name)) for files in self._mods.retired.values()):
                raise
            return self._stand_in(name)
        return self._make((path, None), args)

    def _stand_in(self, name: str) -> Scene:
        """Return a scene for a mod that has gone. It leaves the stack as soon as it is put on."""
        scene = Scene(name=name)
        scene._mod_account = NOBODY
        self.keep_until_pushed(scene)
        return scene

    def _make(self, source: _Source, args: object) -> Scene:
        self._made_while_building.append([])
        try:
            loaded = self._loaded.get(source) or self._load(source)
            loaded.users += 1
            try:
                scene = loaded.make(args)
            except BaseException:
                self._leave(source)
                raise
        finally:
            offspring = self._made_while_building.pop()
            for child in offspring:
                self.keep_until_pushed(child)
        scene.args, scene.name, scene._made_by_name = args, scene.name or source[0].stem, True
        self._scripts._link(scene).on_free += (partial(self._on_free, source),)
        for child in offspring:
            self._scripts._keep_until_pushed(child, scene)
        self.keep_until_pushed(scene)
        return scene

    def keep_until_pushed(self, scene: Scene) -> None:
        """Have the scene whose code is running hold `scene`."""
        if self._made_while_building:
            self._made_while_building[-1].append(scene)  # its maker does not exist yet
            return
        maker = self._director._acting_root()
        self._scripts._keep_until_pushed(scene, self if maker is None else maker)

    def close(self) -> None:
        """Forget the game's own Python modules, so that the next game can use the same names."""
        if self._on_import_path and str(self._folder) in sys.path:
            sys.path.remove(str(self._folder))
            for name, module in list(sys.modules.items()):
                file = getattr(module, "__dict__", {}).get("__file__") or ""
                top = self._folder / name.partition(".")[0]
                if name not in self._modules_before and file.startswith(str(top)):
                    del sys.modules[name]
        self._on_import_path = False

    def __repr__(self) -> str:
        return "<the game>"

    def _on_free(self, source: _Source, link: ScriptLink, reason: str) -> None:
        for node in parents_first(link.node):  # a scene that was never pushed has had no cleanup
            for task in list(node._own_tasks or ()):
                task.cancel()
        self.requests.pop(link, None)
        self._leave(source)

    def _leave(self, source: _Source) -> None:
        loaded = self._loaded[source]
        loaded.users -= 1
        if not loaded.users:
            del self._loaded[source]
            if isinstance(loaded.script, ModuleType):
                sys.modules.pop(loaded.script.__name__, None)

    def _load(self, source: _Source) -> _Loaded:
        path, mod = source
        if mod is not None:
            text, shown_as = mod.package.read(path.as_posix()), mod.shown(path.as_posix())
            loaded = _load_lua(mod.runtime(), text, shown_as)
        elif path.suffix.lower() == ".lua":
            shown_as = path.relative_to(self._folder).as_posix()
            loaded = _load_lua(self._lua(), read_bytes(path, shown_as), shown_as)
        else:
            self.open_imports()
            loaded = _load_python(path, path.relative_to(self._folder).as_posix())
            self.note_python_sources()
        self._loaded[source] = loaded
        return loaded

    def note_python_sources(self) -> None:
        """Keep the text of the game's modules that have been imported since the last call."""
        main = Path(getattr(sys.modules.get("__main__"), "__file__", None) or "").parent
        homes = self._folder, main if main.resolve() == self._folder else self._folder
        prefixes = tuple(f"{home}{os.sep}" for home in homes)
        for name in sys.modules.keys() - self._not_the_games:
            module = sys.modules[name]
            file = str(getattr(module, "__dict__", {}).get("__file__"))
            installed = "site-packages" in file or name.partition(".")[0] == "lunarcade"
            if installed or not file.startswith(prefixes) or not file.lower().endswith(".py"):
                self._not_the_games.add(name)
            elif module not in self.python_sources:
                with suppress(OSError):
                    self.python_sources[module] = Path(file).read_bytes()

    def open_imports(self) -> None:
        """Let the game's Python import the modules in its folder, and use Arcade."""
        use_hidden_window(self._director)
        if not self._on_import_path:
            sys.path.append(str(self._folder))
            self._on_import_path, self._modules_before = True, set(sys.modules)


def scene_folders(game_folder: Path) -> Folders:
    return Folders([descend(game_folder, ["scenes"]) or game_folder / "scenes"])


def locate_scene(files: Folders, name: str) -> Path:
    stem = name[: name.rindex(".")] if name.lower().endswith(_SUFFIXES) else name
    inside = ".." not in parts_of(stem) and not Path(stem).is_absolute()
    found = [path for end in _SUFFIXES if inside and (path := files.find(stem + end))]
    if len(found) > 1:
        raise AssetError(f"both scenes/{stem}.lua and scenes/{stem}.py exist; keep one")
    if not found:
        known = [f.rpartition(".")[0] for f in files.names() if f.lower().endswith(_SUFFIXES)]
        hint = suggestion(stem, known) or f"; add scenes/{stem}.lua or scenes/{stem}.py"
        raise AssetError(f"there is no scene '{name}'{hint}")
    return found[0]


def _in_mod(name: str) -> str:
    return f"scenes/{name.removesuffix('.lua')}.lua"


def _load_lua(host: "LuaHost", source: bytes, shown_as: str) -> _Loaded:
    script = host.load_scene_file(source, shown_as)
    return _Loaded(partial(host.make_scene, script, shown_as), script)


def _load_python(path: Path, shown_as: str) -> _Loaded:
    name = f"lunarcade_scene_{_next_module()}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(read_bytes(path, shown_as), path, "exec", dont_inherit=True), vars(module))
        return _Loaded(scene_maker(module, shown_as), module)
    except BaseException:
        del sys.modules[name]
        raise


def scene_maker(module: ModuleType, shown_as: str) -> Callable[[object], Scene]:
    classes = {value for value in vars(module).values() if isinstance(value, type)}
    kind = scene_class(classes, module.__name__, shown_as, is_view_class)
    if issubclass(kind, Scene):
        return partial(_construct, kind)
    return lambda args: scene_for_new_view(_construct(kind, args))


def scene_class(
    classes: set[type], module: str, shown_as: str, is_view: Callable[[type], bool]
) -> type:
    """Choose among a module's classes: its own scene or view, or else the one that it imports."""
    own = {kind for kind in classes if kind.__module__ == module}
    games = {kind for kind in classes if not _is_a_librarys(kind)}
    views, scenes = set(filter(is_view, games)), {kind for kind in games if issubclass(kind, Scene)}
    chosen = scenes & own or views & own or views or scenes
    leaves = [kind for kind in chosen if not any(kind in other.__mro__[1:] for other in chosen)]
    if len(leaves) == 1:
        return leaves[0]
    found = ", ".join(sorted(kind.__name__ for kind in leaves)) or "none"
    if leaves and chosen <= views:
        raise LunarcadeError(
            f"{shown_as}: the file must have one arcade.View; it has {found}. Move them to a "
            "module in the game's folder, and import only the first one here"
        )
    raise LunarcadeError(
        f"{shown_as}: the file must define or import one subclass of lunarcade.Scene; "
        f"it has {found}"
    )


def _is_a_librarys(kind: type) -> bool:
    module = kind.__module__
    return module.startswith(("arcade.", "lunarcade.")) and ".examples." not in module


def _construct(kind: Any, args: object) -> Any:
    """Make a scene or view with `self.args` set, and pass the data to an `__init__` that asks."""
    scene = kind.__new__(kind)
    scene.args = args
    initialise: Callable[..., None] = kind.__init__
    _, *parameters = inspect.signature(initialise).parameters.values()
    first = parameters[0] if parameters else None
    inherited = initialise is Scene.__init__ or initialise.__module__ == "arcade.application"
    if first is None or inherited or first.kind is first.VAR_POSITIONAL:
        initialise(scene)
    elif isinstance(args, dict) and first.name != "args" and _takes_keywords(parameters, args):
        initialise(scene, **{key: as_annotated(initialise, key, args[key]) for key in args})
    elif args is None and (first.default is not first.empty or first.kind is first.VAR_KEYWORD):
        initialise(scene)
    else:
        initialise(scene, as_annotated(initialise, first.name, args))
    return scene


def _takes_keywords(parameters: list[inspect.Parameter], args: dict[object, object]) -> bool:
    """Whether `__init__` names the fields one by one, and does not take the data whole."""
    first = parameters[0]
    required = first.default in (first.empty, None) and first.kind is first.POSITIONAL_OR_KEYWORD
    return len(parameters) > 1 or not required or first.name in args
