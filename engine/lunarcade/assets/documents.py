"""Read the files that describe other things: property lists and JSON."""

import json
import plistlib
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from lunarcade.assets.files import read_bytes
from lunarcade.core.accounts import current_account
from lunarcade.core.errors import AssetError, LunarcadeError

MAX_BYTES, MAX_BYTES_FOR_MODS = 64 << 20, 1 << 20


def read_document(path: Path, name: str) -> bytes:
    limit = MAX_BYTES_FOR_MODS if current_account.get() else MAX_BYTES
    if path.stat().st_size > limit:
        raise AssetError(f"'{name}' is larger than {limit >> 20} MiB; split it up")
    return read_bytes(path, f"'{name}'")


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a wrong structure raises into an error that names the file."""
    try:
        yield
    except LunarcadeError:
        raise
    except Exception as error:  # the parsers have no error type of their own for most faults
        cause = str(error)[:120] or type(error).__name__
        if isinstance(error, KeyError):
            cause = f"{cause} is missing"
        elif isinstance(error, RecursionError):
            cause = "it is nested too deeply"
        elif not isinstance(error, ValueError | ExpatError | SyntaxError | OSError):
            cause = f"a value has the wrong form ({cause})"
        raise AssetError(
            f"'{name}' is not {kind}, or is damaged: {cause}; export it again"
        ) from None


class Entries(dict[str, Any]):
    """A dictionary that also lists what the file said, in which a key may come twice."""

    def __init__(self, pairs: Iterable[tuple[str, Any]] = ()) -> None:
        self.pairs = list(pairs)
        super().__init__(self.pairs)

    def __setitem__(self, key: str, value: Any) -> None:
        self.pairs.append((key, value))
        super().__setitem__(key, value)


def parse_table(path: Path, name: str, kind: type[dict[str, Any]] = dict) -> dict[str, Any]:
    """Return the top level of a JSON file or, under any other extension, of a property list."""
    content = read_document(path, name)
    if name.lower().endswith(".json"):
        data = json.loads(content, object_pairs_hook=kind)
    else:
        data = plistlib.loads(content, dict_type=kind)
    if not isinstance(data, dict):
        raise ValueError("its top level is not a dictionary")
    return data


def beside(name: str, relative: str) -> str:
    """Return the asset name of a file that the asset `name` refers to."""
    if ":resources:" in relative:  # Tiled puts "../" in front of such a name when it saves
        return relative[relative.index(":resources:") :]
    prefix = name[: name.index(":", 1) + 1] if name.startswith(":") and ":" in name[1:] else ""
    folder = posixpath.dirname(name.removeprefix(prefix).replace("\\", "/"))
    return prefix + posixpath.normpath(posixpath.join(folder, relative.replace("\\", "/")))
