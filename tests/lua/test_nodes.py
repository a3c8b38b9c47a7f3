"""The scene tree as Lua sees it."""

import pytest

from lunarcade import Node


def test_each_side_sees_the_others_writes_at_once(lua):
    lua("""
        node = cc.Node:create()
        scene:addChild(node)
        node:setPosition(1.5, 2) node:setScale(2, 3) node:setRotation(45)
        node:setColor(cc.c3b(1, 2, 3)) node:setOpacity(51) node:setVisible(false)
    """)
    (node,) = lua.scene.children
    assert (node.position, node.scale_x, node.scale_y, node.rotation) == ((1.5, 2), 2, 3, 45)
    assert (node.color, node.opacity, node.visible) == ((1, 2, 3), 0.2, False)
    node.position, node.opacity, node.content_size = (7, 8), 1, (4, 5)
    assert (
        lua("print(node:getPosition()) print(node:getOpacity(), node:getContentSize().height)")
        == "7 8 255 5"
    )
    assert lua("""
        node:setRotation(0) node:setPositionX(10) node:setPositionY(node:getPositionX() + 1)
        local box = node:getBoundingBox()
        print(box.x, box.y, box.width, box.height)
    """) == "10 11 8 15"  # fmt: skip


def test_thousands_of_writes_in_one_call_all_arrive_and_the_last_wins(lua):
    assert lua("""
        local nodes, wrong = {}, 0
        for i = 1, 3000 do nodes[i] = cc.Node:create() scene:addChild(nodes[i]) end
        for pass = 1, 3 do
          for i, node in ipairs(nodes) do
            node:setPosition(0, 0)
            node:setPosition(cc.p(i, pass))
            if node:getPositionY() ~= pass or nodes[1]:getPositionY() ~= pass then wrong = wrong + 1 end
          end
        end
        print(wrong)
    """) == "0"  # fmt: skip
    assert [node.position for node in lua.scene.children] == [(i, 3) for i in range(1, 3001)]


def test_writes_before_an_error_are_kept(lua):
    lua.fails("scene:setPosition(3, 4) error('late')")
    assert lua.scene.position == (3, 4)


def test_every_opacity_reads_back(lua):
    code = "for i = 0, 255 do scene:setOpacity(i) if scene:getOpacity() ~= i then print(i) end end"
    assert lua(code + " scene:setOpacity(999) print(scene:getOpacity())") == "255"


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ('local s = cc.Sprite:create("box.png") print(s:getContentSize().width, s:getAnchorPoint().x)', "20 0.5"),
        ('print(cc.Sprite:create("box.png", cc.rect(1, 2, 3, 4)):getTextureRect().y)', "2"),
        ("local l = cc.Layer:create() print(l:getContentSize().width, l:isIgnoreAnchorPointForPosition())", "200 true"),
        ("local l = cc.LayerColor:create(cc.c4b(1, 2, 3, 4), 5, 6) print(l:getColor().b, l:getOpacity())", "3 4"),
        ('scene:addChild(cc.Node:create(), 2, "7") scene:addChild(cc.Node:create(), 1, 7) '
         'print(scene:getChildByName("7"):getLocalZOrder(), scene:getChildByTag(7):getLocalZOrder())', "2 1"),
        ('print(scene:getChildByTag(1), scene:getParent(), #scene:getChildren())', "nil nil 0"),
        ('local l = cc.Label:createWithSystemFont(12, "Arial", 20) print(type(l:getString()), l:getString())', "string 12"),
        ('scene:setPosition("3", "4.5") print(scene:getPosition())', "3 4.5"),
        ("scene:setVisible(nil) print(scene:isVisible())", "false"),
        ("scene:setSkewY(5) scene:setRotationSkewX(6) print(scene:getSkewX(), scene:getSkewY(), scene:getRotationSkewX())", "0 5 6"),
        ("scene:setCascadeOpacityEnabled(true) scene:setOpacity(100) local n = cc.Node:create() "
         "n:setOpacity(100) scene:addChild(n) print(n:getDisplayedOpacity())", "39"),
        ('local s = cc.Sprite:create("box.png") s:setPosition(50, 50) '
         "print(s:convertToWorldSpace(cc.p(0, 0)).x, s:convertToNodeSpaceAR(cc.p(51, 50)).x)", "40 1"),
        ("local own = { x = 1, y = 2, act = print } own.self = own print(scene:convertToNodeSpace(own).y)", "2"),
        ("print(scene == director:getRunningScene(), scene:getScene() == scene, type(scene))", "true true userdata"),
        ("print(director:getWinSize().width, director:getVisibleOrigin().x, cc.KeyCode.KEY_A, cc.KeyCode.KEY_ENTER)", "200 0 124 164"),
        ("local r = cc.rectUnion(cc.rect(0, 0, 1, 1), cc.rect(2, 2, 1, 3)) "
         "print(r.height, cc.rectContainsPoint(r, cc.p(3, 5)), cc.pGetDistance(cc.p(0, 0), cc.p(3, 4)))", "5 true 5"),
    ],
)  # fmt: skip
def test_calls_answer_as_in_cocos2d_x(lua, code, printed):
    assert lua(code) == printed


def test_a_python_node_can_be_used_from_lua(lua):
    mine = lua.scene.add_child(Node(name="mine"))
    assert lua('scene:getChildByName("mine").hits = 2 print(scene:getChildren()[1].hits)') == "2"
    lua('scene:removeChildByName("mine")')
    lua.tick()
    lua.scene.add_child(mine)
    assert lua('print(scene:getChildByName("mine"):isRunning())') == "true"


def test_a_menu_calls_back_with_the_tag_and_the_item(lua):
    lua("""
        local toggle = cc.MenuItemToggle:create(cc.MenuItemFont:create("On"))
        toggle:addSubItem(cc.MenuItemImage:create("box.png", "box.png"))
        toggle:setTag(4)
        toggle:registerScriptTapHandler(function(tag, item)
          print(tag, item:getSelectedIndex(), tolua.type(item:getSelectedItem()))
        end)
        scene:addChild(cc.Menu:create(toggle, nil))
    """)
    lua.director.input.press_button((100, 50))
    lua.director.input.release_button((100, 50))
    assert lua.tick() == "4 1 cc.MenuItemImage"


def test_node_events_reach_handlers_and_methods(lua):
    assert lua("""
        local plain, routed = cc.Node:create(), cc.Node:create()
        plain:registerScriptHandler(print)
        function routed:onExit() print("method") end
        routed:onNodeEvent("exit", function() print("callback") end)
        plain:addChild(routed)
        scene:addChild(plain)
        plain:removeFromParent()
    """) == "enter enterTransitionFinish exitTransitionStart method callback exit cleanup"  # fmt: skip


def test_updates_and_timers(lua):
    lua("""
        local node = cc.Node:create()
        scene:addChild(node)
        node:scheduleUpdateWithPriorityLua(function() print("replaced") end, 0)
        node:scheduleUpdateWithPriorityLua(function(dt) print("update", dt) node:unscheduleUpdate() end, 0)
        entry = director:getScheduler():scheduleScriptFunc(function(dt) print("free", dt) end, 1, false)
        every = lunarcade.every(node, 1, function() print("every") end)
        lunarcade.after(node, 2, function() print("after") end)
    """)
    assert lua.tick(0.5) == "update 0.5"
    assert lua.tick(2) == "every every after free 1"
    lua("director:getScheduler():unscheduleScriptEntry(entry) lunarcade.cancel(every)")
    assert lua.tick(5) == ""


@pytest.mark.parametrize("change", [
    "", "n:setRotation(33.3)", "n:setScaleX(-2) n:setScaleY(0.3) n:setAnchorPoint(0.1, 0.7)",
    "n:setRotationSkewX(10) n:setRotationSkewY(-70)", "n:setSkewX(20)",
    "n:setIgnoreAnchorPointForPosition(true) n:setScale(3) n:setRotation(200)",
])  # fmt: skip
def test_lua_and_python_give_the_same_box_and_colour(lua, change):
    printed = lua(f"""
        local n = cc.Sprite:create("box.png"):setPosition(0.1, -7):setColor(cc.c3b(1, 255, 30))
        scene:addChild(n) {change}
        local box, color = n:getBoundingBox(), n:getColor()
        print(("%.17g "):rep(7):format(box.x, box.y, box.width, box.height, color.r, color.g, color.b))
    """)
    (node,) = lua.scene.children
    assert [*map(float, printed.split())] == [*node.bounding_box, 1, 255, 30]


def test_a_call_takes_the_form_that_fits_its_values_whatever_was_called_before(lua):
    assert lua("""
        local a, b, c = cc.Node:create(), cc.Node:create(), cc.Node:create()
        scene:addChild(a, 1, 7) scene:addChild(b, 1.9, "7") scene:addChild(c, "2", 8.5)
        print(a:getTag(), b:getName(), b:getLocalZOrder(), c:getLocalZOrder(), c:getTag())
    """) == "7 7 1 2 8"  # fmt: skip
    assert "must be a whole number, got true" in lua.fails("scene:setTag(true)")
    assert "got the number inf" in lua.fails("scene:setTag(1) scene:setTag(math.huge)")


def test_each_of_many_nodes_keeps_its_own_state_while_others_come_and_go(lua):
    lua("nodes = {}")
    for turn in range(4):
        lua(f"""
            for index = 1, 3000 do
              if not nodes[index] or index % 3 == {turn % 3} then
                if nodes[index] then nodes[index]:removeFromParent() end
                nodes[index] = cc.Node:create():setPositionX(index)
                scene:addChild(nodes[index], 0, index)
              end
            end
            collectgarbage()
        """)
        lua.tick()
    assert sorted((node.tag, node.x) for node in lua.scene.children) == [
        (i, i) for i in range(1, 3001)
    ]
    assert "must be called on a cc.Node" in lua.fails("cc.Node.setPosition(io.stdout, 1, 2)")
