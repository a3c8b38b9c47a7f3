-- Sums on the ground's plane.

local plane = {}

---@type fun(low: number, high: number): number
function plane.between(low, high) return low + (high - low) * math.random() end

---@type fun(value: number, low: number, high: number): number
function plane.clamp(value, low, high) return math.max(low, math.min(value, high)) end

---@param angle number in radians, anticlockwise from the right
---@param length number
---@return number x
---@return number y
function plane.polar(angle, length) return math.cos(angle) * length, math.sin(angle) * length end

---@param from Place
---@param to Place
---@return number x of a step of length 1
---@return number y
---@return number distance
function plane.towards(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  local distance = math.sqrt(dx * dx + dy * dy) + 0.001
  return dx / distance, dy / distance, distance
end

---@alias Place { x: number, y: number }

---@type fun(from: Place, to: Place): number
function plane.angle(from, to) return math.atan2(to.y - from.y, to.x - from.x) end

return plane
