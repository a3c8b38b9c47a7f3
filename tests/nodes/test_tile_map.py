import base64
import gzip
import json
import re
import zlib

import numpy as np
import PIL.Image
import pytest

from lunarcade import AssetError, Camera, Rect, TileMap
from lunarcade.assets.files import arcade_resources
from support.pictures import BLACK, BLUE, GREEN, RED, WHITE, quartered, quarters_at

X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SHIPPED = [
    path.name
    for path in sorted((arcade_resources() / "assets" / "tiled_maps").glob("*.json"))
    if "layers" in json.loads(path.read_bytes())
]
TILESET = """name="t" tilewidth="20" tileheight="20"><image source="art/tiles.png"/>
  <tile id="1" type="lava"><properties><property name="hurts" type="int" value="3"/></properties>
    <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation>
  </tile></tileset>"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a map, in the manner of an old Tiled. Tile 1 is quartered, 2 red and 3 blue."""
    monkeypatch.chdir(tmp_path)
    sheet = PIL.Image.new("RGBA", (60, 20), RED)
    sheet.paste(quartered(), (0, 0))
    sheet.paste(BLUE, (40, 0, 60, 20))
    (tmp_path / "art").mkdir()
    sheet.save(tmp_path / "art" / "tiles.png")

    def write(body, size=(2, 2), head="", tileset=f'<tileset firstgid="1" {TILESET}', name="m.tmx"):
        (tmp_path / name).write_text(
            f'<map version="1.0" width="{size[0]}" height="{size[1]}" tilewidth="20" '
            f'tileheight="20" {head}>{tileset}{body}</map>'
        )
        return name

    return write


def layer(rows, head='name="L"'):
    cells = ",".join(str(gid) for row in rows for gid in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer {head} {size}><data encoding="csv">{cells}</data></layer>'


@pytest.mark.parametrize("prefix", ["", "../../"])
def test_a_tileset_can_use_one_of_arcades_images_also_after_tiled_has_saved_it(write, prefix):
    name = ":resources:images/tiles/grassMid.png"
    tileset = (
        '<tileset firstgid="1" tilewidth="128" tileheight="128">'
        f'<tile id="0"><image source="{prefix}{name}"/></tile></tileset>'
    )
    tiles = TileMap(write(layer([[1]]), (1, 1), tileset=tileset, name="art/m.tmx"))
    assert tiles.tile_layer("L").tile(0, 0).image.size == (128, 128)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_map_that_arcade_ships_looks_as_arcade_draws_it(stage, name):
    import arcade

    from lunarcade.backend.shaders import offscreen

    ctx, size = stage.renderer.ctx, (640, 400)
    ours = stage.add(TileMap(f":resources:tiled_maps/{name}"))
    stage.director.viewport.set_design(size)
    stage.director.viewport.window_size = size
    theirs = arcade.Scene.from_tilemap(arcade.load_tilemap(f":resources:tiled_maps/{name}"))
    width, height = ours.content_size
    ours.scale = zoom = min(1, 2.0 ** np.floor(np.log2(min(640 / width, 400 / height))))
    with offscreen(ctx, size).activate() as target:
        target.clear(color=(0, 0, 0, 255))
        camera = arcade.Camera2D(
            arcade.LBWH(0, 0, *size), position=(320 / zoom, 200 / zoom), zoom=zoom,
            render_target=target,
        )  # fmt: skip
        with camera.activate():
            theirs.draw(pixelated=zoom == 1)  # or Arcade blurs even what is not scaled
        expected = np.frombuffer(target.read(), np.uint8).reshape(400, 640, 3).swapaxes(0, 1)
    lit = np.count_nonzero(expected.max(axis=2) > 30)
    wrong = np.count_nonzero(abs(stage.pixels() - expected).max(axis=2) > 40)
    assert lit > 500 or not any(map(len, theirs._sprite_lists))
    assert wrong <= 0.02 * lit  # Arcade's filtering darkens the edges of clear pixels


@pytest.mark.parametrize(
    ("bits", "expected"),
    [
        (0, [RED, GREEN, BLUE, WHITE]),
        (X, [GREEN, RED, WHITE, BLUE]),
        (Y, [BLUE, WHITE, RED, GREEN]),
        (X | Y, [WHITE, BLUE, GREEN, RED]),
        (DIAGONAL, [RED, BLUE, GREEN, WHITE]),
        (DIAGONAL | X, [BLUE, RED, WHITE, GREEN]),  # a quarter turn clockwise
        (DIAGONAL | Y, [GREEN, WHITE, RED, BLUE]),
        (DIAGONAL | X | Y, [WHITE, GREEN, BLUE, RED]),
    ],
)
def test_flipped_tiles_and_the_sprites_taken_from_them(stage, write, bits, expected):
    tiles = stage.add(TileMap(write(layer([[0, 1 | bits], [0, 0]])))).tile_layer("L")
    assert quarters_at(stage.pixels(), 30, 30) == expected
    sprite = tiles.take_sprite(1, 0)
    assert stage.pixels().max() == 0
    stage.add(sprite)
    assert quarters_at(stage.pixels(), 30, 30) == expected


def test_every_encoding_gives_the_same_tiles(write):
    packed = np.array([1, 0, 3, 2], "<u4").tobytes()
    forms = ["<data>" + "".join(f'<tile gid="{gid}"/>' for gid in (1, 0, 3, 2))]
    for how, data in ("", packed), ("zlib", zlib.compress(packed)), ("gzip", gzip.compress(packed)):
        text = base64.b64encode(data).decode()
        forms.append(f'<data encoding="base64" compression="{how}">\r\n {text}\r\n')
    for index, form in enumerate(forms):
        body = f'<layer name="L" width="2" height="2">{form}</data></layer>'
        tiles = TileMap(write(body, name=f"{index}.tmx")).tile_layer("L")
        assert [tiles[c, r] for r in (0, 1) for c in (0, 1)] == [1, 0, 3, 2]


def test_a_tileset_in_its_own_file_is_found_however_it_is_spelt(stage, write, tmp_path, caplog):
    (tmp_path / "sets").mkdir()
    text = "<tileset " + TILESET.replace("art/tiles", "..\\Art\\Tiles")
    (tmp_path / "sets" / "ground é.tsx").write_text(text, encoding="utf-8-sig")
    name = write(layer([[3]]), (1, 1), tileset='<tileset firstgid="1" source="Sets/Ground é.TSX"/>')
    stage.add(TileMap(name))
    assert stage.at(10, 10) == BLUE
    assert len(caplog.records) == 2


def test_a_tilesets_transparent_colour(stage, write):
    tileset = '<tileset firstgid="1" ' + TILESET.replace("<image", '<image trans="ff0000"')
    stage.add(TileMap(write(layer([[1]]), (1, 1), tileset=tileset), color_key=True))
    assert quarters_at(stage.pixels(), 10, 10) == [BLACK, GREEN, BLUE, WHITE]


def test_animated_tiles_follow_the_scenes_time(stage, write):
    stage.add(TileMap(write(layer([[2]]), (1, 1))))
    stage.director.tick(0)
    seen = []
    for _ in range(5):
        seen.append(tuple(stage.pixels()[10, 10]))
        stage.director.tick(0.11)
    assert seen == [RED, BLUE, BLUE, BLUE, RED]
    stage.scene.time_scale = 0
    stage.director.tick(0.3)
    assert stage.at(10, 10) == BLUE


def test_reading_and_changing_tiles(write):
    name = write(layer([[0, 2, 0], [1, 1, 0], [1, 1, 3]]), (3, 3))
    tiles = TileMap(name).tile_layer("L")
    lava = tiles.tile_at((25, 45))
    assert (lava.column, lava.row, lava.kind, lava.properties) == (1, 0, "lava", {"hurts": 3})
    assert tiles.tile_at((-1, 5)) is None
    assert [tile.gid for tile in tiles.tiles((30, 0, 20, 20))] == [1, 3]
    assert sorted(map(tuple, tiles.rects())) == [(0, 0, 60, 20), (0, 20, 40, 20), (20, 40, 20, 20)]
    tiles[2, 1], tiles[1, 0] = 3, 0
    assert tiles.rects() == [(0, 0, 60, 40)]
    assert TileMap(name).tile_layer("L")[1, 0] == 2
    with pytest.raises(IndexError, match="3x3"):
        tiles[3, 0] = 1
    with pytest.raises(AssetError, match="no tile 9"):
        tiles[0, 0] = 9


def test_objects_groups_and_templates(stage, write, tmp_path):
    (tmp_path / "t.tsx").write_text("<tileset " + TILESET)
    (tmp_path / "pot.tx").write_text("""<template><tileset firstgid="5" source="t.tsx"/>
      <object name="pot" gid="7" width="20" height="20"><properties>
      <property name="a" value="1"/><property name="b" value="2"/></properties></object></template>""")
    body = """<group name="G" offsetx="10" opacity="0.5"><objectgroup name="O">
      <object name="door" type="exit" x="10" y="20" width="30" height="10" rotation="90"/>
      <object name="path" x="5" y="5"><polyline points="0,0 10,20"/></object>
      <object template="pot.tx" x="40" y="100"><properties><property name="b" value="9"/>
      </properties></object></objectgroup></group>"""
    world = stage.add(
        TileMap(write(body, (5, 5), tileset='<tileset firstgid="1" source="t.tsx"/>'))
    )
    assert world.objects(kind="exit")[0].rect == pytest.approx(Rect(0, 50, 10, 30))
    assert world.object("path").points == ((5, 95), (15, 75))
    pot = world.object("pot")
    assert (pot.gid, pot.properties, pot.center) == (3, {"a": "1", "b": "9"}, (50, 10))
    assert (stage.at(65, 10), stage.at(45, 10)) == ((0, 0, 128), BLACK)
    with pytest.raises(AssetError, match=r"no object 'dor'.*door"):
        world.object("dor")


def test_an_infinite_map_has_cells_left_of_and_above_its_origin(write):
    chunk = '<chunk x="{}" y="{}" width="2" height="1">3,1</chunk>'.format
    data = f'<data encoding="csv">{chunk(-2, -1)}{chunk(2, 1)}</data>'
    tiles = TileMap(write(f'<layer name="L" width="2" height="2">{data}</layer>')).tile_layer("L")
    assert (tiles[-2, -1], tiles[3, 1], tiles[0, 0]) == (3, 1, 0)
    assert tiles.tile_at((-35, 45)).rect == (-40, 40, 20, 20)


@pytest.mark.parametrize(
    ("head", "size", "corner"),
    [
        ('orientation="isometric"', (60, 60), (20, 20)),
        ('orientation="staggered" staggeraxis="y" staggerindex="odd"', (70, 40), (30, 10)),
        ('orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="10"',
         (50, 70), (15, 30)),
    ],
)  # fmt: skip
def test_other_orientations(stage, write, head, size, corner):
    world = stage.add(TileMap(write(layer([[0, 0, 0], [0, 3, 0], [0, 0, 0]]), (3, 3), head)))
    assert world.content_size == size
    assert stage.lit_box() == (*corner, corner[0] + 20, corner[1] + 20)
    for cell in np.ndindex(3, 3):
        x, y, *_ = world.cell_rect(*cell)
        assert world.cell_at((x + 11, y + 9)) == cell


def test_only_what_is_seen_is_drawn_and_nothing_seen_is_missing(stage, write):
    camera = stage.add(Camera())
    camera.add_child(TileMap(write(layer([[3] * 300] * 300), (300, 300))))
    for step in range(12):
        camera.rotation, camera.zoom = step * 30, 1 + step % 3
        camera.center = 100 + step * 437, 5000 - step * 311
        assert (stage.pixels() == BLUE).all()
        assert stage.renderer.trees.quads_drawn <= 24 * 24


def test_a_layer_scrolls_by_its_parallax_factor(stage, write):
    camera = stage.add(Camera())
    head = 'parallaxoriginx="50" parallaxoriginy="-30"'
    camera.add_child(TileMap(write(layer([[0, 0, 3]], 'parallaxx="0.5"'), (3, 1), head)))
    camera.center = 90, 50
    stage.director.tick(0)
    assert stage.lit_box() == (20, 0, 40, 20)


@pytest.mark.parametrize("head", ['gid="1" y="nan"', 'gid="1" x="nan"', 'x="nan"'])
def test_an_object_with_no_place_does_not_keep_a_map_from_loading(write, head):
    body = f'<objectgroup name="O"><object id="7" name="lost" {head}/></objectgroup>'
    assert [each.name for each in TileMap(write(body)).objects()] == ["lost"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<layer", "line 4"),
        (layer([[9]]), "no tile 9"),
        (layer([[1, 1]]).replace("1,1", "1"), "does not have 2x1 tiles"),
        ('<layer width="99999" height="99999"/>', "cells in all"),
        ("<group>" * 50 + "</group>" * 50, "32 deep"),
        (
            '<layer width="1" height="1"><data encoding="base64" compression="zstd"/></layer>',
            "zlib",
        ),
    ],
)
def test_a_damaged_map_is_named(write, body, message):
    with pytest.raises(AssetError, match=f"m.tmx.*{re.escape(message)}"):
        TileMap(write(body))


@pytest.mark.parametrize(
    "tileset",
    [
        'tilewidth="-20" tileheight="20"><image source="art/tiles.png"/>',
        'tilewidth="20" tileheight="20"><tile id="0" width="-20" height="20">'
        '<image source="art/tiles.png" width="60" height="20"/></tile>',
    ],
)
def test_a_negative_tile_size_names_the_map(write, tileset):
    with pytest.raises(AssetError, match=r"'m.tmx' has tiles of -20x20 in its tileset 't'"):
        TileMap(write(layer([[1]]), tileset=f'<tileset firstgid="1" name="t" {tileset}</tileset>'))


def test_from_lua(lua):
    lua.write("assets/m.tmx", f"""<map width="2" height="2" tilewidth="10" tileheight="10">
      <properties><property name="music" value="cave"/></properties>
      <tileset firstgid="1" name="t" tilewidth="10" tileheight="10"><image source="box.png"/></tileset>
      {layer([[1, 2 | X], [0, 1]])}<objectgroup name="O"><object name="door" x="3" y="4" width="5"
      height="6"><properties><property name="to" value="hall"/></properties></object></objectgroup>
      </map>""")  # fmt: skip
    assert lua("""
        map = cc.TMXTiledMap:create("m.tmx"); scene:addChild(map)
        local layer, door = map:getLayer("L"), map:getObjectGroup("O"):getObject("door")
        local gid, flags = layer:getTileGIDAt(cc.p(1, 0))
        print(gid, flags == cc.TMX_TILE_HORIZONTAL_FLAG, map:getProperty("music"), map:getLayer("O"))
        print(door.x, door.y, door.to, map:getMapSize().width, layer:getPositionAt(cc.p(0, 0)).y)
        local tile = layer:getTileAt(cc.p(0, 0))
        print(tile == layer:getTileAt(cc.p(0, 0)), tile:getPositionY(), layer:getTileAt(cc.p(0, 1)))
        layer:setTileGID(2, cc.p(0, 0)); print(tile:getTextureRect().x)
        tile:removeFromParent(); print((layer:getTileGIDAt(cc.p(0, 0))), #layer:getSolidRects())
    """) == "2 true cave nil 3 10 hall 2 10 true 10 nil 10 0 1"  # fmt: skip
    lua("map:removeFromParent()")
    lua.tick()
    assert lua.game.script_engine.retained_count == 1
