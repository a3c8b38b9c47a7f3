-- Enemies with a shadow and a health bar as children. Four spawn and four die in every frame, under
-- a parent that moves.

local Enemy = class("Enemy", function() return cc.Sprite:create("f1.png") end)

function Enemy:ctor()
  local shadow = cc.Sprite:create("f0.png")
  shadow:setColor(cc.c3b(64, 64, 64))
  shadow:setOpacity(128)
  shadow:setScaleX(2)
  shadow:setPosition(2, -1)
  self:addChild(shadow, -1)
  self.health, self.bar = 1, cc.Sprite:create("f2.png")
  self.bar:setColor(cc.c3b(0, 255, 0))
  self.bar:setScale(3, 0.5)
  self.bar:setPosition(2, 7)
  self:addChild(self.bar)
  self:setPosition(60 + math.random() * 600, 60 + math.random() * 480)
  self:scheduleUpdateWithPriorityLua(function(dt) self:step(dt) end, 0)
end

---@param dt number
function Enemy:step(dt)
  self.health = self.health - dt / 2
  self.bar:setScaleX(3 * self.health)
  self:setPositionX(self:getPositionX() + 30 * dt)
  if self.health <= 0 then self:removeFromParent() end
end

local Squads = class("Squads", cc.Scene)

function Squads:ctor()
  self.world, self.time = cc.Node:create(), 0
  self:addChild(self.world)
end

---@param dt number
function Squads:update(dt)
  self.time = self.time + dt
  self.world:setPosition(40 * math.sin(self.time), 40 * math.cos(self.time))
  for _ = 1, 4 do
    self.world:addChild(Enemy.new())
  end
end

return Squads
