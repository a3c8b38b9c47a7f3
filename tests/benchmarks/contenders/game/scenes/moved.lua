-- Bounce sprites around the screen.

local dots = require("dots")

local Moved = class("Moved", cc.Scene)

---@param args { count: integer }
function Moved:ctor(args)
  self.dots = {}
  for index = 1, args.count do
    local sprite = dots.scatter(self)
    local x, y = sprite:getPosition()
    self.dots[index] = { sprite = sprite, x = x, y = y, vx = dots.uniform(-90, 90), vy = dots.uniform(-90, 90) }
  end
end

---@param dt number
function Moved:update(dt)
  local all = self.dots
  for index = 1, #all do
    local dot = all[index]
    local x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
    if x < 5 or x > 795 then dot.vx = -dot.vx end
    if y < 5 or y > 595 then dot.vy = -dot.vy end
    dot.x, dot.y = x, y
    dot.sprite:setPosition(x, y)
  end
end

return Moved
