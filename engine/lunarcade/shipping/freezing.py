"""Run PyInstaller, in a process of its own, to make the executable and its libraries."""

import gc
import json
import logging
import re
import shutil
import subprocess
import sys
from collections import deque
from pathlib import Path
from typing import NamedTuple

import lunarcade
from lunarcade.core.errors import LunarcadeError
from lunarcade.shipping.layout import INTERNAL
from lunarcade.shipping.modules import Modules

log = logging.getLogger("lunarcade")

_SPEC = "from lunarcade.shipping.freezing import follow_plan\nfollow_plan(SPECPATH)\n"
_LAUNCHER = "from lunarcade.cli.launcher import main\nraise SystemExit(main())\n"
#: Libraries under the GPL; and those that must be the player's own, to suit the system.
_NOT_SHIPPED = re.compile(
    r"(lib)?(av(codec|device|filter|format|resample|util)|sw(scale|resample)|postproc|readline|gdbm)\b"
    r"|lib(stdc\+\+|gcc_s|mvec|X\w+|xcb|GLU?|EGL|fontconfig|freetype|openal|pulse|asound)\.so"
)
_STEPS = {
    r"hook-(numpy|PIL|arcade)\.py": r"collecting \1",
    r"Looking for dynamic libraries": "collecting native libraries",
    r"Building PYZ \(\w+\) \S+$": "packing modules",
    r"Building COLLECT \S+$": "copying libraries",
}


class Frozen(NamedTuple):
    folder: Path
    modules: dict[str, Path]  # where each came from, by its name
    libraries: list[Path]  # where each native one came from


def freeze(name: str, modules: Modules, work: Path) -> Frozen:
    (work / "game.spec").write_text(_SPEC, encoding="utf-8")
    (work / "launcher.py").write_text(_LAUNCHER, encoding="utf-8")
    (work / "plan.json").write_text(json.dumps([name, *modules]), encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "INFO", "game.spec"]
    last: deque[str] = deque(maxlen=15)
    with subprocess.Popen(
        command, cwd=work, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        errors="replace",
    ) as process:  # fmt: skip
        for line in process.stdout or ():
            last.append(line)
            log.debug("%s", line.rstrip())
            for pattern, step in _STEPS.items():
                if found := re.search(pattern, line):
                    log.info("      %s", found.expand(step))
    if process.returncode:
        raise LunarcadeError(f"PyInstaller failed; --verbose shows it all:\n{''.join(last)}")
    _strip(work / "dist" / "game" / INTERNAL)
    sources, libraries = json.loads((work / "collected.json").read_bytes())
    sources = {module: Path(path) for module, path in sources.items()}
    return Frozen(work / "dist" / "game", sources, [*map(Path, libraries)])


def _strip(internal: Path) -> None:
    """Drop debugging data. The libraries of NumPy and Pillow have been patched, and would break."""
    patterns = "libpython*", "python3*/**/*.so", "fontTools/**/*.so", "pymunk/*.so"
    files = [path for pattern in patterns for path in internal.glob(pattern)]
    if sys.platform == "linux" and shutil.which("strip"):
        subprocess.run(["strip", "--strip-debug", *files], capture_output=True, check=False)


def follow_plan(folder: str) -> None:
    """Do the work of a spec file. This runs inside PyInstaller."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis

    gc.disable()  # the analysis keeps nearly all that it makes
    name, wanted, unwanted, imported = json.loads(Path(folder, "plan.json").read_bytes())
    analysis = Analysis(
        ["launcher.py"], [str(Path(lunarcade.__file__).parents[1])],
        hiddenimports=wanted + imported, excludes=unwanted,
    )  # fmt: skip
    binaries = [entry for entry in analysis.binaries if _is_shipped(*entry[:2])]
    # Arcade's and the engine's files come later. A link may be to a library that is left out.
    names = {Path(entry[0]) for entry in binaries}
    data = [
        (target, source, kind)
        for target, source, kind in analysis.datas
        if not target.startswith(("arcade", "lunarcade"))
        and (kind != "SYMLINK" or Path(source) in names)
    ]
    options = [("hash_seed=0", None, "OPTION")]  # as a recording needs
    executable = EXE(
        PYZ(analysis.pure), analysis.scripts, options, exclude_binaries=True, name=name,
        contents_directory=INTERNAL, upx=False,
    )  # fmt: skip
    COLLECT(executable, binaries, data, name="game", upx=False)
    sources = {module: path for module, path, _ in analysis.pure if path not in (None, "-")}
    libraries = [path for _, path, kind in binaries if kind != "SYMLINK"]
    Path(folder, "collected.json").write_text(json.dumps([sources, libraries]), encoding="utf-8")


def _is_shipped(target: str, source: str) -> bool:
    is_spare = target.startswith("_chipmunk")  # Arcade's hook adds a second copy
    in_arcade = Path(target).parts[0] == "arcade"  # its only binaries are FFmpeg's
    return not (is_spare or in_arcade or _NOT_SHIPPED.match(Path(source).name))
