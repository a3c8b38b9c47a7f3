-- A tumbling rock.

local art = require("parts.art")
local space = require("parts.space")

local SIZES = {
  big = { radius = 44, speed = 45, points = 20, breaksInto = "medium" },
  medium = { radius = 21, speed = 80, points = 50, breaksInto = "small" },
  small = { radius = 14, speed = 120, points = 100 },
}
local TINTS = { cc.c3b(255, 225, 200), cc.c3b(215, 215, 255), cc.c3b(255, 255, 255) }

---@class Rock: Body
local Rock = class("Rock", function(size) return cc.Sprite:create(art.meteor(size)) end)

---@param size "big"|"medium"|"small"
---@param x number
---@param y number
---@param pace number multiplies the speed
function Rock:ctor(size, x, y, pace)
  local kind = SIZES[size]
  self.radius, self.points, self.breaksInto = kind.radius, kind.points, kind.breaksInto
  self.vx, self.vy = space.heading(space.between(0, 360), kind.speed * pace * space.between(0.7, 1.3))
  self:setPosition(x, y)
  self:setRotation(space.between(0, 360))
  self:setColor(TINTS[math.random(#TINTS)])
  self:runAction(cc.RepeatForever:create(cc.RotateBy:create(10, space.between(-700, 700))))
  self:scheduleUpdate()
end

---@param dt number
function Rock:update(dt)
  space.drift(self, dt)
end

return Rock
