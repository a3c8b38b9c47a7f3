"""What the Lua in scripts/project/ calls. Only a cocos2d-x project loads that."""

import shutil

from lunarcade.lua.convert import Data
from lunarcade.lua.declare import private_api
from lunarcade.lua.project_host import ProjectHost


@private_api.function("caught", mods=False)
def caught(host: ProjectHost, message: str, frames: Data, called: str, counts: bool) -> None:
    error = host.bridge.error_from(message, frames, called)
    if counts:
        host.report(error)
    else:
        host.note_caught(message, error)


@private_api.function("written", mods=False)
def written(host: ProjectHost, text: str) -> None:
    host.note_output(text)


@private_api.function("hasWindowSize", mods=False)
def has_window_size(host: ProjectHost) -> bool:
    return host.project.manifest.window is not None


@private_api.function("pathToRead", mods=False)
def path_to_read(host: ProjectHost, name: str) -> str:
    files = host.modules
    return str(files.find_exactly(name) or files.find(name) or files.absolute(name))


@private_api.function("pathToWrite", mods=False)
def path_to_write(host: ProjectHost, name: str, keep_content: bool) -> str:
    path = host.modules.for_writing(name)
    if keep_content and not path.exists() and (original := host.modules.find_exactly(name)):
        shutil.copyfile(original, path)
    return str(path)
