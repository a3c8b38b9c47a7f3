-- Keep a project's settings of the garbage collector within what the engine's own Lua can bear.
--
-- cocos2d-x's templates ask for a collector that never rests. There the API is C and allocates
-- little; here it would double the cost of a call.

local collect, max, min = collectgarbage, math.max, math.min

local LEAST_PAUSE, MOST_STEP = 200, 400

---@param option string?
---@param ... any
---@return any
function collectgarbage(option, ...)
  local amount = tonumber((...))
  if option == "setpause" then return collect(option, max(amount or 0, LEAST_PAUSE)) end
  if option == "setstepmul" and amount then return collect(option, min(amount, MOST_STEP)) end
  return collect(option or "collect", ...)
end
