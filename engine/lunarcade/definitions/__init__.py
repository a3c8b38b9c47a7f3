"""Describe the Lua API to editors, as LuaLS definitions, and to readers, as reference pages.

Both are generated, by `python -m lunarcade.definitions`, and committed.
"""

from lunarcade.definitions.editor_setup import write_definitions

__all__ = ["write_definitions"]
