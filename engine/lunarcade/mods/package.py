"""A mod on disk: a folder or a zip, checked so that nothing in it can lead outside."""

import hashlib
import os
import stat
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lunarcade.assets.files import folded, parts_of
from lunarcade.core.errors import LunarcadeError

MANIFEST = "mod.toml"
MAX_FILES = 5000
MAX_BYTES = 64 << 20
MAX_SOURCE_BYTES = 2 << 20
MAX_DEPTH = 32


class PackageError(LunarcadeError):
    """A folder or zip cannot be used as a mod."""


def is_confined(name: str) -> bool:
    """Whether a name stays inside the folder that it starts from, on every system."""
    return not name.startswith(("/", "\\")) and ":" not in name and ".." not in parts_of(name)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def candidates(folder: Path | None) -> Iterator[Path]:
    """Yield what looks like a mod in a folder of mods."""
    for path in sorted(folder.iterdir()) if folder and folder.is_dir() else ():
        if not _is_litter(path.name) and (path.is_dir() or path.suffix.lower() == ".zip"):
            yield path


class Package:
    """A mod's files, by their names within it. A zip is unpacked when they are first needed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_zip = not path.is_dir()
        self._unpacked: tempfile.TemporaryDirectory[str] | None = None
        try:
            entries = dict(_checked(_zip_entries(path) if self._is_zip else _files(path, "")))
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
            raise PackageError(f"it cannot be read: {error}") from None
        # People zip the mod's folder as often as its content, and unzip it into one more.
        manifests = [name for name in entries if folded(name).rpartition("/")[2] == MANIFEST]
        tops = [n for n in manifests if "/" not in n] or [n for n in manifests if n.count("/") == 1]
        if len(tops) != 1:
            found = f"more than one {MANIFEST}" if tops else f"no {MANIFEST}"
            raise PackageError(
                f"it has {found}; one must be at its top, or in a single folder there"
            )
        self._top = tops[0][: -len(MANIFEST)]
        self._entries = {
            name.removeprefix(self._top): entry
            for name, entry in entries.items()
            if name.startswith(self._top)
        }
        self._by_folded = {folded(name): name for name in sorted(self._entries, reverse=True)}

    def names(self) -> list[str]:
        return list(self._entries)

    def names_under(self, folder: str) -> list[str]:
        """Return the files in a top folder, such as "assets", by their names within that."""
        return sorted(
            n.partition("/")[2] for n in self._entries if folded(n).startswith(f"{folder}/")
        )

    def spelling(self, name: str) -> str | None:
        """Return the real name of a file, given in any letter case, or None if there is none."""
        name = "/".join(parts_of(name))
        return name if name in self._entries else self._by_folded.get(folded(name))

    def read(self, name: str) -> bytes:
        entry = self._entries[self.spelling(name) or name]
        try:
            if not self._is_zip:
                return (self.path / entry).read_bytes()
            with zipfile.ZipFile(self.path) as archive, archive.open(entry) as file:
                return file.read(archive.getinfo(entry).file_size + 1)  # whatever it expands to
        except Exception as error:  # a damaged zip raises whatever its decompressor does
            raise PackageError(f"{name} cannot be read: {error}") from None

    def file(self, name: str) -> Path | None:
        """Return the path of a file, or None if the mod has none of that name."""
        if (real := self.spelling(name)) is None:
            return None
        if not self._is_zip:
            return self.path / self._entries[real]
        self._unpacked = self._unpacked or tempfile.TemporaryDirectory(prefix="lunarcade-mod-")
        path = Path(self._unpacked.name, hashlib.sha256(os.fsencode(real)).hexdigest())
        if not path.exists():
            path.write_bytes(self.read(real))
        return path

    def close(self) -> None:
        if self._unpacked is not None:
            self._unpacked.cleanup()
            self._unpacked = None


_Entry = tuple[str, int, int]  # its name as stored, its mode and its size


def _zip_entries(path: Path) -> Iterator[_Entry]:
    if path.stat().st_size > MAX_BYTES:
        raise PackageError(f"it is larger than {MAX_BYTES >> 20} MiB")
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            # The other methods can expand without bound before zipfile checks the size.
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise PackageError("it uses an unusual compression; zip it again with Deflate")
            if not info.filename.endswith(("/", "\\")):
                yield info.filename, info.external_attr >> 16, info.file_size


def _files(folder: Path, prefix: str) -> Iterator[_Entry]:
    if prefix.count("/") > MAX_DEPTH:
        raise PackageError(f"its folders are nested more than {MAX_DEPTH} deep")
    for path in sorted(folder.iterdir()):
        if not _is_litter(path.name):
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0):
                yield from _files(path, f"{prefix}{path.name}/")
            else:
                yield prefix + path.name, status.st_mode, status.st_size


def _checked(entries: Iterator[_Entry]) -> Iterator[tuple[str, str]]:
    """Yield each file's clean name and its name as stored, or refuse the whole mod."""
    total = 0
    for count, (name, mode, size) in enumerate(entries, 1):
        total += size
        if not is_confined(name):
            raise PackageError(f"the path '{name}' leads outside the mod")
        if stat.S_IFMT(mode) not in (0, stat.S_IFREG):
            raise PackageError(f"'{name}' is a link or a device; put a real file in its place")
        if count > MAX_FILES or total > MAX_BYTES:
            raise PackageError(f"it holds more than {MAX_FILES:,} files or {MAX_BYTES >> 20} MiB")
        if name.lower().endswith((".lua", ".toml")) and size > MAX_SOURCE_BYTES:
            raise PackageError(f"'{name}' is larger than {MAX_SOURCE_BYTES >> 20} MiB")
        if not any(map(_is_litter, parts := parts_of(name))):
            yield "/".join(parts), name
