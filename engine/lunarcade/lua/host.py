"""A game's Lua runtime, and what its bindings need of the game."""

import itertools
import os
import random
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar
from weakref import WeakSet, WeakValueDictionary

from lunarcade.assets.files import Folders, read_bytes
from lunarcade.core.director import Director
from lunarcade.core.errors import ScriptError, suggestion
from lunarcade.core.listeners import Listener
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.core.scheduler import Timer
from lunarcade.core.scripts import ScriptEngine, ScriptLink
from lunarcade.core.tasks import Task
from lunarcade.lua import declare
from lunarcade.lua.bridge import Bridge
from lunarcade.lua.shown_images import ShownImages
from lunarcade.lua.started_runs import StartedRuns
from lunarcade.lua.vm import TRUSTED_PARTS
from lunarcade.lua.wire import Reference, to_bytes
from lunarcade.transitions import Transition

N = TypeVar("N", bound=Node)

#: The modules in scripts/ on which all topics build, in the order they are loaded.
PARTS = (
    "std.system", "std.coroutines", "std.random", "scenes", "cc.class", "cc.geometry",
    "cc.singletons", "cc.node_events", "cc.events", "cc.listeners", "cc.frames",
    "cc.animation", "loading", "tasks",
)  # fmt: skip


_AUTOMATIC_HOOKS = {
    "on_enter": "onEnter",
    "on_enter_transition_did_finish": "onEnterTransitionFinish",
    "on_exit_transition_did_start": "onExitTransitionStart",
    "on_exit": "onExit",
    "on_cleanup": "onCleanup",
    "on_update": "update",
    "on_result": "onResult",
}


class SceneSource(Protocol):
    def make(self, name: str, args: object) -> Scene: ...

    def keep_until_pushed(self, scene: Scene) -> None: ...


class LuaHost:
    _whose = "game"
    is_project = False  # whether the code was written for cocos2d-x, and may rely on its quirks

    def __init__(
        self,
        vm: str,
        director: Director,
        scripts: ScriptEngine,
        scenes: SceneSource,
        modules: Folders,
        seed: int | str | None,
    ) -> None:
        import lunarcade.lua.bindings  # noqa: F401 (they declare themselves, and import this module)

        self.director, self.scripts, self.scenes, self.modules = director, scripts, scenes, modules
        self.seed = random.SystemRandom().getrandbits(48) if seed is None else seed
        self.next_id = itertools.count(1).__next__
        self.listeners: WeakValueDictionary[int, Listener] = WeakValueDictionary()
        self.timers: WeakValueDictionary[int, Timer | Task] = WeakValueDictionary()
        #: Those of the two that a file started as it loaded.
        self.claimed: WeakSet[Listener | Timer | Task] = WeakSet()
        self.runs = StartedRuns(finishes_instants=self.is_project)
        self.menu_font, self.menu_font_size = "Arial", 32.0
        self.bridge = self._connect(vm)
        self.shown_images = ShownImages(self.bridge)
        for_mod = self.bridge.account is not None
        self.bridge.invoke(b"install", (declare.listing(for_mod), self._parts(), for_mod))

    def _parts(self) -> list[str]:
        return [
            *PARTS,
            *TRUSTED_PARTS,
            "cc.actions",
            *declare.SCRIPTS,
            "cc.lacking",
            "reload.origins",
        ]

    def _connect(self, vm_name: str) -> Bridge:
        return Bridge(vm_name, self.director, self.scripts, self)

    # A game's own code is trusted. A mod's host overrides the next eight.

    def admit(self, binding: declare.Binding, args: list[Any]) -> None:
        """Raise if this runtime may not make a call."""

    def censor(self, result: Any) -> Any:
        """Return as much of a binding's result as this runtime may see."""
        return result

    def check_switch(
        self, arriving: Scene | None, leaving: Iterable[Scene], transition: Transition | None
    ) -> None:
        """Raise if this runtime may not make a change to the stack."""

    def event_name(self, name: str, listening: bool) -> str:
        """Return the name under which one of this runtime's custom events is dispatched."""
        return name

    def read_module(self, file: str) -> tuple[bytes, str] | None:
        """Return a Lua file's content and how messages name it, or None if there is none."""
        if (path := self.modules.find(file.lstrip("/"))) is None:
            return None
        shown_as = path.relative_to(self.modules.folders[0]).as_posix()
        return read_bytes(path, shown_as), shown_as

    def module_files(self) -> Iterable[str]:
        return self.modules.names()

    def find_module(self, name: str) -> tuple[bytes | None, str]:
        """Return a module's source and its file's name, or None and why not."""
        for candidate in module_files(name):
            if found := self.read_module(candidate):
                source, shown_as = found
                return clean_source(source, shown_as), shown_as
        known = (f[:-4].replace("/", ".") for f in self.module_files() if f.endswith(".lua"))
        wanted = module_files(name)[0]
        return None, f"no file '{wanted}' in the {self._whose}{suggestion(name, known)}"

    def read_script(self, file: str) -> tuple[bytes | None, str]:
        """Return the source at a path and the file's name, or None and the path."""
        if (path := self.modules.find(str(Path(file).absolute()))) is None:
            return None, file
        path, folder = Path(os.path.normpath(path)), self.modules.folders[0]
        shown_as = (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
        return clean_source(read_bytes(path, shown_as), shown_as), shown_as

    def print(self, text: str) -> None:
        print(to_bytes(text).decode(errors="replace"), flush=True)

    def tolerate(self, error: Exception) -> None:
        """Raise a fault that cocos2d-x only logs. A cocos2d-x project gets a warning instead."""
        raise error

    def __repr__(self) -> str:
        return "<Lua>"

    def ask(self, entry: bytes, *args: object) -> Any:
        """Call one of the entries in the engine's own Lua, and return its result."""
        return self.bridge.invoke(entry, args, wants_result=True)

    def ask_module(self, module: str, entry: bytes, *args: object) -> Any:
        """As `ask`, for an entry of a file in scripts/ that is loaded on first use."""
        self.ask(b"run_module", f"lunarcade.{module}")
        return self.ask(entry, *args)

    def own(self, node: N) -> N:
        """Mark a node as made by Lua, so that it is freed once nothing holds it."""
        self.scripts._link(node).made_by_script = True
        return node

    def load_scene_file(self, source: bytes, shown_as: str) -> Reference:
        """Run a scene file. Its environment goes once the result and all its scenes have."""
        script: Reference = self.ask(b"load_scene", clean_source(source, shown_as), shown_as)
        return script

    def make_scene(self, script: Reference, shown_as: str, args: object) -> Scene:
        scene = self.ask(b"make_scene", script, args)
        if not isinstance(scene, Scene):
            raise ScriptError(
                f"{shown_as}: the class that it returns must derive from cc.Scene, "
                'as in class("Name", cc.Scene)'
            )
        for hook, method in _AUTOMATIC_HOOKS.items():
            setattr(scene, hook, partial(self.call_method, scene, method))
        self.scripts._link(scene).on_free += (_drop_automatic_hooks,)
        return scene

    def call_method(self, node: Node, method: str, *args: object) -> None:
        """Call a node's Lua method, if it has one of that name."""
        if (account := self.bridge.account) is None:
            self.bridge.invoke(b"call_method", (node, method, *args))
        else:
            account.call(method, self.bridge.invoke, b"call_method", (node, method, *args))


def module_files(name: str) -> list[str]:
    """Return the files that `require` tries for a name."""
    stem = name.removesuffix(".lua").replace(".", "/")
    return [f"{stem}.lua", f"{stem}/init.lua"]


def has_automatic_hooks(node: Node) -> bool:
    return isinstance(vars(node).get("on_enter"), partial)


def _drop_automatic_hooks(link: ScriptLink, reason: str) -> None:
    for hook in _AUTOMATIC_HOOKS:
        vars(link.node).pop(hook, None)


def clean_source(source: bytes, shown_as: str) -> bytes:
    """Return a Lua file as every VM accepts it, undecoded: a comment may be in any encoding."""
    source = source.removeprefix(b"\xef\xbb\xbf")
    if source.startswith(b"\x1b"):
        raise ScriptError(f"{shown_as}:1: this is compiled Lua; use the source file")
    if source.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in source[:2]:
        raise ScriptError(f"{shown_as}:1: this is UTF-16, not UTF-8 text; save it as UTF-8")
    return b"--" + source if source.startswith(b"#!") else source
