"""Sheets, maps, shapes and particles, as a mod makes or overrides them."""

import io
import plistlib
import zipfile

import pytest

from lunarcade import ParticleSystem, TileMap, load_sheet
from support.mods import mod


def sheet(rect):
    about = {"format": 1, "textureFileName": "box.png"}
    return plistlib.dumps({"frames": {"f": {"frame": rect}}, "metadata": about})


def tiled(gid=1, side=1):
    return f"""<map width="1" height="1" tilewidth="10" tileheight="10">
      <tileset firstgid="1" source="t.tsx"/>
      <layer name="L" width="{side}" height="{side}"><data encoding="csv">{gid}</data></layer></map>"""


GAME = {
    "assets/s.plist": sheet("{{0,0},{4,4}}"),
    "assets/p.plist": plistlib.dumps({"maxParticles": 7}),
    "assets/m.tmx": tiled(),
    "assets/t.tsx": '<tileset tilewidth="10" tileheight="10"><image source="box.png"/></tileset>',
}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.plist", b"damaged"),
        ("s.plist", sheet("{{0,0},{99999,4}}")),
        ("p.plist", plistlib.dumps({"maxParticles": 100_000})),
        ("p.plist", plistlib.dumps({"maxParticles": 1, "blendFuncSource": 5})),
        ("m.tmx", tiled(gid=99)),
        ("m.tmx", tiled(gid="", side=5000)),
        ("t.tsx", "<tileset"),
    ],
    ids=range(7),
)
def test_a_bad_override_costs_only_its_mod(play, name, content):
    game = play(GAME, mod("m", files={f"assets/{name}": content}))
    with game.director._as_current():
        assert load_sheet("s.plist")["f"].size == (4, 4)
        assert ParticleSystem("p.plist").settings.count == 7
        assert TileMap("m.tmx").tile_layer("L")[0, 0] == 1
    assert game.states() == {"m": "failed"} and name in game.reports[0]


def test_a_sheet_in_a_zip_is_found_however_it_is_spelt(play, caplog):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("mod.toml", 'id = "m"\nversion = "1"')
        archive.writestr("assets/art/s.plist", sheet("{{0,0},{6,4}}").replace(b"box", b"../box"))
        archive.writestr("main.lua", r"""
            for _ = 1, 2 do cc.SpriteFrameCache:getInstance():addSpriteFrames("Art\\S.plist") end
            print(cc.Sprite:createWithSpriteFrameName("f"):getContentSize().width)""")  # fmt: skip
    assert play({"mods/m.zip": packed.getvalue()}).printed() == "6.0"
    assert len(caplog.records) == 1


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("cc.ParticleSystemQuad:create(100000)", "particles"),
        ("local d = cc.DrawNode:create() for _ = 1, 9 do d:drawCircle(cc.p(0, 0), 9, 0, 4000, false, "
         "cc.c4f(1, 1, 1, 1)) end", "pieces of shapes"),
        ("cc.RenderTexture:create(8, 8)", "not available to mods"),
        ("cc.ClippingNode:create()", "not available to mods"),
        ("cc.TMXTiledMap:create('m.tmx')", "not available to mods"),
    ],
)  # fmt: skip
def test_what_a_mod_may_draw_is_bounded(play, code, message):
    assert message in play(GAME, mod("m", code)).reports[0]


def test_absurd_numbers_in_a_mods_nodes_do_not_stop_the_game_drawing(play, renderer):
    game = play(GAME, mod("m", """mod.onLayer("hud", function(hud)
      for _, bad in ipairs({ 0 / 0, math.huge, -1e308 }) do
        local panel = ccui.Scale9Sprite:create("box.png")
        pcall(panel.setInsetLeft, panel, bad); panel:setContentSize(bad, 4)
        local sparks = cc.ParticleSystemQuad:create("p.plist")
        sparks:setLife(9); sparks:setEmissionRate(bad); sparks:addParticles(3); sparks:setScale(bad)
        sparks:setStartColor(cc.c4f(bad, 1, 1, bad))
        local pen = cc.DrawNode:create(bad)
        pen:drawLine(cc.p(0, 0), cc.p(1, 1), cc.c4f(bad, 1, 1, 1))
        local shade = cc.LayerGradient:create(cc.c4b(1, 1, 1, 1), cc.c4b(9, 9, 9, 9), cc.p(bad, 1))
        for _, node in ipairs({ panel, sparks, pen, shade }) do hud:addChild(node) end
      end
    end)"""))  # fmt: skip
    game.tick(3)
    assert renderer.capture(game.director).size == (200, 100)
    assert game.reports == []
