-- `dump`, which prints a value with the tables inside it.

local provide = require("lunarcade.cocos.provide")
local trace = require("lunarcade.bridge.trace")

---@type fun(value: any): string
local function shown(value) return type(value) == "string" and '"' .. value .. '"' or tostring(value) end

---@type fun(a: any, b: any): boolean
local function in_order(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "number" then return a < b end
  return tostring(a) < tostring(b)
end

---@param value any
---@param title string?
---@param levels integer? how many tables deep to go; 3 if left out
local function dump(value, title, levels)
  local print, seen = _G.print, {}

  local function show(item, indent, label, padding, levels_left)
    if type(item) ~= "table" or seen[item] then
      return print(indent .. label .. padding .. " = " .. (type(item) == "table" and "*REF*" or shown(item)))
    end
    seen[item] = true
    if levels_left < 1 then return print(indent .. label .. " = *MAX NESTING*") end
    local keys, widest = {}, 0
    for key in pairs(item) do
      keys[#keys + 1], widest = key, math.max(widest, #shown(key))
    end
    table.sort(keys, in_order)
    print(indent .. label .. " = {")
    for _, key in ipairs(keys) do
      show(item[key], indent .. "    ", shown(key), string.rep(" ", widest - #shown(key)), levels_left - 1)
    end
    print(indent .. "}")
  end

  print("dump from: " .. (trace.place() or "?"))
  show(value, "- ", shown(title or "<var>"), "", type(levels) == "number" and levels or 3)
end

provide(_G, { dump = dump })
