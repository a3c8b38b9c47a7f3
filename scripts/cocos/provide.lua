-- Add names to a table without replacing any that the engine or the game has put there.

local stand_ins = require("lunarcade.cc.lacking").reasons

---@param target table which may be _G with new globals forbidden
---@param values table
---@return table target
return function(target, values)
  for name, value in pairs(values) do
    local present = rawget(target, name)
    if present == nil or stand_ins[present] then rawset(target, name, value) end
  end
  return target
end
