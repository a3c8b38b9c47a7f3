"""Run snippets of Lua in a live scene."""

import textwrap

import pytest

from lunarcade import ScriptError

MAIN = """
local Main = class("Main", cc.Scene)
function Main:ctor()
  _G.scene, _G.director, _G.dispatcher = self, cc.Director:getInstance(), self:getEventDispatcher()
end
require("lunarcade.bridge.calls").entries.run_snippet = function(code)
  return assert(loadstring(code, "@snippet.lua"))()
end
return Main
"""


def scene_file(body="", name="Example"):
    """Return a scene file in which the class is `S`. The body starts on line 2."""
    return f'local S = class("{name}", cc.Scene)\n{textwrap.dedent(body).lstrip()}\nreturn S\n'


class LuaScene:
    """Snippets see the globals `scene`, `director` and `dispatcher`, and can set their own."""

    def __init__(self, start_game, capsys):
        self.game = start_game({"scenes/main.lua": MAIN})
        self.director = self.game.director
        self.scene = self.director.running_scene
        self._capsys = capsys

    def __call__(self, code):
        """Run code and return what has been printed, with a space for each tab or line end."""
        self.game._host.ask(b"run_snippet", textwrap.dedent(code).lstrip())
        return self.printed()

    def printed(self):
        return " ".join(self._capsys.readouterr().out.split())

    def fails(self, code):
        with pytest.raises(ScriptError) as caught:
            self(code)
        return str(caught.value)

    def tick(self, dt=0, times=1):
        for _ in range(times):
            self.director.tick(dt)
        return self.printed()

    def write(self, name, text):
        path = self.game._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode() if isinstance(text, str) else text)
