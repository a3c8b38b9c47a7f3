-- Number lists of names, for the files of constants.

local provide = require("lunarcade.cocos.provide")

local enum = {}

---Return a table of names that count up.
---@param names string separated by spaces
---@param first integer? 0 if left out
---@return table<string, integer>
function enum.counted(names, first)
  local values, value = {}, first or 0
  for name in string.gmatch(names, "%S+") do
    values[name], value = value, value + 1
  end
  return values
end

---Return a table of names that take one bit each.
---@param names string
---@return table<string, integer>
function enum.flags(names)
  local values = enum.counted(names)
  for name, place in pairs(values) do
    values[name] = 2 ^ place
  end
  return values
end

---Add the values that a table lacks, each under a prefix and its name.
---@param target table
---@param prefix string
---@param values table
function enum.prefixed(target, prefix, values)
  for name, value in pairs(values) do
    provide(target, { [prefix .. name] = value })
  end
end

---Add tables of values, or complete those that are there.
---@param target table
---@param groups table<string, table>
function enum.grouped(target, groups)
  for name, values in pairs(groups) do
    provide(provide(target, { [name] = {} })[name], values)
  end
end

return enum
