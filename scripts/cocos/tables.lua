-- The helpers that join `table`.

local provide = require("lunarcade.cocos.provide")

local tables = {}

---@type fun(t: table): any[]
function tables.keys(t)
  local keys = {}
  for key in pairs(t) do
    keys[#keys + 1] = key
  end
  return keys
end

---@type fun(t: table): any[]
function tables.values(t)
  local list = tables.keys(t)
  for index = 1, #list do
    list[index] = t[list[index]]
  end
  return list
end

---Count a table's entries, whatever their keys.
---@type fun(t: table): integer
function tables.nums(t)
  local count = 0
  for _ in pairs(t) do
    count = count + 1
  end
  return count
end

---Copy every entry of one table into another.
---@type fun(into: table, from: table)
function tables.merge(into, from)
  for key, value in pairs(from) do
    into[key] = value
  end
end

---Write a list over another from a position, or else after its end.
---@type fun(into: any[], from: any[], at: integer?)
function tables.insertto(into, from, at)
  at = math.floor((tonumber(at) or 0) + 0.5)
  local before = at > 0 and at - 1 or #into
  for index = 1, #from do
    into[before + index] = from[index]
  end
end

---@type fun(list: any[], value: any, from: integer?): integer|false
function tables.indexof(list, value, from)
  local index, last = from or 1, #list
  while index <= last and list[index] ~= value do
    index = index + 1
  end
  return index <= last and index
end

---@type fun(t: table, value: any): any
function tables.keyof(t, value)
  for key, item in pairs(t) do
    if item == value then return key end
  end
  return nil
end

---Take the first of a value out of a list, or all of them, and return how many went.
---@type fun(list: any[], value: any, all: boolean?): integer
function tables.removebyvalue(list, value, all)
  local gone = 0
  for index = 1, #list do
    local item = list[index]
    list[index] = nil
    if item == value and (all or gone == 0) then gone = gone + 1 else list[index - gone] = item end
  end
  return gone
end

---@type fun(t: table, visit: fun(value: any, key: any))
function tables.walk(t, visit)
  for key, value in pairs(t) do
    visit(value, key)
  end
end

---Replace each value, in place.
---@type fun(t: table, change: fun(value: any, key: any): any)
function tables.map(t, change)
  tables.walk(t, function(value, key) t[key] = change(value, key) end)
end

---Drop entries in place. A list is left with holes.
---@type fun(t: table, keep: fun(value: any, key: any): boolean)
function tables.filter(t, keep)
  tables.walk(t, function(value, key)
    if not keep(value, key) then t[key] = nil end
  end)
end

---Return a table with each value once: under its first key, or in a list.
---@type fun(t: table, as_list: boolean?): table
function tables.unique(t, as_list)
  local result, seen = {}, {}
  tables.walk(t, function(value, key)
    if not seen[value] then result[as_list and #result + 1 or key], seen[value] = value, true end
  end)
  return result
end

provide(table, tables)
