import json
import re
import subprocess
import sys

import pytest
from lupa import lua51

from lunarcade import Game
from lunarcade.cli import main
from lunarcade.definitions.editor_setup import GENERATED, LIBRARY
from support.lua import scene_file
from support.mods import HOST, mod

STALE = """
from lunarcade.definitions.__main__ import generated_files
for path, text in generated_files().items():
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        print(path.name)
"""
#: Prints the dotted name of all that the globals hold, three levels deep.
LIST_NAMES = """
local function visit(prefix, holder, depth)
  for name, value in pairs(holder) do
    if type(name) == "string" and name:find("^%a") and not name:find("packages?$") then
      print(prefix .. name)
      local is_record = type(value) == "table" and (rawget(value, "x") or rawget(value, "r") or rawget(value, "width"))
      if type(value) == "table" and depth < 3 and (depth == 1 or not is_record) and not name:find("^CC") then
        visit(prefix .. name .. ".", value, depth + 1)
      end
    end
  end
end
visit("", _G, 1)
"""


def test_the_definitions_and_the_reference_are_up_to_date():
    # In a process of its own, so that no other test has had a hand in the bindings.
    stale = subprocess.check_output([sys.executable, "-c", STALE], text=True)
    assert not stale, "run `python -m lunarcade.definitions`"


def undefined(names, folder):
    """Run a project's definitions in a bare VM, and return the names that they do not give."""
    runtime = lua51.LuaRuntime()
    files = sorted((folder / LIBRARY).iterdir(), key=lambda file: file.stem in ("cocos", "lacking"))
    for file in files:
        text = file.read_text(encoding="utf-8").replace("= nil ---@type", "= {} --")
        runtime.execute(text)
        for name, fields in re.findall(r"---@class (\S+).*((?:\n---@field .*)+)\n\1 = ", text):
            for field in re.findall(r"@field (\w+)", fields):
                runtime.eval(name)[field] = True

    def is_defined(name):
        value = runtime.globals()
        for part in name.split("."):
            value = value and value[part]
        return value is not None

    assert len(names) > 2500
    return [name for name in names if not is_defined(name)]


@pytest.mark.parametrize("start", ["", 'require "cocos.init"; print(display.width and "")'])
def test_every_name_that_a_game_has_is_defined(write_game, capsys, start):
    folder = write_game({"scenes/main.lua": scene_file(start + LIST_NAMES)})
    assert main(["definitions", str(folder)]) == 0
    with Game(folder, lua="lua51") as game:
        game.start()
    names = [name for name in capsys.readouterr().out.split() if not name.startswith("bit")]
    assert undefined(names, folder) == []


def test_every_name_that_a_mod_has_is_defined(write_game, capsys, monkeypatch):
    monkeypatch.setattr("lunarcade.mods.budget.Budget.charge_log", lambda self, size: None)
    folder = write_game({"scenes/main.lua": HOST, **mod("m", LIST_NAMES)})
    assert main(["definitions", str(folder / "mods/m")]) == 0
    with Game(folder, strict_mods=True) as game:
        game.start()
    standard = "coroutine", "math", "rawlen", "string", "table", "utf8"
    names = [name for name in capsys.readouterr().out.split() if not name.startswith(standard)]
    assert undefined(names, folder / "mods/m") == []
    assert not (folder / "mods/m" / LIBRARY / "cocos.lua").exists()


def test_a_definition_has_the_doc_the_types_and_the_overloads():
    text = (GENERATED / "cc.lua").read_text(encoding="utf-8")
    assert "---@class cc.Sprite: cc.Node\n" in text
    assert "---@param file string?\n---@param rect Rect?\n---@return cc.Sprite\n" in text
    assert "---Scale to length 1. The zero vector gives (1, 0).\n---@param a Point\n" in text
    assert "---@overload fun(self: cc.Sequence, members: cc.Action[]): cc.Sequence\n" in text


def test_settings_have_no_absolute_path_and_a_projects_own_are_kept(tmp_path, caplog):
    settings = tmp_path / ".luarc.json"
    main(["definitions", str(tmp_path)])
    assert json.loads(settings.read_text())["workspace.library"] == [".lunarcade/definitions"]

    settings.write_text("{}")
    (tmp_path / LIBRARY / "cc.lua").write_text("old")
    main(["definitions", str(tmp_path)])
    assert settings.read_text() == "{}"
    assert "workspace.library" in caplog.text
    assert (tmp_path / LIBRARY / "cc.lua").read_bytes() == (GENERATED / "cc.lua").read_bytes()
