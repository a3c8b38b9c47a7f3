"""Look a game's assets up as the engine would, without a running game."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lunarcade.assets.animations import load_animations
from lunarcade.assets.documents import reading
from lunarcade.assets.files import Folders, folded, parts_of
from lunarcade.assets.library import _IMAGE_FILES, ARCADE_PREFIX, Assets, is_font_file
from lunarcade.assets.particles import load_particles
from lunarcade.assets.sheets import _read_layout
from lunarcade.assets.sounds import SOUND_FILES
from lunarcade.assets.system_fonts import FONT_FILES
from lunarcade.checks.reference import Reference
from lunarcade.core.director import Director
from lunarcade.core.errors import AssetError, suggestion
from lunarcade.mods.assets import _within_mod
from lunarcade.mods.package import Package, is_confined

_FAMILIES = _IMAGE_FILES, SOUND_FILES, (*FONT_FILES, ".fnt"), (".plist", ".json", ".tmx", ".tmj")


class MissingError(AssetError):
    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class Library(Assets):
    """What the game sees with all its mods on or, given an `owner`, what that mod sees.

    `elsewhere` holds files that count wherever they are, for a game whose search paths are unknown.
    """

    def __init__(
        self,
        files: Folders,
        mods: Sequence[Package] = (),
        owner: Package | None = None,
        elsewhere: Iterable[Path] = (),
    ) -> None:
        super().__init__([])
        self.files, self._owner = files, owner
        self._mods = [owner, *mods] if owner else mods
        self._by_ending = {
            folded("/".join(path.parts[-count:])): path
            for path in elsewhere
            for count in range(1, len(path.parts))
        }
        #: Every file that has been found.
        self.found: set[Path] = set()
        self._director = Director()
        self._director._services[Assets] = self

    def find(self, name: str) -> Path | None:
        if self._owner and not is_confined(name.removeprefix(ARCADE_PREFIX)):
            raise AssetError(f"the path '{name}' leads outside the mod")
        files, _, rest = self._search(name)
        in_mods = (mod.file(_within_mod(name)) for mod in self._mods)
        path = self._owner and self._owner.file(_within_mod(name))
        path = path or files.find(rest) or next(filter(None, in_mods), None)
        return path or self._by_ending.get(folded("/".join(parts_of(name))))

    def locate(self, name: str, kind: str) -> Path:
        if (path := self.find(name)) is None:
            files, prefix, rest = self._search(name)
            own = self._owner.names_under("assets") if self._owner and not prefix else ()
            ends = next((each for each in _FAMILIES if name.lower().endswith(each)), "")
            alike = (other for other in (*own, *files.names()) if other.lower().endswith(ends))
            hint = suggestion(rest, alike, prefix)
            raise MissingError(f"there is no {kind} '{name}'{hint}", name)
        self.found.add(path)
        return path

    def load(self, reference: Reference) -> None:
        """Raise what loading an asset would, for its own file or for those that it names."""
        kind, name = reference.kind, reference.name
        with self._director._as_current():
            match kind:
                case "frame":
                    self._find_frame(name, reference.sheet)
                case "image or frame" if name in self._frames:
                    pass
                case "image" | "image or frame" | "sound":
                    self.locate(name, kind)
                case "media":
                    for file in self.media_under(name):
                        self.locate(file, "file or folder")
                case "font" if is_font_file(name):
                    self.font(name)
                case "sheet" | "layout":
                    layout = self.document(name, _read_layout)
                    if kind == "sheet":
                        self.locate(layout.image, "image")
                case "animations":
                    for sheet in load_animations(name)[0]:
                        self.load(reference._replace(kind="sheet", name=sheet))
                case "particles":
                    load_particles(name)
                case "map":
                    self._load_map(name)

    def _load_map(self, name: str) -> None:
        from lunarcade.assets.tiled_files import _try_out, read_map  # its parser is slow to import

        file = read_map(self, name)
        with reading(name, "a Tiled map"):
            _try_out(self, file)

    def _find_frame(self, name: str, sheet: str) -> None:
        if not sheet and name not in self._frames:
            raise MissingError(
                f"no sheet has a frame '{name}'{suggestion(name, self._frames)}", name
            )
        if sheet and name not in (cuts := self._cuts(sheet) or [name]):
            raise AssetError(f"the sheet '{sheet}' has no frame '{name}'{suggestion(name, cuts)}")

    def _cuts(self, sheet: str) -> list[str]:
        with suppress(AssetError):  # it is reported where it is loaded, if it is a sheet at all
            return list(self.document(sheet, _read_layout).cuts)
        return []

    @cached_property
    def _frames(self) -> set[str]:
        """Return the frames of every sheet there is: which are loaded may depend on the play."""
        names = [*self.files.names(), *(n for mod in self._mods for n in mod.names_under("assets"))]
        sheets = (name for name in names if name.lower().endswith((".plist", ".json")))
        return {frame for sheet in sheets for frame in self._cuts(sheet)}
