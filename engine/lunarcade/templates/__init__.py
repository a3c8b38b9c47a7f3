"""The projects that `lunarcade new` makes. Each is a few of the folders beside this file."""

import contextlib
import json
import os
import re
import secrets
import shutil
import sys
import unicodedata
from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.core.errors import ProjectError
from lunarcade.definitions import write_definitions

_PARTS = {"lua": ("game", "lua"), "python": ("game", "python"), "mod": ("mod",)}


def create(folder: Path, kind: str) -> None:
    """Make a game in "lua" or "python", or a "mod", named after a folder that is new or empty."""
    root = Path(os.path.realpath(folder))
    try:
        if root.exists() and (not root.is_dir() or any(root.iterdir())):
            raise ProjectError(f"{folder} is there already; give a new name, or an empty folder")
        with contextlib.ExitStack() as undo:
            if absent := [path for path in (root, *root.parents) if not path.exists()]:
                undo.callback(shutil.rmtree, absent[-1], ignore_errors=True)
            for name, text in _files(_title(root), kind).items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(text, encoding="utf-8", newline="\n")
            write_definitions(root, mod=kind == "mod")
            undo.pop_all()
    except OSError as error:
        raise ProjectError(f"cannot make {folder}: {error.strerror}") from None


def _files(title: str, kind: str) -> dict[str, str]:
    files = {}
    for part in "common", *_PARTS[kind]:
        root = Path(__file__).parent / part
        for path in root.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                files[path.relative_to(root).as_posix()] = path.read_text(encoding="utf-8")
    files[".gitignore"] = files.pop("gitignore")
    files["README.md"] = f"# {title}\n\n{files['README.md']}"
    editor = {"python.defaultInterpreterPath": sys.executable, "python.testing.pytestEnabled": True}
    files[".vscode/settings.json"] = json.dumps(editor, indent=2) + "\n"
    slug = re.sub(r"\W+", "-", folded(title)).strip("-")[:64]
    if kind == "mod":
        files["mod.toml"] = _toml(id=slug or "my-mod", name=title) + files["mod.toml"]
    else:
        id_ = f"{slug or 'game'}-{secrets.token_hex(8)}"
        files["game.toml"] = _toml(name=title, id=id_) + files["game.toml"]
        files["assets/title.txt"] = f"{title}\n"
    return files


def _title(folder: Path) -> str:
    """Return a folder's name without control characters, or bytes that are not text."""
    letters = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in folder.name)
    return " ".join("".join(letters).split()) or "Untitled"


def _toml(**values: str) -> str:
    # With no control characters in it, a JSON string is a TOML string.
    return "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in values.items())
