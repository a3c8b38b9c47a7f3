"""One mod from its loading to its unloading: the account that all it does is charged to."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any

from lunarcade.assets.library import Assets
from lunarcade.core.accounts import Resource, current_account
from lunarcade.core.errors import ScriptError
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.mods import budget
from lunarcade.mods.assets import GuestAssets
from lunarcade.mods.budget import Budget, BudgetError
from lunarcade.mods.catalog import Installed
from lunarcade.mods.registries import Patch
from lunarcade.mods.saved_data import SavedData

if TYPE_CHECKING:
    from lunarcade.lua.wire import Reference
    from lunarcade.mods.running import RunningMods
    from lunarcade.mods.sandbox import GuestHost

#: A function of the mod, and the receipt for keeping it.
Handler = tuple["Reference", object]


class Mod:
    active: bool  # until it is unloaded
    failed: bool

    def __init__(self, installed: Installed, mods: "RunningMods") -> None:
        self.manifest, self.package, self.mods = installed.manifest, installed.package, mods
        self.id = self.manifest.id
        witness = mods.director._witness
        self.budget = Budget(partial(witness.overrun, self.id) if witness else None)
        self.saved = SavedData(mods.player_folder / "mod-data" / f"mod-{self.id}.json", self.budget)
        self.services: dict[type, Any] = {
            Assets: GuestAssets(mods.assets.files.folders, mods, self)
        }
        self.handlers: dict[str, list[Handler]] = {}
        self.layer_handlers: dict[str, list[Handler]] = {}
        self.exports: dict[str, tuple[Any, object]] = {}
        self.patches: dict[str, list[Patch]] = {}
        self.layers: dict[int, Node] = {}  # the nodes that hold what it adds to the game's layers
        self.active, self.failed = True, False
        self.host: GuestHost | None = None
        self._occasion = "a callback"

    def shown(self, file: str) -> str:
        """Return how one of the mod's files is named in messages."""
        return f"mods/{self.package.path.name}/{file}"

    def load(self) -> None:
        self.call("its loading", self._run_main)

    def _run_main(self) -> None:
        for name in self.package.names_under("scenes"):
            if name.lower().endswith(".py"):
                raise ScriptError(f"{self.shown(f'scenes/{name}')}: a mod's scenes must be Lua")
        if self.package.spelling("main.lua"):
            self.runtime().ask(b"run_main")

    def runtime(self) -> "GuestHost":
        """Return the mod's Lua runtime. A mod that is only assets never needs one."""
        if self.host is None:
            # Apart, since time is given back only at the end, and starting the runtime checks it.
            with self.budget.excused():
                import lunarcade.lua.bindings
                import lunarcade.mods.bindings  # noqa: F401 (they declare themselves)
                from lunarcade.mods.sandbox import GuestHost
            with self.budget.excused():
                self.host = GuestHost(self)
        return self.host

    def charge(self, resource: Resource, amount: float) -> object:
        return self.budget.charge(resource, amount)

    def excused(self) -> AbstractContextManager[None]:
        return self.budget.excused()

    def check_time(self) -> None:
        self.budget.check_time()

    def call(self, occasion: str, function: Callable[..., Any], *args: object) -> Any:
        if self.failed:
            return None
        outer, token = self._occasion, current_account.set(self)
        self._occasion, caller = occasion or outer, self.mods.acting
        self.mods.acting = self
        try:
            with self.budget:
                if caller is None or caller is self:
                    result = function(*args)
                else:  # through the game, as when one mod's call makes it emit an event
                    with caller.budget.excused():
                        result = function(*args)
            return None if self.failed else result
        except Exception as error:
            self.fail(self._occasion, error)
            return None
        finally:
            self._occasion, self.mods.acting = outer, caller
            current_account.reset(token)

    def fail(self, occasion: str, error: Exception) -> None:
        """Report the mod's first failure. None of its code runs after this."""
        if not self.failed:
            self.failed = True
            self.mods.note_failure(self, occasion, self._explained(error))

    def _explained(self, error: Exception) -> Exception:
        """Put the reason for which the guard stopped the mod in place of the error that did it."""
        reason = self.budget.overrun
        if reason is None and str(error).endswith("not enough memory"):
            reason = f"over its budget of {budget.MEMORY >> 20} MiB of memory"
        if reason is None or not isinstance(error, ScriptError):
            return BudgetError(reason) if reason else error
        place = "{}:{}: ".format(*error.frames[-1]) if error.frames else ""
        return ScriptError(place + reason, error.frames)

    def make_scene(self, name: str, make: Callable[[], Scene]) -> Scene | None:
        def checked() -> Scene:
            scene = make()
            if scene._mod_account is not self or scene._held_as_root_by is not None:
                raise ScriptError(f"the scene '{name}' must be a new one, and must not push itself")
            return scene

        scene: Scene | None = self.call(f"the making of its scene '{name}'", checked)
        return scene

    def detach(self) -> None:
        """Take what the mod has put into the game out of it, apart from its scenes."""
        for layer in list(self.layers.values()):
            layer.remove_from_parent()
        self.layers.clear()
        if self.host is not None:
            for timer in list(self.host.timers.values()):
                timer.cancel()
            for listener in list(self.host.listeners.values()):
                listener.remove()

    def close(self) -> None:
        """Drop the runtime, once the last of the mod's scenes has been released."""
        self.detach()
        self.failed = True  # so that nothing more is run or reported
        self.saved.flush()
        if self.host is not None:
            self.mods.scripts._release_all_of(self.host)
            self.host.bridge.close()
        self.host = None
        for holdings in (
            self.handlers,
            self.layer_handlers,
            self.exports,
            self.patches,
            self.services,
        ):
            holdings.clear()


#: The account of a scene that stands in for one of a mod which has gone.
NOBODY = Mod.__new__(Mod)
NOBODY.active, NOBODY.failed = False, True
