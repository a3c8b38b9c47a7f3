-- 300 turrets on a turning deck aim at a target. Each is found by tag and its gun by name, and
-- points are converted both ways.

local Turrets = class("Turrets", cc.Scene)

function Turrets:ctor()
  local deck = cc.Node:create()
  deck:setPosition(400, 300)
  deck:setName("deck")
  self:addChild(deck)
  for tag = 1, 300 do
    local turret, gun = cc.Sprite:create("f1.png"), cc.Sprite:create("f2.png")
    gun:setName("gun")
    gun:setAnchorPoint(0, 0.5)
    gun:setScale(3, 0.5)
    gun:setPosition(2, 2)
    turret:addChild(gun)
    turret:setPosition(math.random() * 400 - 200, math.random() * 400 - 200)
    deck:addChild(turret, 0, tag)
  end
  self.time = 0
end

---@param dt number
function Turrets:update(dt)
  self.time = self.time + dt
  local deck = self:getChildByName("deck")
  deck:setRotation(10 * self.time)
  local target = cc.p(400 + 300 * math.cos(self.time), 300 + 200 * math.sin(self.time))
  for tag = 1, 300 do
    local turret = deck:getChildByTag(tag)
    local gun, aim = turret:getChildByName("gun"), turret:convertToNodeSpace(target)
    gun:setRotation(-math.deg(math.atan2(aim.y - 2, aim.x - 2)))
    local place = turret:getParent():convertToWorldSpace(cc.p(turret:getPosition()))
    gun:setOpacity(cc.pGetDistance(place, target) < 200 and 255 or 204)
  end
end

return Turrets
