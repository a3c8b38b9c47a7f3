"""A mod's Lua runtime, and Python's half of its guard. scripts/sandbox/ is the other half.

Nothing that comes out of the runtime is trusted, since the mod can reach the objects that the
engine's Lua works with. So every binding is checked here, whatever Lua has checked before.
"""

import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from lunarcade.assets.files import Folders
from lunarcade.core.accounts import as_the_game
from lunarcade.core.errors import DirectorError, LunarcadeError
from lunarcade.core.listeners import DirectorEvent
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.lua import vm
from lunarcade.lua.bridge import Bridge
from lunarcade.lua.declare import SCRIPTS, Binding
from lunarcade.lua.host import PARTS, LuaHost
from lunarcade.lua.protocol import ARM, FIRST_FORM, SPILL, TICK
from lunarcade.mods import budget
from lunarcade.mods.package import is_confined
from lunarcade.transitions import Transition

if TYPE_CHECKING:
    from lunarcade.mods.mod import Mod

_DIRECTOR_EVENTS = frozenset(DirectorEvent)


class SandboxError(LunarcadeError):
    """A mod has tried something that mods may not do."""


class GuestBridge(Bridge):
    """The memory limit is on only while Lua runs: lupa dies if it meets it while converting."""

    largest_integer = 2**63 - 1

    def __init__(self, host: "GuestHost") -> None:
        self._mod = self.account = host.mod
        self.guarded = False
        super().__init__("lua54", host.director, host.scripts, host)

    def _start(self, vm_name: str) -> vm.Entries:
        repeats = self._director._witness is not None
        return vm.start_sandbox(self._dispatch, 2 * budget.DATA_VALUES, budget.DATA_BYTES, repeats)

    def invoke(
        self, target: int | bytes, args: Sequence[object], wants_result: bool = False
    ) -> Any:
        """Whatever goes wrong is the mod's failure, and the caller gets None."""
        return self._mod.call("", self.invoke_raising, target, args, wants_result)

    def invoke_raising(
        self, target: int | bytes, args: Sequence[object], wants_result: bool
    ) -> Any:
        try:
            return super().invoke(target, args, wants_result)
        finally:
            self._limit_memory(0)

    def expose(self, node: Node, tag: int) -> tuple[int, int, int, int, bytes]:
        if not self._host.may_see(node):
            raise SandboxError("that node belongs to the game or to another mod")
        _, handle, *_, class_name = super().expose(node, tag)
        return tag, handle, 0, 0, class_name

    def _limit_memory(self, size: int) -> None:
        if self._entries is not None:
            self._entries.limit_memory(size)

    def _dispatch(self, operation: int, *scalars: Any) -> Any:
        if operation == TICK:  # its answer needs no memory
            return self.guarded and (self._mod.budget.is_overrun() or self._mod.failed)
        if operation == ARM:
            return self._limit_memory(budget.MEMORY)
        self._limit_memory(0)
        self._host.call_size = len(self._spilled) + len(scalars)
        return super()._dispatch(operation if SPILL < operation < FIRST_FORM else SPILL, *scalars)


class _GuestScenes:
    def __init__(self, host: "GuestHost") -> None:
        self._host, self._scenes = host, host.mod.mods.scenes

    def make(self, name: str, args: object) -> Scene:
        receipt = self._host.mod.charge("scenes", 1)
        with as_the_game(), self._host.mod.budget.excused():
            scene = self._scenes.make(name, args)
        self._host.requested[id(scene)] = scene
        # The receipt goes with the script, which Python's cycle collector does not delay.
        self._host.scripts._link(scene).on_free += (lambda link, reason: receipt,)
        return scene

    def keep_until_pushed(self, scene: Scene) -> None:
        self._scenes.keep_until_pushed(scene)


class GuestHost(LuaHost):
    _whose = "mod"
    bridge: GuestBridge

    def __init__(self, mod: "Mod") -> None:
        self.mod, self.call_size = mod, 0
        #: The scenes that the mod has asked for by name. It may push these, whoever's they are.
        self.requested: weakref.WeakValueDictionary[int, Scene] = weakref.WeakValueDictionary()
        mods = mod.mods
        seed = None if mods.seed is None else f"{mods.seed} {mod.id}"
        super().__init__(
            "lua54", mods.director, mods.scripts, _GuestScenes(self), Folders([]), seed
        )
        self.bridge.guarded = True

    def __repr__(self) -> str:
        return f"<the mod '{self.mod.id}'>"

    def _parts(self) -> list[str]:
        return [
            *PARTS,
            "cc.actions",
            *(name for name, mods in SCRIPTS.items() if mods),
            "sandbox.mod",
        ]

    def _connect(self, vm_name: str) -> Bridge:
        return GuestBridge(self)

    def may_see(self, node: Node) -> bool:
        return node._mod_account is self.mod or id(node) in self.requested

    def admit(self, binding: Binding, args: list[Any]) -> None:
        self.mod.check_time()
        if not binding.for_mods or self.mod.failed:
            raise SandboxError("this is not available to mods")
        if not binding.takes_data and self.call_size > 2 * budget.ARGUMENT_VALUES:
            raise SandboxError(f"a mod can pass {budget.ARGUMENT_VALUES:,} values here at most")
        for arg in args:
            for value in arg if type(arg) is list else (arg,):
                self._admit_value(binding, value)

    def _admit_value(self, binding: Binding, value: object) -> None:
        if isinstance(value, str):
            if len(value) > budget.ARGUMENT_CHARACTERS and not binding.takes_data:
                raise SandboxError(
                    f"a mod can pass {budget.ARGUMENT_CHARACTERS:,} characters here at most"
                )
        elif (
            isinstance(value, Node)
            and value._mod_account is not self.mod
            and not binding.shows_scenes
        ):
            raise SandboxError("that scene is not this mod's, so it can only be pushed")

    def censor(self, result: Any) -> Any:
        if isinstance(result, Node):
            return result if self.may_see(result) else None
        if type(result) is list:
            return [item for item in result if not isinstance(item, Node) or self.may_see(item)]
        return result

    def check_switch(
        self, arriving: Scene | None, leaving: Iterable[Scene], transition: Transition | None
    ) -> None:
        if not self.mod.active:
            raise DirectorError("the mod is being unloaded")
        for scene in leaving:
            if scene._mod_account is not self.mod:
                raise DirectorError("a mod can remove only its own scenes")
        # The game would fail if it went on to push a scene that the mod had pushed first.
        if arriving and arriving._made_by_name and id(arriving) not in self.requested:
            raise DirectorError("a mod can push only the scenes that it has made or asked for")
        if transition and transition.duration > budget.TRANSITION_SECONDS:
            raise DirectorError(f"a mod's transition lasts {budget.TRANSITION_SECONDS} s at most")
        self.mod.mods.note_switch_by_mod()

    def event_name(self, name: str, listening: bool) -> str:
        """A mod's custom events are its own. It can also hear the Director's."""
        return name if listening and name in _DIRECTOR_EVENTS else f"{name}\0{self.mod.id}"

    def read_module(self, file: str) -> tuple[bytes, str] | None:
        real = self.mod.package.spelling(file)
        return (self.mod.package.read(real), self.mod.shown(real)) if real else None

    def module_files(self) -> Iterable[str]:
        return self.mod.package.names()

    def find_module(self, name: str) -> tuple[bytes | None, str]:
        stem = name.removesuffix(".lua")
        if not is_confined(stem) or ".." in stem:
            raise SandboxError(f"the module '{name}' would be outside the mod")
        return super().find_module(name)

    def print(self, text: str) -> None:
        self.mod.budget.charge_log(len(text))
        super().print(text)
