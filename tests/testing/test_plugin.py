import re
import subprocess
import sys
import tomllib
from pathlib import Path

from lunarcade.templates import create
from support.own_tests import outcome, run_pytest

ROOT = Path(__file__).parents[2]


def test_the_manuals_tests_pass_and_the_flags_work(tmp_path, renderer):
    create(folder := tmp_path / "game", "lua")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text(), re.DOTALL)
    blocks.append("def test_vm(game): assert game.lua('return jit') is None")
    (folder / "tests/test_game.py").write_text("\n".join(blocks))
    output = run_pytest(folder, "--lunarcade-update", "--lunarcade-lua", "lua51")
    assert outcome(output) == "5 passed"
    assert (folder / "tests/pictures/title.png").exists()


def test_a_failure_shows_the_tests_line_and_a_leak_fails_the_run(write_game):
    scene = 'local S = class("S", cc.Scene)\nfunction S:update() self.ship:fly() end\nreturn S'
    tests = """
        def test_error(game): game.step()
        def test_leak(game): game.lua("cc.Node:create():retain()")
    """
    folder = write_game({"scenes/main.lua": scene, "deep/down/test_it.py": tests})
    output = run_pytest(folder / "deep", "-p", "pytest_lunarcade")
    assert "1 failed, 1 passed, 1 error" in output
    assert "scenes/main.lua:2: attempt to index" in output
    assert "<Node> is held by retain() in Lua" in output
    assert "playtest.py" not in output


def test_the_plugin_loads_without_the_engine_and_the_package_without_pytest():
    plugins = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]
    ((name, module),) = plugins["pytest11"].items()
    assert name == module
    for wanted, unwanted in (module, "lunarcade"), ("lunarcade.testing", "pytest arcade lupa"):
        code = "import sys; __import__(sys.argv[1]); print(*sys.modules)"
        loaded = subprocess.check_output([sys.executable, "-c", code, wanted], text=True).split()
        assert not set(loaded) & set(unwanted.split())
