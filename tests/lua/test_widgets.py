import pytest

from lunarcade import Key
from lunarcade.lua.declare import BINDINGS
from support.hands import Hands

SIZE = "local function size(w) return w:getContentSize().width .. 'x' .. w:getContentSize().height end\n"


@pytest.fixture
def hands(lua):
    return Hands(lua.director)


def test_a_button_reports_its_touches(lua, hands):
    lua("""
        button = ccui.Button:create("box.png", "box.png")
        button:setTitleText("Go")
        button:setPosition(50, 50)
        button:addTouchEventListener(function(sender, kind) print(kind) end)
        button:addClickEventListener(function(sender) print(sender:getTitleText()) end)
        scene:addChild(button)
    """)
    hands.click((50, 50))
    hands.drag((50, 50), (100, 50))
    hands.tap(Key.ENTER, Key.ENTER)
    assert lua.printed() == "0 2 Go 0 1 3 0 2 Go"
    assert lua("print(button:getChildrenCount(), button:getTouchBeganPosition().x)") == "0 50"


def test_a_size_counts_only_once_the_images_size_is_given_up(lua):
    code = """
        local button = ccui.Button:create("box.png")
        button:setContentSize(cc.size(80, 30))
        print(size(button))
        button:setScale9Enabled(true)
        print(size(button), size(button:getRendererNormal()))
        button:setScale9Enabled(false)
        print(size(button))
        local view = ccui.ImageView:create("box.png")
        view:ignoreContentAdaptWithSize(false)
        print(size(view))
        view:setContentSize(5, 6)
        print(size(view))
    """
    assert lua(SIZE + code) == "20x10 80x30 80x30 20x10 20x10 5x6"


def test_images_come_from_sprite_frames_too(lua):
    code = """
        local frame = cc.SpriteFrame:create("box.png", cc.rect(0, 0, 8, 4))
        cc.SpriteFrameCache:getInstance():addSpriteFrame(frame, "part")
        local plist = ccui.TextureResType.plistType
        print(size(ccui.Button:create("part", "", "", plist)), size(ccui.ImageView:create("part", plist)))
        print(size(ccui.LoadingBar:create("part", plist, 5)), ccui.LoadingBar:create("box.png", 1):getPercent())
        print(size(ccui.CheckBox:create("part", "part", plist)))
    """
    assert lua(SIZE + code) == "8x4 8x4 8x4 1 8x4"
    assert "no sprite frame 'prat'" in lua.fails('ccui.Button:create("prat", "", "", 1)')


def test_a_slider_and_a_check_box(lua, hands):
    lua("""
        local slider, box = ccui.Slider:create("box.png", "box.png"), ccui.CheckBox:create()
        slider:setScale9Enabled(true)
        slider:setContentSize(100, 10)
        slider:setPosition(50, 80)
        slider:addEventListener(function(sender, kind) print(kind .. ":" .. sender:getPercent()) end)
        box:setPosition(50, 20)
        box:addEventListener(function(sender, kind) print(kind, sender:isSelected()) end)
        scene:addChild(slider) scene:addChild(box)
    """)
    hands.drag((20, 80), (75, 80))
    hands.click((50, 20))
    hands.click((50, 20))
    assert lua.printed() == "0:20 1:20 0:75 2:75 0 true 1 false"


def test_a_text_field_and_an_edit_box(lua, hands):
    lua("""
        field = ccui.TextField:create("Name", "Arial", 20)
        field:setMaxLengthEnabled(true) field:setMaxLength(2)
        field:setPosition(50, 80)
        field:addEventListener(function(sender, kind) print(kind .. sender:getString()) end)
        local box = ccui.EditBox:create(cc.size(80, 20), ccui.Scale9Sprite:create("box.png"))
        box:setInputMode(cc.EDITBOX_INPUT_MODE_NUMERIC)
        box:setPosition(50, 20)
        box:registerScriptEditBoxHandler(function(event, sender) print(event .. sender:getText()) end)
        scene:addChild(field) scene:addChild(box)
    """)
    hands.click((50, 80))
    hands.type("éèe")
    hands.tap(Key.BACKSPACE)
    hands.click((50, 20))
    hands.type("a1")
    hands.tap(Key.ENTER)
    assert lua.printed() == "0 2éè 3é 1é began changed1 ended1 return1"


def test_linear_and_relative_layouts(lua):
    code = """
        local function fill(kind, ...)
          local layout = ccui.Layout:create()
          layout:setContentSize(100, 60)
          layout:setLayoutType(kind)
          for _, parameter in ipairs({ ... }) do
            local view = ccui.ImageView:create("box.png")
            view:setLayoutParameter(parameter)
            parameter:setMargin({ left = 1, top = 2, right = 3 })
            layout:addChild(view)
          end
          layout:forceDoLayout()
          for _, view in ipairs(layout:getChildren()) do
            print(view:getLeftBoundary() .. "," .. view:getBottomBoundary())
          end
        end
        local right = ccui.LinearLayoutParameter:create()
        right:setGravity(ccui.LinearGravity.right)
        fill(ccui.LayoutType.VERTICAL, ccui.LinearLayoutParameter:create(), right)
        local below, corner = ccui.RelativeLayoutParameter:create(), ccui.RelativeLayoutParameter:create()
        corner:setAlign(ccui.RelativeAlign.alignParentTopRight) corner:setRelativeName("a")
        below:setAlign(ccui.RelativeAlign.locationBelowCenter) below:setRelativeToWidgetName("a")
        fill(ccui.LayoutType.RELATIVE, below, corner)
    """
    assert lua(code) == "1,48 77,36 77,36 77,48"


def test_a_list_copies_its_model_and_is_freed_whole(lua, hands):
    lua("""
        list = ccui.ListView:create()
        list:setContentSize(100, 50)
        list:setItemsMargin(5)
        local model, button = ccui.Layout:create(), ccui.Button:create("box.png")
        model:setContentSize(100, 20)
        button:setName("buy") button:setPosition(10, 10) button:setTitleText("Buy")
        button:addClickEventListener(function(sender) print(list:getIndex(sender:getParent())) end)
        model:addChild(button)
        list:setItemModel(model)
        list:addEventListener(function(_, kind) print(kind .. ":" .. list:getCurSelectedIndex()) end)
        scene:addChild(list)
    """)
    lua.tick()
    code = """
        for _ = 1, 5 do list:pushBackDefaultItem() end
        list:removeItem(0)
        list:jumpToBottom()
        print(#list:getItems(), size(list:getInnerContainer()), list:getScrolledPercentVertical())
        print(ccui.Helper:seekWidgetByName(list:getItem(1), "buy"):getTitleText())
    """
    assert lua(SIZE + code) == "4 100x95 100 Buy"
    hands.click((10, 10))
    assert lua.printed() == "0:3 1:3 3"
    lua("list:removeFromParent()")
    lua.tick()
    assert lua.game.script_engine.retained_count == 1


def test_a_scroll_view_reports_where_it_gets_to(lua):
    lua("""
        view = ccui.ScrollView:create()
        view:setContentSize(50, 50)
        view:setInnerContainerSize(cc.size(10, 150))
        view:addEventListener(function(_, kind)
          local kinds = ccui.ScrollviewEventType
          if kind ~= kinds.scrolling and kind ~= kinds.containerMoved then print(kind) end
        end)
        scene:addChild(view)
        view:scrollToBottom(1, false)
    """)
    lua.tick(0.5)
    assert lua("print(view:getInnerContainerPosition().y, view:isAutoScrolling())") == "-50 true"
    assert lua.tick(0.5) == "1 10"


def test_control_button_and_slider(lua, hands):
    lua("""
        local button = cc.ControlButton:create(ccui.Scale9Sprite:create("box.png"))
        button:setBackgroundSpriteForState(ccui.Scale9Sprite:create("box.png"), cc.CONTROL_STATE_HIGH_LIGHTED)
        button:setPreferredSize(cc.size(60, 20))
        button:setPosition(50, 20)
        button:registerControlEventHandler(function(_, event) print(event) end, 255)
        local slider = cc.ControlSlider:create("box.png", "box.png", "box.png")
        slider:setMinimumValue(10) slider:setMaximumValue(30) slider:setMaximumAllowedValue(25)
        slider:setPosition(50, 80)
        slider:registerControlEventHandler(function(s) print(s:getValue()) end, cc.CONTROL_EVENTTYPE_VALUE_CHANGED)
        scene:addChild(button) scene:addChild(slider)
    """)
    hands.click((75, 20))
    hands.drag((75, 20), (150, 20))
    hands.drag((50, 80), (150, 80))
    assert lua.printed() == "1 32 1 16 64 20 25"


MAKERS = {
    **{f"ccui.{name}": "" for name in (
        "Widget", "Button", "CheckBox", "Slider", "LoadingBar", "Text", "TextBMFont", "ImageView",
        "TextField", "Layout", "ScrollView", "ListView",
    )},
    "ccui.EditBox": 'cc.size(40, 20), "box.png"',
    "cc.ControlButton": '"A", "Arial", 12',
    "cc.ControlSlider": '"box.png", "box.png", "box.png"',
}  # fmt: skip


def test_every_getter_answers_and_its_setter_takes_the_answer_back(lua):
    for owner, arguments in MAKERS.items():
        own = {b.name: b for b in BINDINGS if b.owner == owner and b.style == "method"}
        bare = {name: b.overloads[0].shape[0] for name, b in own.items()}
        for name, parameters in bare.items():
            setter = "set" + name.removeprefix("get").removeprefix("is")
            if name.startswith(("get", "is")) and len(parameters) == 1:
                code = f"local w = {owner}:create({arguments}) local value = w:{name}() "
                if setter in own and not name.endswith(("Label", "Sprite")):
                    code += f"w:{setter}(value) assert(type(w:{name}()) == type(value))"
                assert lua(code) == ""
        if owner.startswith("ccui"):
            assert lua(f"print(tolua.type({owner}:create({arguments}):clone()))") == owner
