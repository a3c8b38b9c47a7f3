-- math.random with one sequence per seed on every VM, and a state that no other runtime shares.
--
-- This is L'Ecuyer's 1988 combination of two multiplicative generators. Every product is below
-- 2^53, so it is exact in floating point.

local calls = require("lunarcade.bridge.calls")

local floor, tonumber, type = math.floor, tonumber, type

local SPAN = 2147483562
local first, second = calls.private.randomState()

---@return number # a whole number from 0 to SPAN - 1
local function draw()
  first = first * 40014 % 2147483563
  second = second * 40692 % 2147483399
  return (first - second) % SPAN
end

---@param value any
---@param position integer
---@return integer
local function bound(value, position)
  local number = tonumber(value)
  if not number or number ~= number then
    calls.fail(("math.random: argument %d must be a number, got %s"):format(position, type(value)))
  end
  return floor(number)
end

---With no argument, return a number in [0, 1). Otherwise a whole one in [1, m] or in [m, n].
---@param m number?
---@param n number?
---@return number
function math.random(m, n)
  if m == nil and n == nil then return draw() / SPAN end
  local low, high
  if n == nil then low, high = 1, bound(m, 1) else low, high = bound(m, 1), bound(n, 2) end
  if low > high then
    calls.fail(("math.random: the interval from %.14g to %.14g is empty"):format(low, high))
  end
  local count, fraction = high - low + 1, draw() / SPAN
  if count > 65536 then fraction = fraction + floor(draw() / 1024) / 2097152 / SPAN end
  return low + floor(fraction * count)
end

---@param seed number
function math.randomseed(seed)
  if not tonumber(seed) then
    calls.fail("math.randomseed: the seed must be a number, got " .. type(seed))
  end
  first, second = calls.private.randomState(tonumber(seed))
end
