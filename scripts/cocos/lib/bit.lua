-- LuaJIT's `bit` library, for Lua 5.1. Results are signed 32-bit numbers.

local floor = math.floor

local RANGE, HALF, ROUNDER = 2 ^ 32, 2 ^ 31, 2 ^ 52 + 2 ^ 51

local bit = {}

---@param value number|string
---@return integer
local function unsigned(value)
  if not tonumber(value) then error("bit: an argument must be a number, got " .. type(value), 3) end
  return (value + ROUNDER - ROUNDER) % RANGE -- to the nearest, with halves to even
end

---@type fun(value: number): integer
local function signed(value) return (value + HALF) % RANGE - HALF end

local both = {} ---@type table<integer, integer> for each two 4-bit numbers, the bits that they share

---@type fun(a: integer, b: integer): integer
local function shared_by_digits(a, b)
  if a == 0 or b == 0 then return 0 end
  return a % 2 * (b % 2) + 2 * shared_by_digits(floor(a / 2), floor(b / 2))
end

for index = 0, 255 do
  both[index] = shared_by_digits(floor(index / 16), index % 16)
end

---Make an operation on any number of arguments. Each is a sum of two numbers and their shared bits.
---@param sum_weight integer
---@param shared_weight integer
---@return fun(...: number): integer
local function operation(sum_weight, shared_weight)
  return function(first, ...)
    local result = unsigned(first)
    for index = 1, select("#", ...) do
      local a, b, place = result, unsigned((select(index, ...))), shared_weight
      result = (a + b) * sum_weight
      while a > 0 and b > 0 do
        local low_a, low_b = a % 16, b % 16
        result = result + both[low_a * 16 + low_b] * place
        a, b, place = (a - low_a) / 16, (b - low_b) / 16, place * 16
      end
    end
    return signed(result)
  end
end

bit.band, bit.bor, bit.bxor = operation(0, 1), operation(1, -1), operation(1, -2)

---@type fun(value: number): integer
function bit.tobit(value) return signed(unsigned(value)) end

---@type fun(value: number): integer
function bit.bnot(value) return signed(-1 - unsigned(value)) end

---@type fun(value: number, places: integer): integer
function bit.lshift(value, places) return signed(unsigned(value) * 2 ^ (unsigned(places) % 32) % RANGE) end

---@type fun(value: number, places: integer): integer
function bit.rshift(value, places) return signed(floor(unsigned(value) / 2 ^ (unsigned(places) % 32))) end

---@type fun(value: number, places: integer): integer
function bit.arshift(value, places) return floor(signed(unsigned(value)) / 2 ^ (unsigned(places) % 32)) end

---@type fun(value: number, places: integer): integer
function bit.rol(value, places)
  local shifted = unsigned(value) * 2 ^ (unsigned(places) % 32)
  return signed(shifted % RANGE + floor(shifted / RANGE))
end

---@type fun(value: number, places: integer): integer
function bit.ror(value, places) return bit.rol(value, -unsigned(places)) end

---@type fun(value: number): integer
function bit.bswap(value)
  local rest, swapped = unsigned(value), 0
  for _ = 1, 4 do
    rest, swapped = floor(rest / 256), swapped * 256 + rest % 256
  end
  return signed(swapped)
end

---@param value number
---@param digits integer? 8 if left out; negative for capitals
---@return string
function bit.tohex(value, digits)
  digits = digits or 8
  local whole = unsigned(value)
  local text = string.format(digits < 0 and "%04X%04X" or "%04x%04x", floor(whole / 65536), whole % 65536)
  return string.sub(text, 9 - math.min(math.abs(digits), 8))
end

return bit
