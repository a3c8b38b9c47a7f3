import pytest

from support.fonts import FILES

HELPERS = """
function size(node) local s = node:getContentSize() return s.width .. "x" .. s.height end
BM, TTF, GRID, PLIST = "fonts/two.fnt", "fonts/square.ttf", "fonts/page 0.png", "fonts/digits.plist"
l, red = cc.Label:createWithTTF("xx", TTF, 20), cc.c4b(255, 0, 0, 255)
scene:addChild(l)
"""

ANSWERS = [
    ("print(size(l), l:getLabelType() == cc.LabelType.TTF, l:getLineHeight())", "40x20 true 20"),
    ("local c = { fontFilePath = TTF, fontSize = 10, outlineSize = 2, underline = true, glyphs = cc.GLYPHCOLLECTION_DYNAMIC, distanceFieldEnabled = false } "
     "l = cc.Label:createWithTTF(c, 'x') l:setTTFConfig(l:getTTFConfig()) print(size(l), l:getOutlineSize(), l:getTTFConfig().underline)", "10x10 2 true"),
    ("print(size(cc.Label:createWithSystemFont('x', 'fonts/Courier.ttf', 20)) == size(cc.Label:createWithSystemFont('x', 'Courier', 20)))", "true"),
    ("l = cc.Label:createWithBMFont(BM, 'AB A', 1, 30) print(size(l), l:getBMFontSize(), l:getBMFontFilePath(), l:getMaxLineWidth())", "25x40 16 fonts/two.fnt 30"),
    ("l:setBMFontFilePath(BM) l:setString('A') print(size(l)) l:setBMFontSize(32) print(size(l), l:getLabelType())", "12x20 24x40 1"),
    ("l = cc.Label:createWithCharMap(GRID, 10, 10, 48) l:setString(101) print(size(l), l:getLabelType())", "30x10 2"),
    ("l:setCharMap(director:getTextureCache():addImage(GRID), 5, 10, 48) print(size(l)) l:setCharMap(PLIST) print(size(l))", "10x10 20x10"),
    ("l:setAdditionalKerning(5) l:setLineSpacing(4) l:setLineHeight(30) l:setString('xx\\nx') print(size(l))", "45x64"),
    ("l:setDimensions(30, 20) l:enableWrap(false) l:setOverflow(cc.LabelOverflow.SHRINK) print(l:getRenderingFontSize(), l:getWidth())", "15 30"),
    ("l:setDimensions(30, 5) l:setOverflow(cc.LabelOverflow.RESIZE_HEIGHT) print(size(l), l:getStringNumLines())", "30x40 2"),
    ("l:setMaxLineWidth(90) print(size(l))", "90x20"),
    ("l:enableOutline(red) print(l:getLabelEffectType()) l:enableOutline(red, 3) l:enableOutline(cc.c3b(0, 255, 0)) "
     "print(l:getLabelEffectType(), l:getOutlineSize(), l:getEffectColor().g) l:enableGlow(red) print(l:getLabelEffectType())", "0 1 3 1 3"),
    ("l:enableShadow() l:enableItalics() l:enableStrikethrough() print(l:getShadowOffset().height, l:getShadowColor().a) l:disableEffect(cc.LabelEffect.SHADOW) "
     "print(l:isShadowEnabled(), l:getTTFConfig().italics) l:disableEffect() print(l:getTTFConfig().strikethrough)", "-2 1 false true false"),
    ("l:setTextColor(cc.c4b(1, 2, 3, 4)) print(l:getTextColor().b, l:getTextColor().a)", "3 4"),
    ("print(tolua.type(l:getLetter(1)), l:getLetter(2), l:getLetter(1):getPosition())", "cc.Sprite nil 30 10"),
    ("l = cc.LabelTTF:create('x', TTF, 20) l:setFontSize(10) l:setDimensions(cc.size(50, 0)) l:enableShadow(cc.size(1, 1), 0.2, 0, true) "
     "print(tolua.type(l), size(l), l:getFontName(), l:getHorizontalAlignment(), l:getTextDefinition().shadowOpacity)", "cc.LabelTTF 50x10 fonts/square.ttf 1 0.2"),
    ("l = cc.LabelTTF:createWithFontDefinition('x', { fontName = TTF, strokeEnabled = true }) l:setTextDefinition(l:getTextDefinition()) "
     "print(size(l), l:getTextDefinition().strokeColor.b)", "32x32 255"),
    ("l = cc.LabelBMFont:create('AB A', BM, cc.LABEL_AUTOMATIC_WIDTH) print(size(l)) l:setWidth(30) print(size(l), l:getFntFile())", "42x20 25x40 fonts/two.fnt"),
    ("l = cc.LabelAtlas:_create('01', GRID, 10, 10, string.byte('0')) print(size(l), l:getAnchorPoint().x, size(cc.LabelAtlas:create('1', PLIST)))", "20x10 0 10x10"),
]  # fmt: skip


@pytest.fixture
def labels(lua):
    for name, content in FILES.items():
        lua.write(name, content)
    lua(HELPERS)
    return lua


def test_answers(labels):
    assert [labels(HELPERS + code) for code, _ in ANSWERS] == [answer for _, answer in ANSWERS]


def test_errors_name_the_call_and_the_file(labels):
    labels.write("bad.fnt", "common lineHeight=tall")
    for code, message in (
        (
            "cc.Label:createWithBMFont('bad.fnt', 'A')",
            "createWithBMFont: cannot use the font 'bad.fnt': line 1",
        ),
        ("cc.Label:createWithBMFont('A', BM)", "'A' is not a BMFont"),
        ("cc.Label:createWithTTF('A', 'fonts/squar.ttf', 9)", "did you mean 'fonts/square.ttf'"),
        ("cc.Label:createWithCharMap(GRID, 10, 10, -1)", "string.byte"),
        ("l:getFontAtlas()", "cc.Label:getFontAtlas: this is not implemented"),
    ):
        assert message in labels.fails(code)


def test_a_letter_runs_actions_and_is_freed_with_its_label(labels):
    labels("letter = l:getLetter(0) letter:runAction(cc.MoveBy:create(1, cc.p(0, 8)))")
    labels.tick(1, 2)
    assert labels("print(letter:getPositionY()) l:removeFromParent()") == "18"
    labels.tick()
    assert labels("print(tolua.isnull(letter))") == "true"


def test_an_image_offset_and_a_mirrored_label_are_drawn(labels, renderer):
    labels("""
        l:removeFromParent()
        local shifted, mirrored = cc.LabelBMFont:create("A", BM, 0, 0, cc.p(10, 0)), cc.LabelTTF:create("x", TTF, 20)
        mirrored:setFlippedX(true)
        scene:addChild(shifted) shifted:setPosition(20, 50)
        scene:addChild(mirrored) mirrored:setPosition(100, 50)
    """)
    frame = renderer.capture(labels.director)
    assert [frame.getpixel((x, 50)) for x in (20, 95, 105)] == [
        (0, 255, 0),
        (0, 0, 0),
        (255, 255, 255),
    ]
