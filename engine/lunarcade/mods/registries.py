"""Content that a game declares and mods add to.

Nothing is edited in place. The entries are the game's own with each loaded mod's changes laid over
them in load order, so unloading a mod takes its changes with it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from lunarcade.core.data import plain_copy
from lunarcade.core.errors import suggestion
from lunarcade.mods.shapes import ShapeError

if TYPE_CHECKING:
    from lunarcade.mods.mod import Mod


class Change(NamedTuple):
    """One step in an entry's history: who ("game" or a mod's id) added or changed which fields."""

    by: str
    kind: str
    fields: list[str]


@dataclass(frozen=True)
class Patch:
    id: str
    kind: str  # "add" or "change"
    fields: dict[str, Any]
    place: str  # the file and line that asked for it
    receipt: object = None


class Registry(Mapping[str, dict[str, Any]]):
    """A read-only mapping from ids to copies of entries, in the order they were added."""

    def __init__(self, name: str, mods: Callable[[], Iterable["Mod"]]) -> None:
        self.name = name
        self._mods = mods
        self._shape: Any = "any"
        self._own: dict[str, dict[str, Any]] = {}
        self._merged: dict[str, dict[str, Any]] | None = None
        self._histories: dict[str, list[Change]] = {}

    def __getitem__(self, id_: str) -> dict[str, Any]:
        entry: dict[str, Any] = plain_copy(self._entries()[id_], "the entry")
        return entry

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._entries()))

    def __len__(self) -> int:
        return len(self._entries())

    def history(self, id_: str) -> list[Change]:
        """Return who has added and changed an entry, oldest first."""
        self._entries()
        return list(self._histories.get(id_, ()))

    def _entries(self) -> dict[str, dict[str, Any]]:
        if self._merged is None:
            self._merged = {id_: dict(entry) for id_, entry in self._own.items()}
            self._histories = {i: [Change("game", "add", sorted(e))] for i, e in self._own.items()}
            for mod in self._mods():
                for patch in mod.patches.get(self.name, ()):
                    self._lay_over(patch, mod.id)
        return self._merged

    def _lay_over(self, patch: Patch, by: str) -> None:
        assert self._merged is not None
        if patch.kind == "add":
            self._merged[patch.id] = dict(patch.fields)
        elif patch.id in self._merged:  # or else it was added by a mod that has since gone
            self._merged[patch.id].update(patch.fields)
        else:
            return
        self._histories.setdefault(patch.id, []).append(
            Change(by, patch.kind, sorted(patch.fields))
        )

    def _outcome(self, patch: Patch) -> dict[str, Any]:
        """Return the entry as a patch would leave it."""
        entries = self._entries()
        if patch.kind == "change" and patch.id not in entries:
            hint = suggestion(patch.id, entries)
            raise ShapeError(f"'{self.name}' has no entry '{patch.id}' to change{hint}")
        return patch.fields if patch.kind == "add" else entries[patch.id] | patch.fields
