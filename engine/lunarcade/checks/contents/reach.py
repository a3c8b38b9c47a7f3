"""Follow the names in a game, from its first files to all that they lead to.

Only a file that has been reached names others. So a test, a note or a maker's tool names nothing.
"""

import fnmatch
import os
import re
import sys
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from importlib.machinery import all_suffixes

from lunarcade.assets.files import folded, parts_of
from lunarcade.assets.library import ARCADE_PREFIX
from lunarcade.checks.contents.mentions import Mention, is_really_a_test, mentions_in
from lunarcade.checks.contents.tree import NEVER, Entry, Reason

MEDIA = re.compile(r"\.(png|jpe?g|webp|gif|bmp|tga|wav|ogg|mp3|flac|mp4|[ot]t[fc])$", re.IGNORECASE)
#: The endings of the files that a module's name may stand for.
_MODULE_FILES = {".lua": [".lua", "/init.lua"], ".py": [*all_suffixes(), "/__init__.py"]}
#: What a name with a gap in it brings in.
_PAST_A_GAP = frozenset({Reason.OUTSIDE, Reason.IGNORED, Reason.TEST})
#: Where in its assets a mod replaces one of Arcade's files.
_OVERRIDES = "resources/"
_MAX_DATA_BYTES = 64 << 20


class Reach:
    """What one party reaches: the game, or a mod.

    `usual` are the folders in which the engine looks a name up, and `scenes` is where it finds
    scenes. A folder that the code names may be a search path, and joins the first.
    """

    def __init__(self, usual: Iterable[Entry | None], scenes: Entry | None) -> None:
        self._usual, self._scenes = list(filter(None, usual)), scenes
        #: Each file, and the name of the first that named it.
        self.files: dict[Entry, str] = {}
        #: The folders that a name leads into, even if the file is not there yet.
        self.folders: set[Entry] = set()
        #: The languages in which the game loads modules whose names it works out in play.
        self.computes: set[str] = set()
        #: The names that lead up and out of the game's folder, to a file that is there.
        self.beyond: set[str] = set()
        self._places: set[Entry] = set()
        self._by_first_part: dict[str, list[Entry]] = {}
        self._first_parts: list[str] = []  # in order
        self._endings: set[str] = set()  # what the code puts after a name, such as ".png"
        self._endings_tried: set[str] = set()
        self._words: set[str] = set()
        self._mentions: dict[tuple[Mention, Entry], str] = {}
        self._waiting: list[tuple[Mention, Entry]] = []
        self._unread: list[Entry] = []
        for folder in self._usual:
            self._add_place(folder)

    def add(self, files: Iterable[Entry | None], named_by: str = "") -> None:
        for file in files:
            if file and not file.is_folder and file not in self.files and not file.reasons & NEVER:
                self.files[file] = named_by
                self._unread.append(file)

    def hear(self, mentions: Iterable[Mention], home: Entry, named_by: str) -> None:
        for mention in sorted(mentions):
            if (mention, home) not in self._mentions:
                self._mentions[mention, home] = named_by
                self._waiting.append((mention, home))
                self._words.add(mention.text.strip("/"))

    def kept(self, name: str) -> list[Entry]:
        """Return what a name in `keep` stands for: a file, a folder's files or a pattern's."""
        found = [entry for folder in self._usual if (entry := folder.find(name))]
        self.folders.update(entry for entry in found if entry.is_folder)
        pattern = name if "*" in name else f"{name}/*"
        return found + [file for folder in self._usual for file in _matching(folder, pattern)]

    def follow(self) -> None:
        """Go on until nothing is new. A new folder or ending may give old names a new meaning."""
        known = None
        while known != (known := (len(self._mentions), len(self._places), len(self._endings))):
            self._waiting, self._endings_tried = list(self._mentions), set()
            while self._unread or self._waiting:
                if self._unread:
                    self._read(self._unread.pop())
                else:
                    key = self._waiting.pop()
                    self.add(list(self._meanings(*key)), self._mentions[key])

    def _read(self, file: Entry) -> None:
        assert file.parent is not None
        if MEDIA.search(file.name) or file.path.stat().st_size > _MAX_DATA_BYTES:
            return
        self.hear(mentions_in(file.name, file.path.read_bytes()), file.parent, file.name)
        if file.path.suffix.lower() in (".plist", ".json"):  # a sheet need not name its image
            self.add([file.parent.find(f"{file.path.stem}.png")], file.name)
        elif file.path.suffix == ".py":
            self.add((folder.find("__init__.py") for folder in file.above()), file.name)

    def _add_place(self, folder: Entry) -> None:
        if folder not in self._places:
            self._places.add(folder)
            for name in folder.children:
                if name not in self._by_first_part:
                    insort(self._first_parts, name)
                self._by_first_part.setdefault(name, []).append(folder)

    def _meanings(self, mention: Mention, home: Entry) -> Iterator[Entry | None]:
        text, language, use = mention
        if use == "write":  # the game needs the folder, and not what its maker's runs left there
            self.folders.update(self._exactly(text.lstrip("*/").rpartition("/")[0], home))
            return
        if language and text.startswith("*"):
            self.computes.add(language)
            if home.find("__init__.py"):  # a package that loads whatever it holds
                yield from (file for file in home.files() if file.name.endswith(".py"))
        for each in [language] if language else sorted(self.computes):
            yield from self._modules(text, each, home, is_sure=bool(language))
        if not language:
            yield from self._scenes_named(text)
            path = text.replace("\\", "/").replace(ARCADE_PREFIX, _OVERRIDES)
            # A plain word, such as the key "token", is no reason to ship a file of that name.
            is_word = not use and not re.search(r"[./*]", path)
            yield from (f for f in self._files(path, home) if not is_word or "." in f.path.name)

    def _exactly(self, name: str, home: Entry) -> Iterator[Entry]:
        if parts := parts_of(name):
            places = self._places if parts[0] == ".." else self._by_first_part.get(folded(parts[0]))
            for folder in home, *(places or ()):
                if entry := folder.find(name):
                    yield entry

    def _like(self, pattern: str, home: Entry) -> Iterator[Entry]:
        start = folded(pattern.partition("*")[0])
        first = parts_of(start)[0] if parts_of(start) else ".."
        if first == "..":
            places = self._places
        else:
            names = [first] if "/" in start else _starting_with(self._first_parts, first)
            places = {folder for name in names for folder in self._by_first_part.get(name, ())}
        return (file for folder in {home, *places} for file in _matching(folder, pattern))

    def _modules(self, name: str, language: str, home: Entry, is_sure: bool) -> Iterator[Entry]:
        stem = name.removesuffix(language).replace(".", "/").lstrip("*/")
        if language == ".py" and stem.partition("/")[0] in sys.stdlib_module_names:
            return  # Python's own module comes first
        if not is_sure:
            for folder in self._exactly(stem, home):
                if folder.is_folder and folder.name.endswith(stem):
                    self._add_place(folder)
        look = self._like if "*" in stem else self._exactly
        for ending in _MODULE_FILES[language] if stem else ():
            found = look(stem + ending, home)
            yield from found if is_sure and "*" not in stem else filter(is_playable, found)

    def _scenes_named(self, name: str) -> Iterator[Entry | None]:
        stem = re.sub(r"\.(lua|py)$", "", name)
        for ending in _MODULE_FILES if self._scenes and not name.startswith("*") else ():
            assert self._scenes is not None
            if "*" in name:
                yield from filter(is_playable, _matching(self._scenes, stem + ending))
            elif ".." not in parts_of(stem):
                yield self._scenes.find(stem + ending)

    def _files(self, text: str, home: Entry) -> Iterator[Entry]:
        name = re.sub(r"^(\*?/)+", "", text)  # an unknown folder is likely one of the game's
        if name.startswith("*"):
            yield from self._with_ending(name.lstrip("*"))
            if name[1:2] in (".", "_", "-"):
                return
            name = name.lstrip("*")
        if "*" in name:
            yield from self._with_gap(name, home)
            return
        found = list(self._exactly(name, home))
        if not found and name.startswith("../"):
            places = (folder.path / name for folder in (home, *self._usual))
            self.beyond.update([name] if any(map(os.path.isfile, places)) else [])
        for entry in found:
            if not entry.is_folder:
                yield entry
            elif "/" in text or entry.path.name == name:
                self._add_place(entry)
                self.folders.add(entry)
                if entry not in self._usual and ("/" in text or entry.parent in self._usual[1:]):
                    yield from (f for f in _matching(entry, "*") if MEDIA.search(f.name))
        for ending in tuple(self._endings):
            yield from self._exactly(name + ending, home)
        folder, _, last = name.rpartition("/")
        for parent in self._exactly(folder, home):
            self.folders.add(parent)
            for inner in parent if not found else ():  # the subfolder of a resolution
                if inner.is_folder and inner.path.name in self._words:
                    yield from filter(None, [inner.find(last)])
        if not found and last and "." not in last and (folder or last[-1] in "_-"):
            yield from self._with_gap(f"{name}*", home)

    def _with_ending(self, ending: str) -> Iterator[Entry]:
        """The start of such a name is one of the game's strings, or a folder that it names."""
        if re.fullmatch(r"[^*]*\.\w+", ending) and ending not in self._endings_tried:
            self._endings_tried.add(ending)
            self._endings.add(ending)
            for folder in self._places.difference(self._usual):
                yield from (f for f in _matching(folder, f"*{ending}") if f.parent is folder)

    def _with_gap(self, pattern: str, home: Entry) -> Iterator[Entry]:
        """A pattern that hardly looks like a path may be any text, and brings in only media."""
        start = pattern.partition("*")[0]
        folders = list(self._exactly(start.rpartition("/")[0], home))
        self.folders.update(folders)
        is_usual = start.endswith("/") and any(f in self._usual for f in folders or self._usual)
        is_path = re.search(r"\.\w+$", pattern) or ("/" in start and not is_usual)
        if parts_of(start):
            files = filter(is_playable, self._like(pattern, home))
            yield from (file for file in files if is_path or MEDIA.search(file.name))


def is_playable(file: Entry) -> bool:
    is_suspect = Reason.TEST in file.reasons and file.name.endswith(".py")
    return not (is_suspect and is_really_a_test(file.path.read_bytes()))


def _matching(folder: Entry, pattern: str) -> Iterator[Entry]:
    """Yield the files that fit a pattern, whose `*` may stand for folders too."""
    start, _, rest = pattern.partition("*")
    above, _, first = start.rpartition("/")
    if (parent := folder.find(above)) is None:
        return
    past = parent.reasons | _PAST_A_GAP
    past |= {Reason.HIDDEN} if first.startswith(".") else set()
    past |= {Reason.RECORDING} if re.search(r"\.\w+$", rest) else set()
    first, skipped = folded(first), len(parent.name) + bool(parent.name)
    wanted = re.sub(r"[\[?]", r"[\g<0>]", f"{first}*{folded(rest)}")
    for name in _starting_with(parent.names, first):
        for entry in parent.children[name]:
            for file in entry.files(past):
                if fnmatch.fnmatchcase(folded(file.name[skipped:]), wanted):
                    yield file


def _starting_with(ordered: list[str], start: str) -> list[str]:
    return ordered[bisect_left(ordered, start) : bisect_left(ordered, start + chr(sys.maxunicode))]
