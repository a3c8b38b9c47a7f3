"""What git ignores in a game's folder. The rules are read here, so that git need not be there."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec


class _Rule(NamedTuple):
    home: Path
    ignores: bool
    whole: GitIgnoreSpec
    last_part: GitIgnoreSpec
    depths: range  # of what it can match
    any_case: bool

    def matches(self, path: Path, is_folder: bool) -> bool:
        """Return whether it matches the path itself: `whole` also matches for a folder above."""
        parts = path.parts[len(self.home.parts) :]
        if len(parts) not in self.depths:
            return False
        name, end = "/".join(parts), "/" * is_folder
        name = name.lower() if self.any_case else name
        last = name.rpartition("/")[2]
        return self.last_part.match_file(last + end) and self.whole.match_file(name + end)


class _Folder(NamedTuple):
    rules: list[_Rule]  # the last that matches decides
    is_ignored: bool
    any_case: bool


class Ignored:
    """`main_file` is one that the game cannot do without, such as its game.toml."""

    def __init__(self, game: Path, main_file: Path) -> None:
        self._tracked: set[Path] = set()
        top = next((path for path in (game, *game.parents) if _is_repository(path)), game)
        rules, any_case = self._open_repository(top, game)
        for folder in reversed([path for path in game.parents if path.is_relative_to(top)]):
            rules += _read_rules(folder / ".gitignore", folder, any_case)
        rules += _read_rules(game / ".gitignore", game, any_case)
        self._folders = {game: _Folder(rules, False, any_case)}
        if main_file.is_relative_to(game) and self.has(main_file, is_folder=False):
            # A rule that covers the whole game says nothing about any one of its files.
            rules = [rule for rule in rules if not rule.matches(game / "\1", False)]
            self._folders = {game: _Folder(rules, False, any_case)}

    def has(self, path: Path, is_folder: bool) -> bool:
        """A folder that holds a tracked file does not count, though the rest in it does."""
        return self._is_matched(path, is_folder) and path not in self._tracked

    def _is_matched(self, path: Path, is_folder: bool) -> bool:
        parent = self._folder(path.parent)
        matching = (rule for rule in reversed(parent.rules) if rule.matches(path, is_folder))
        return parent.is_ignored or next((rule.ignores for rule in matching), False)

    def _folder(self, path: Path) -> _Folder:
        if path not in self._folders:
            rules, _, any_case = self._folder(path.parent)
            is_ignored = self._is_matched(path, is_folder=True)
            if _is_repository(path) and (not is_ignored or path in self._tracked):
                (rules, any_case), is_ignored = self._open_repository(path, path), False
            own = _read_rules(path / ".gitignore", path, any_case)
            self._folders[path] = _Folder([*rules, *own], is_ignored, any_case)
        return self._folders[path]

    def _open_repository(self, top: Path, folder: Path) -> tuple[list[_Rule], bool]:
        """Note what is tracked in `folder`. Return the rules that are in no .gitignore."""
        for name in filter(None, _git(folder, "ls-files", "-z").split("\0")):
            self._tracked.update(folder / path for path in (Path(name), *Path(name).parents))
        any_case = _git(top, "config", "--bool", "core.ignoreCase") == "true"
        settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111 (never raises)
        files = (
            _git(top, "config", "--path", "core.excludesFile") or Path(settings, "git/ignore"),
            _git(top, "rev-parse", "--git-path", "info/exclude") or ".git/info/exclude",
        )
        return [rule for file in files for rule in _read_rules(top / file, top, any_case)], any_case


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def _git(folder: Path, *arguments: str) -> str:
    """Return git's answer, or nothing if there is no git or it has none."""
    command = "git", "-c", "core.fsmonitor=", *arguments  # that setting would run a program
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return os.fsdecode(done.stdout).removesuffix("\n")


def _read_rules(file: Path, home: Path, any_case: bool) -> Iterator[_Rule]:
    try:
        text = file.read_text("utf-8-sig", "surrogateescape")
    except OSError:
        return
    for line in (text.lower() if any_case else text).split("\n"):
        pattern = line.removeprefix("!")
        pattern = pattern if pattern.endswith("\\ ") else pattern.rstrip(" ")
        parts = pattern.strip("/").split("/")
        if line.startswith("#") or not parts[-1]:
            continue
        is_anchored = "/" in pattern.rstrip("/")
        whole = ("/" if is_anchored else "**/") + pattern.removeprefix("/")
        last = "/" + parts[-1] + "/" * pattern.endswith("/")
        least = 1 + sum(part != "**" for part in parts[:-1])
        depths = range(least, least + 1 if is_anchored and "**" not in parts else sys.maxsize)
        with suppress(ValueError):  # git lets a malformed pattern match nothing
            specs = GitIgnoreSpec.from_lines([whole]), GitIgnoreSpec.from_lines([last])
            yield _Rule(home, not line.startswith("!"), *specs, depths, any_case)
