-- The playing field, whose edges wrap around, and the things that drift in it.

local space = cc.Director:getInstance():getWinSize()

---@class Body: cc.Node
---@field vx number
---@field vy number
---@field radius number

---@param low number
---@param high number
---@return number
function space.between(low, high)
  return low + (high - low) * math.random()
end

---@param degrees number clockwise from straight up
---@param length number
---@return number x, number y
function space.heading(degrees, length)
  return math.sin(math.rad(degrees)) * length, math.cos(math.rad(degrees)) * length
end

---Move a body. It comes back on the other side once it is out of sight.
---@param body Body
---@param dt number
function space.drift(body, dt)
  local x, y = body:getPosition()
  local margin = body.radius
  body:setPosition(
    (x + body.vx * dt + margin) % (space.width + 2 * margin) - margin,
    (y + body.vy * dt + margin) % (space.height + 2 * margin) - margin
  )
end

---@param a Body
---@param b Body
---@return boolean
function space.touching(a, b)
  local ax, ay = a:getPosition()
  local bx, by = b:getPosition()
  return (ax - bx) ^ 2 + (ay - by) ^ 2 < (a.radius + b.radius) ^ 2
end

return space
