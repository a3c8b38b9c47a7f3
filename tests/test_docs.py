"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import lunarcade
from support.mods import HOST, mod

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_readmes_game_plays(start_game):
    files = {"scenes/title.lua": blocks(PAGES[0], "lua")[0], "game.toml": 'entry = "title"'}
    director = start_game({**files, "scenes/level.py": blocks(PAGES[0], "python")[0]}).director
    director.input.press_button((480, 270))
    director.input.release_button((480, 270))
    for dt in 0, 0, 1:
        director.tick(dt)
    label, ship = director.running_scene.children
    assert (label.text, ship.x) == ("Level 1", 680)


@pytest.mark.parametrize(
    "page", [page for page in PAGES[1:] if "tutorial" not in page.stem], ids=lambda page: page.stem
)
def test_examples_run(page, lua, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(lunarcade, "run", lambda scene, **options: scene())
    for code in blocks(page, "python"):
        with lua.director._as_current():
            exec(code, {})
    for code in blocks(page, "lua") if page.stem != "writing-mods" else ():
        assert lua("local Pause, Confirm, Play = {}, {}, {}\n" + code) == ""


def test_the_example_mod_works(start_game):
    page = ROOT / "docs" / "writing-mods.md"
    files = {"scenes/main.lua": HOST, "game.toml": 'entry = "main"\nversion = "1"'}
    files |= {"mods/m/mod.toml": blocks(page, "toml")[0], "mods/m/main.lua": blocks(page, "lua")[0]}
    with start_game(files | mod("base-tweaks")).director._as_current():
        lunarcade.mods.enable("more-rocks")
        assert lunarcade.mods.emit("score", {"points": 4}) == {"points": 8}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
