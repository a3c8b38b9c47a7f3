from support.pictures import BLUE, RED
from support.project import config, png

FONT = """info size=16
common lineHeight=20 base=16 scaleW=40 scaleH=20 pages=1
page id=0 file="a.png"
char id=65 x=0 y=0 width=12 height=16 xoffset=0 yoffset=0 xadvance=12 page=0
"""
MAP = """<map version="1.0" width="2" height="1" tilewidth="20" tileheight="20">
<tileset firstgid="1" name="t" tilewidth="20" tileheight="20"><image source="a.png"/></tileset>
<layer name="L" width="2" height="1"><data encoding="csv">0,1</data></layer>
<objectgroup name="O"><object id="1" name="o" x="8" y="4" width="12" height="6"/></objectgroup>
</map>"""
FILES = {
    "res/a.png": png(40, 20, RED), "res/a.fnt": FONT, "res/a.tmx": MAP,
    "config.json": config(width=100, height=100),
}  # fmt: skip


def test_sizes_and_rectangles_are_in_points(project):
    code = """
    director:setContentScaleFactor(2)
    local function show(size) print(size.width .. "x" .. size.height) end
    local part = cc.Sprite:create("a.png", cc.rect(1, 1, 5, 4))
    show(cc.Sprite:create("a.png"):getContentSize())
    show(part:getTextureRect())
    show(part:getSpriteFrame():getRectInPixels())
    show(part:getTexture():getContentSize())
    show(cc.Label:createWithBMFont("a.fnt", "AA"):getContentSize())
    show(ccui.Scale9Sprite:create("a.png"):getOriginalSize())
    show(ccui.Button:create("a.png"):getContentSize())
    show(director:getWinSizeInPixels())
    local map = cc.TMXTiledMap:create("a.tmx")
    show(map:getContentSize())
    show(map:getTileSize())
    local object = map:getObjectGroup("O"):getObject("o")
    print(object.x, object.y, object.width, map:getLayer("L"):getTileAt(cc.p(1, 0)):getPositionX())
    """
    expected = "20x10 5x4 10x8 20x10 12x10 20x10 20x10 200x200 20x10 20x20 4 5 6 10"
    assert project(code, FILES) == expected


def test_maps_and_render_textures_are_drawn_in_points(project, renderer):
    code = """
    director:setContentScaleFactor(2)
    scene:addChild(cc.TMXTiledMap:create("a.tmx"))
    local picture = cc.RenderTexture:create(20, 20)
    picture:beginWithClear(0, 0, 1, 1)
    cc.Sprite:create("a.png"):setPosition(10, 5):visit()
    picture:endToLua()
    scene:addChild(picture:setPosition(60, 60))
    print(picture:getSprite():getTexture():getPixelsWide())
    """
    assert project(code, FILES) == "40"
    shot = renderer.capture(project.game.director).convert("RGB")
    points = (15, 5), (25, 5), (15, 15), (68, 58), (68, 62), (72, 58)
    black = 0, 0, 0
    assert [shot.getpixel((x, 99 - y)) for x, y in points] == [RED, black, black, RED, BLUE, black]
