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

return dots
