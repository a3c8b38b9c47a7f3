"""Write mods, and a small game for them to work on."""

from support.lua import scene_file

#: An entry scene that offers the layer "hud".
HOST = scene_file("""
    function S:ctor()
      local hud = cc.Node:create()
      self:addChild(hud, 0, "hud")
      lunarcade.mods.offerLayer("hud", hud)
    end
""")


def mod(id_, main="", manifest="", version="1.0", files=None):
    """Return a mod's files, for `write_game`."""
    return {
        f"mods/{id_}/mod.toml": f'id = "{id_}"\nversion = "{version}"\n{manifest}',
        f"mods/{id_}/main.lua": main,
        **{f"mods/{id_}/{name}": content for name, content in (files or {}).items()},
    }
