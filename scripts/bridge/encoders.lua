-- The Lua halves of the generated calls, by binding. lua/generate.py writes each at its first use.
--
-- `encoders[id](n, ...)` lays a call's arguments out in `out`, after the first n, and returns how
-- many scalars that then holds. If they fit none of the binding's forms, it returns nil. With an n of
-- false, it only says whether they fit.

if jit then jit.off(true, true) end -- as in calls.lua

local host = require("lunarcade.host")
local objects = require("lunarcade.bridge.objects")
local wire = require("lunarcade.bridge.wire")

local type, next, rawget, select, unpack = type, next, rawget, select, unpack
local getmeta, jit = debug.getmetatable, jit
local RECIPE, MAX_SCALARS = wire.RECIPE, host.MAX_SCALARS

local out = {}
local encoders = { out = out }

---@type fun(value: any): boolean
local function is_value(value) return type(value) == "table" and rawget(value, RECIPE) ~= nil end

---@type fun(value: any, fits: fun(item: any): any): boolean
local function is_list(value, fits)
  if type(value) ~= "table" or getmeta(value) or (value[1] == nil and next(value) ~= nil) then return false end
  for index = 1, value.n or #value do
    if not fits(value[index]) then return false end
  end
  return true
end

---Return a call's further arguments as a list, without the nils at their end.
---@param ... any
---@return table
local function gather(...)
  local list = { n = select("#", ...), ... }
  while list.n > 0 and list[list.n] == nil do
    list.n = list.n - 1
  end
  return list.n > 0 and list or {}
end

---@type fun(n: integer, list: any[], put: function): integer?
local function put_list(n, list, put)
  local count = list.n or #list
  out[n + 1], n = count, n + 1
  for index = 1, count do
    n = n and n <= MAX_SCALARS and put(n, list[index])
  end
  return n or nil
end

---A value crosses as the call that makes it, or as a quicker one for as long as that holds.
---@type fun(n: integer, value: table): integer?
local function put_value(n, value)
  local recipe = value[RECIPE]
  if recipe.quicker and recipe.quicker.holds then recipe = recipe.quicker end
  if recipe.finish then recipe:finish() end
  if n + recipe.count > MAX_SCALARS then return nil end -- which also ends a value that holds itself
  return encoders[recipe.binding](n, unpack(recipe, 1, recipe.count))
end

local HEAD = "local type, handles, out, is_value, is_list, is_reference, gather, refer, put_list, put_value = ...\n"

return setmetatable(encoders, {
  __index = function(_, id)
    local chunk = assert(loadstring(HEAD .. host.call(host.GENERATE, id), "@[lunarcade]/bridge.encoders"))
    if jit then jit.off(chunk, true) end
    encoders[id] = setfenv(chunk, {})(
      type, objects.handles, out, is_value, is_list, wire.is_reference, gather, wire.refer, put_list, put_value)
    return encoders[id]
  end,
})
