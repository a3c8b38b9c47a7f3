-- What the Lua workloads share.

local dots = {}

---@type fun(low: number, high: number): number
function dots.uniform(low, high) return low + (high - low) * math.random() end

---Add a sprite at a random place.
---@param parent cc.Node
---@return cc.Sprite
function dots.scatter(parent)
  local sprite = cc.Sprite:create("dot.png")
  sprite:setPosition(dots.uniform(20, 780), dots.uniform(20, 580))
  parent:addChild(sprite)
  return sprite
end

---@alias Dot { sprite: cc.Sprite, x: number, y: number, vx: number, vy: number }

---@param parent cc.Node
---@return Dot
function dots.new(parent)
  local sprite = dots.scatter(parent)
  local x, y = sprite:getPosition()
  return { sprite = sprite, x = x, y = y, vx = dots.uniform(-90, 90), vy = dots.uniform(-90, 90) }
end

---Bounce dots around the screen.
---@param all Dot[]
---@param dt number
function dots.move(all, dt)
  for index = 1, #all do
    local dot = all[index]
    local x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
    if x < 5 or x > 795 then dot.vx = -dot.vx end
    if y < 5 or y > 595 then dot.vy = -dot.vy end
    dot.x, dot.y = x, y
    dot.sprite:setPosition(x, y)
  end
end

return dots
