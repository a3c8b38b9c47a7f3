-- Lua's own library as cocos2d-x games have known it, on either VM.

local random, floor, tonumber = math.random, math.floor, tonumber

release_print = print

-- Lua 5.1 and early LuaJIT have these.
math.mod, string.gfind = math.mod or math.fmod, string.gfind or string.gmatch

---As on LuaJIT, an interval that is empty or back to front is no error.
---@param m number?
---@param n number?
---@return number
function math.random(m, n)
  local low, high = tonumber(m or 1), tonumber(n or "")
  if n == nil then low, high = 1, low end
  if low and high and floor(low) > floor(high) then return floor(random() * (high - low + 1)) + low end
  return random(m, n)
end
