-- A slow ball of fire that an enemy has fired.

local art = require("parts.art")
local plane = require("parts.plane")

---@class Shot: cc.Node
local Shot = class("Shot", cc.Node)

local LIFE, DAMAGE = 5, 12

---@param world World
---@param from Place
---@param angle number
---@param speed number
function Shot:ctor(world, from, angle, speed)
  self.world, self.x, self.y, self.hostile = world, from.x, from.y, true
  self.vx, self.vy = plane.polar(angle, speed)
  local rim = art.icon("disc.png", 22)
  rim:setColor(cc.c3b(255, 30, 110))
  for _, part in ipairs({ art.glow(art.red, 64), rim, art.icon("disc.png", 11) }) do
    part:setPositionY(16)
    self:addChild(part)
  end
  self:setPosition(self.x, self.y)
  self:runAction(cc.Sequence:create(cc.DelayTime:create(LIFE), cc.RemoveSelf:create()))
  self:scheduleUpdate()
  world.air:addChild(self, 1)
end

---@param dt number
function Shot:update(dt)
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
  self:setPosition(self.x, self.y)
  local hero = self.world.hero
  if select(3, plane.towards(self, hero)) < hero.radius + 7 and hero.safeFor <= 0 then
    hero:hurt(DAMAGE)
    self:removeFromParent()
  end
end

return Shot
