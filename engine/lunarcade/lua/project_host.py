"""The Lua runtime of a cocos2d-x project, in which an error is reported and the game goes on."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from lunarcade.assets.files import read_bytes
from lunarcade.assets.forgiving import ForgivingAssets
from lunarcade.assets.project import Project
from lunarcade.assets.search_paths import SearchPaths
from lunarcade.core.director import Director
from lunarcade.core.errors import AssetError, ScriptError
from lunarcade.core.scripts import ScriptEngine
from lunarcade.lua.bridge import Bridge
from lunarcade.lua.declare import Binding
from lunarcade.lua.host import LuaHost, SceneSource, clean_source
from lunarcade.nodes.navigator import navigator_of

_PARTS = (
    "project.clock", "project.collector", "project.errors", "project.files", "project.objects",
    "project.network", "project.constructors", "project.standard", "project.basics",
    "project.start",
)  # fmt: skip
#: In cocos2d-x these are made even if an image of theirs is missing. Other calls then give nil.
_WIDGETS = "cc.MenuItem", "cc.Control", "ccui."
_NOT_WIDGETS = "ccui.Scale9Sprite"
#: What cocos2d-x lacks keeps its errors.
_STRICT = "private", "lunarcade"


class _ForgivingBridge(Bridge):
    def invoke(
        self, target: int | bytes, args: Sequence[object], wants_result: bool = False
    ) -> Any:
        try:
            return super().invoke(target, args, wants_result)
        except ScriptError as error:
            self._host.report(error)
            return None

    def _wrapped(self, binding: Binding, run: Callable[..., Any]) -> Callable[..., Any]:
        owner, assets = binding.owner, self._host.assets
        is_widget = owner.startswith(_WIDGETS)

        def forgiving(*args: Any) -> Any:
            try:
                if not is_widget:
                    return run(*args)
                with assets.giving_blanks(owner != _NOT_WIDGETS):
                    return run(*args)
            except AssetError as error:
                assets.warn(error)
                return None

        return run if owner in _STRICT else forgiving


class ProjectHost(LuaHost):
    modules: SearchPaths
    is_project = True

    def __init__(
        self,
        vm: str,
        director: Director,
        scripts: ScriptEngine,
        scenes: SceneSource,
        assets: ForgivingAssets,
        seed: int | None,
        project: Project,
        report: Callable[[Exception], object],
    ) -> None:
        self.project, self.assets, self.report = project, assets, report
        self._caught: deque[tuple[int, str, ScriptError]] = deque(maxlen=8)
        navigator_of(director).waits_to_be_asked = True  # a stray key must not press Quit
        super().__init__(vm, director, scripts, scenes, assets.files, seed)

    def _parts(self) -> list[str]:
        return [*super()._parts(), *_PARTS]

    def _connect(self, vm_name: str) -> Bridge:
        return _ForgivingBridge(vm_name, self.director, self.scripts, self)

    def run_entry(self) -> None:
        self.ask(b"run_entry", *self.source_of(self.project.entry))

    def source_of(self, path: Path) -> tuple[bytes, str]:
        shown_as = self.modules.shown(path)
        source = read_bytes(path, shown_as)
        if self.director._witness is not None and self.modules.is_players(path):
            self.director._witness.check_script(source, shown_as)
        return clean_source(source, shown_as), shown_as

    def read_module(self, file: str) -> tuple[bytes, str] | None:
        path = self.modules.find(file) or self.modules.find(file.lstrip("/"))
        return self.source_of(path) if path else None

    def read_script(self, file: str) -> tuple[bytes | None, str]:
        if path := self.modules.find(file):
            return self.source_of(path)
        if self.modules.find(file + "c"):
            raise AssetError(f"{file}c is compiled Lua; use the source file")
        return None, file

    def tolerate(self, error: Exception) -> None:
        self.assets.warn(error)

    def note_caught(self, message: str, error: ScriptError) -> None:
        """Remember an error that the game has caught. It counts if it is printed in this frame."""
        self._caught.append((self.director.frame_count, message, error))

    def note_output(self, text: str) -> None:
        for frame, message, error in self._caught:
            if frame == self.director.frame_count and message in text:
                self.report(error)

    def print(self, text: str) -> None:
        super().print(text)
        self.note_output(text)
