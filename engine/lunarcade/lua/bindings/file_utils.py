"""cc.FileUtils: search paths, and whole files by name. Mods get none of it."""

import plistlib
import posixpath
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from lunarcade.assets.documents import read_document, reading
from lunarcade.assets.library import Assets
from lunarcade.assets.search_paths import SearchPaths
from lunarcade.core.errors import AssetError
from lunarcade.lua.convert import Data
from lunarcade.lua.declare import LuaClass, script
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import to_bytes

files_api = LuaClass("cc.FileUtils", None)
script("cc.platform")


def _files(host: LuaHost) -> SearchPaths:
    return cast(SearchPaths, host.director._services[Assets].files)


def _as_folder(path: Path | str) -> str:
    text = str(path).replace("\\", "/")
    return text and text.rstrip("/") + "/"


@files_api.static("purgeCachedEntries")
def look_again(host: LuaHost) -> None:
    """Forget what was loaded under a name that now leads to another file."""
    host.director._services[Assets].forget_names(_files(host).moved())


@files_api.static("addSearchPath")
def add_search_path(host: LuaHost, path: str, front: bool = False) -> None:
    """Look for files in one more folder, after or before the others."""
    files = _files(host)
    files.paths.insert(0 if front else len(files.paths), files.absolute(path))
    files.paths = list(dict.fromkeys(files.paths))
    look_again(host)


@files_api.static("setSearchPaths")
def set_search_paths(host: LuaHost, paths: list[str]) -> None:
    """Look for files in these folders, and then in the usual ones."""
    files = _files(host)
    files.paths = [files.absolute(path) for path in paths]
    look_again(host)


@files_api.static("getSearchPaths", "getOriginalSearchPaths")
def get_search_paths(host: LuaHost) -> list[str]:
    """Return the folders in which files are looked for first."""
    return [_as_folder(path) for path in _files(host).paths]


@files_api.static("addSearchResolutionsOrder")
def add_resolution(host: LuaHost, folder: str, front: bool = False) -> None:
    """Also look for each file in a subfolder of this name."""
    order = get_resolutions(host)
    set_resolutions(host, [folder, *order] if front else [*order, folder])


@files_api.static("setSearchResolutionsOrder")
def set_resolutions(host: LuaHost, folders: list[str]) -> None:
    """Look for each file in these subfolders, and then outside them."""
    order = [*(_as_folder(folder).lstrip("/") for folder in folders), ""]
    _files(host).resolutions = list(dict.fromkeys(order))
    look_again(host)


@files_api.static("getSearchResolutionsOrder")
def get_resolutions(host: LuaHost) -> list[str]:
    """Return the subfolders in which each file is looked for."""
    return _files(host).resolutions


@files_api.static("setFilenameLookupDictionary")
def set_aliases(host: LuaHost, names: Data) -> None:
    """Have each key of a table stand for the file that its value names."""
    if not isinstance(names, dict):
        raise TypeError("give a table from names to file names")
    _files(host).aliases = {str(name): str(file) for name, file in names.items()}
    look_again(host)


@files_api.static("loadFilenameLookup", "loadFilenameLookupDictionaryFromFile")
def load_aliases(host: LuaHost, name: str) -> None:
    """As setFilenameLookupDictionary, with the `filenames` of a property list."""
    set_aliases(host, cast(Any, get_value_map(host, name)).get("filenames", {}))


@files_api.static("getNewFilename")
def get_alias(host: LuaHost, name: str) -> str:
    """Return the file name that a name stands for."""
    return _files(host).aliases.get(name, name)


@files_api.static("getDefaultResourceRootPath")
def get_root(host: LuaHost) -> str:
    """Return the folder at which relative paths start."""
    return _as_folder(_files(host).root)


@files_api.static("setDefaultResourceRootPath")
def set_root(host: LuaHost, path: str) -> None:
    """Start relative paths at another folder."""
    files = _files(host)
    files.root = files.absolute(path)
    add_search_path(host, str(files.root))


@files_api.static("getWritablePath")
def get_writable_path(host: LuaHost) -> str:
    """Return the folder for the game's own files, among the player's saves. It ends in a slash."""
    (folder := _files(host).writable).mkdir(parents=True, exist_ok=True)
    return _as_folder(folder)


@files_api.static("setWritablePath")
def set_writable_path(host: LuaHost, path: str) -> None:
    """Choose another folder for the game's own files."""
    files = _files(host)
    files.writable = files.for_writing(path)


@files_api.static("fullPathForFilename")
def full_path(host: LuaHost, name: str) -> str:
    """Return the absolute path of a file, or "" if there is none."""
    path = _files(host).find(name)
    return path.as_posix() if path else name if is_absolute(name) else ""


@files_api.static("fullPathFromRelativeFile")
def path_beside(name: str, other: str) -> str:
    """Return the path of a file in the same folder as another."""
    return other[: other.rfind("/") + 1] + name


@files_api.static("getSuitableFOpen")
def path_to_open(path: str) -> str:
    """Return the path as it is."""
    return path


@files_api.static("isAbsolutePath")
def is_absolute(path: str) -> bool:
    """Return whether a path starts at the top of the file system."""
    return Path(path).is_absolute()


@files_api.static("getFileExtension")
def get_extension(path: str) -> str:
    """Return a name's extension in lower case, with its dot."""
    return posixpath.splitext(path)[1].lower()


@files_api.static("isFileExist")
def file_exists(host: LuaHost, name: str) -> bool:
    """Return whether a file can be found."""
    return _files(host).find(name) is not None


@files_api.static("isDirectoryExist")
def folder_exists(host: LuaHost, name: str) -> bool:
    """Return whether a folder can be found."""
    return bool(_files(host).find_folders(name))


@files_api.static("getFileSize")
def get_size(host: LuaHost, name: str) -> int:
    """Return a file's size in bytes, or -1 if there is none."""
    path = _files(host).find(name)
    return path.stat().st_size if path else -1


@files_api.static("listFiles")
def list_files(host: LuaHost, folder: str) -> list[str]:
    """Return the absolute paths of what a folder holds. Those of folders end in a slash."""
    folders = reversed(_files(host).find_folders(folder))
    entries = {path.name: path for each in folders for path in each.iterdir()}
    return [
        _as_folder(path) if path.is_dir() else path.as_posix()
        for _, path in sorted(entries.items())
    ]


@files_api.static("getStringFromFile", "getDataFromFile")
def read_file(host: LuaHost, name: str) -> bytes:
    """Return a file's content."""
    try:
        return read_document(host.director._services[Assets].locate(name, "file"), name)
    except AssetError as error:
        host.tolerate(error)
        return b""


def _from_plist(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _from_plist(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_from_plist(item) for item in value]
    return value if isinstance(value, str | bytes | int | float) else str(value)


def _to_plist(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _to_plist(item) for key, item in value.items()}
    return [_to_plist(item) for item in value] if isinstance(value, list) else value


def _parse(host: LuaHost, content: bytes, name: str) -> Data:
    try:
        with reading(name, "a property list"):
            return Data(_from_plist(plistlib.loads(content)) if content else {})
    except AssetError as error:
        host.tolerate(error)
        return Data({})


@files_api.static("getValueMapFromFile", "getValueVectorFromFile")
def get_value_map(host: LuaHost, name: str) -> Data:
    """Return the content of a property list file as a table."""
    return _parse(host, read_file(host, name), name)


@files_api.static("getValueMapFromData")
def parse_value_map(host: LuaHost, content: str, size: int | None = None) -> Data:
    """Return the text of a property list as a table."""
    return _parse(host, to_bytes(content)[:size], "the text")


def _succeeds(host: LuaHost, name: str, change: Callable[[Path], object]) -> bool:
    try:
        if name:
            change(_files(host).for_writing(name))
    except OSError:
        return False
    return bool(name)


@files_api.static("writeStringToFile", "writeDataToFile")
def write_file(host: LuaHost, content: str, path: str) -> bool:
    """Replace a file's content, and return whether that worked."""

    def replace(file: Path) -> None:
        draft = file.with_name(f".{file.name}.tmp")
        try:
            draft.write_bytes(to_bytes(content))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)

    return _succeeds(host, path, replace)


@files_api.static("writeToFile", "writeValueMapToFile")
def write_value_map(host: LuaHost, values: Data, path: str) -> bool:
    """Write a table as a property list, and return whether that worked."""
    return write_file(host, plistlib.dumps(_to_plist(values)).decode(), path)


@files_api.static("writeValueVectorToFile")
def write_value_vector(host: LuaHost, values: Data, path: str) -> bool:
    """Write a list as a property list, and return whether that worked."""
    return write_value_map(host, values or Data([]), path)


@files_api.static("createDirectory")
def create_folder(host: LuaHost, path: str) -> bool:
    """Make a folder and those above it, and return whether it is there."""
    return _succeeds(host, path, lambda folder: folder.mkdir(parents=True, exist_ok=True))


@files_api.static("removeDirectory")
def remove_folder(host: LuaHost, path: str) -> bool:
    """Delete a folder among the player's files, with its content. Return whether it went."""
    files = _files(host)
    return files.is_players(files.for_writing(path)) and _succeeds(host, path, shutil.rmtree)


@files_api.static("removeFile")
def remove_file(host: LuaHost, path: str) -> bool:
    """Delete a file that the game has written, and return whether that worked."""
    return _succeeds(host, path, Path.unlink)


@files_api.static("renameFile")
def rename_file(host: LuaHost, old: str, new: str) -> bool:
    """Rename a file that the game has written, and return whether that worked."""
    return _succeeds(host, old, lambda file: file.replace(_files(host).for_writing(new)))


@files_api.static("renameFile")
def rename_file_in(host: LuaHost, folder: str, old: str, new: str) -> bool:
    """Rename a file within a folder."""
    return rename_file(host, _as_folder(folder) + old, _as_folder(folder) + new)
