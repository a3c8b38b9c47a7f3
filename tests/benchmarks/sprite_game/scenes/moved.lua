-- Bounce sprites around the screen. `arcade_sprites` in contenders.py is the same program.

local Moved = class("Moved", cc.Scene)

---@param args { starts: number[][] } each sprite's x, y and velocity
function Moved:ctor(args)
  self.dots = {}
  for index, start in ipairs(args.starts) do
    local sprite = cc.Sprite:create("dot.png")
    self:addChild(sprite)
    self.dots[index] = { sprite = sprite, x = start[1], y = start[2], vx = start[3], vy = start[4] }
  end
end

---@param dt number
function Moved:update(dt)
  local dots = self.dots
  for index = 1, #dots do
    local dot = dots[index]
    local x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
    if x < 5 or x > 795 then dot.vx = -dot.vx end
    if y < 5 or y > 595 then dot.vy = -dot.vy end
    dot.x, dot.y = x, y
    dot.sprite:setPosition(x, y)
  end
end

return Moved
