-- The time of day, in seconds since 1970.

local private = require("lunarcade.bridge.calls").private

local readings = 0

---Without a window, each reading adds a little, so that a loop which waits for the clock ends.
---@return number
return function()
  local seconds, is_real = private.timeOfDay()
  if is_real then return seconds end
  readings = readings + 1
  return seconds + readings * 1e-5
end
