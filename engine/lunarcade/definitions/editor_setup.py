"""Put the definitions, and the settings that LuaLS needs for them, into a game or a mod."""

import json
import logging
import shutil
from pathlib import Path

from lunarcade.core.errors import ProjectError

log = logging.getLogger("lunarcade")

GENERATED = Path(__file__).parent / "generated"
#: Within a project. The engine looks for no module, scene or asset in a dot folder.
LIBRARY = ".lunarcade/definitions"
_NOT_FOR_MODS = "cocos.lua", "lacking.lua"


def write_definitions(folder: Path, *, mod: bool = False) -> None:
    """Write or refresh a project's definitions, and give it a .luarc.json if it has none."""
    library, settings = folder / LIBRARY, folder / ".luarc.json"
    try:
        library.mkdir(parents=True, exist_ok=True)
        for file in GENERATED.glob("*.lua"):
            if not (mod and file.name in _NOT_FOR_MODS):
                shutil.copyfile(file, library / file.name)
        if present := [path for path in (settings, folder / ".luarc.jsonc") if path.exists()]:
            if LIBRARY.encode() not in present[0].read_bytes():
                log.warning('%s is left as it is; add "%s" to its workspace.library',
                            present[0], LIBRARY)  # fmt: skip
        else:
            settings.write_text(json.dumps(_settings(mod), indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise ProjectError(f"cannot write {error.filename}: {error.strerror}") from None


def _settings(mod: bool) -> dict[str, object]:
    settings: dict[str, object] = {
        "runtime.version": "Lua 5.4" if mod else "LuaJIT",
        "workspace.library": [LIBRARY],
        "workspace.checkThirdParty": False,
        # Games keep fields of their own on nodes, and know which child they have asked for.
        "diagnostics.disable": ["inject-field", "need-check-nil"],
        "type.weakNilCheck": True,
        "type.weakUnionCheck": True,
        "type.castNumberToInteger": True,
    }
    if mod:
        settings["runtime.builtin"] = dict.fromkeys(("debug", "io", "os"), "disable")
    return settings
