"""LuaJIT must run the everyday calls as machine code, without its interpreter and without Python."""

import pytest

from lunarcade.lua.vm import available_vms
from support.project import Project, png

pytestmark = pytest.mark.skipif("luajit" not in available_vms(), reason="lupa has no LuaJIT here")

# A count hook hears only the interpreter, through which any call to Python must pass.
MEASURE = """
local nodes, known = {{}}, false
for index = 1, 2000 do
  nodes[index] = {make}
  scene:addChild(nodes[index])
  if index % 3 == 0 then nodes[index]:setRotation(30) end
end
local function frame()
  local sum = 0
  for index = 1, #nodes do
    local node = nodes[index]
    {body}
  end
  return sum
end
for _ = 1, 30 do frame() end
local interpreted = 0
debug.sethook(function() interpreted = interpreted + 1 end, "", 1)
frame()
debug.sethook()
print(interpreted)
"""

OWN_CLASS = """
local function own_class(make)
  local cls = {}
  cls.__index = cls
  function cls.new()
    local node = make()
    tolua.setpeer(node, setmetatable({}, { __index = function(_, key) return cls[key] end }))
    return node
  end
  return cls
end
local Ship = own_class(function() return cc.Sprite:create("box.png") end)
function cc.Node:setOpacityAgain(opacity) return self:setOpacity(opacity) end
"""
SUBCLASS = """
local Base = class("Base", function() return cc.Sprite:create("box.png") end)
local Ship = class("Ship", Base, class("Mixin"))
function Ship:setRotation(degrees) self.turned = true cc.Node.setRotation(self, degrees) end
"""
KINDS = {
    "sprite": ("", 'cc.Sprite:create("box.png")'),
    "subclass": (SUBCLASS, "Ship.new()"),
    "framework": ('CC_USE_FRAMEWORK = true require "cocos.init"' + SUBCLASS, "Ship.new()"),
    "own class": (OWN_CLASS, "Ship.new()"),
}
CALLS = {
    "frames": """
        local cache = cc.SpriteFrameCache:getInstance()
        if not known then known = true cache:addSpriteFrame(node:getSpriteFrame(), "walk1") end
        node:setSpriteFrame(cache:getSpriteFrame("walk1")) node:setSpriteFrame("walk1")
        node:setTexture("box.png") node:setFlippedX(not node:isFlippedX())""",
    "tree": """
        node:setLocalZOrder(node:getLocalZOrder() + 1) node:setTag(node:getTag())
        sum = sum + node:getParent():getChildrenCount() + #node:getName()""",
    "position": """
        local x, y = node:getPosition()
        node:setPosition(x + 1, y) node:setPosition(cc.p(x, y))
        node:setPositionX(node:getPositionY()) node:setPositionY(node:getPositionX())""",
    "rotation and scale": """
        node:setRotation(node:getRotation() + 1)
        node:setScale(node:getScale()) node:setScaleX(node:getScaleY()) node:setScaleY(node:getScaleX())""",
    "looks": """
        node:setOpacity(255 - node:getOpacity()) node:setVisible(node:isVisible())
        node:setColor(cc.c3b(node:getColor().g, 2, 3))""",
    "boxes": """
        node:setAnchorPoint(node:getAnchorPoint())
        local box = node:getBoundingBox()
        if cc.rectIntersectsRect(box, cc.rect(0, 0, 5, 5)) then sum = sum + node:getContentSize().width end
        if cc.rectContainsPoint(box, cc.p(1, 1)) then sum = sum + 1 end""",
}


@pytest.fixture
def interpreted(tmp_path, capsys):
    project = Project(tmp_path, "luajit", capsys)

    def measure(kind, body):
        before, make = KINDS[kind]
        code = before + MEASURE.format(make=make, body=body)
        return int(project(code, {"res/box.png": png(20, 10)}).split()[-1])

    yield measure
    project.close()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("calls", CALLS)
def test_a_loop_over_nodes_stays_in_compiled_code(interpreted, kind, calls):
    assert interpreted(kind, CALLS[calls]) < 2000


def test_the_measure_notices_a_call_that_reaches_python(interpreted):
    assert interpreted("sprite", "if index % 4 == 0 then node:getBlendFunc() end") > 2000


def test_a_rare_call_to_python_leaves_the_rest_of_the_loop_compiled(interpreted):
    assert (
        interpreted(
            "sprite", CALLS["position"] + " if index % 500 == 0 then node:getBlendFunc() end"
        )
        < 4000
    )
