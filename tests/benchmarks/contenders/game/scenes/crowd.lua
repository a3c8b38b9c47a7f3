-- 2,000 animated walkers, each with its own update, facing its way and sorted by y.

local Walker = class("Walker", function() return cc.Sprite:create("f0.png") end)

function Walker:ctor()
  self.x, self.y = math.random() * 800, math.random() * 600
  self.vx, self.vy = math.random() * 200 - 100, math.random() * 200 - 100
  local walk = cc.Animation:create()
  for frame = 0, 3 do
    walk:addSpriteFrameWithFile("f" .. frame .. ".png")
  end
  walk:setDelayPerUnit(0.08 + math.random() * 0.04)
  self:runAction(cc.RepeatForever:create(cc.Animate:create(walk)))
  self:scheduleUpdate()
end

---@param dt number
function Walker:update(dt)
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
  if self.x < 0 or self.x > 800 then self.vx = -self.vx end
  if self.y < 0 or self.y > 600 then self.vy = -self.vy end
  self:setPosition(self.x, self.y)
  self:setFlippedX(self.vx < 0)
  self:setLocalZOrder(-math.floor(self.y))
end

local Crowd = class("Crowd", cc.Scene)

function Crowd:ctor()
  for _ = 1, 2000 do
    self:addChild(Walker.new())
  end
end

return Crowd
