-- Walk the tree, and read and set what places a node in it. Only LuaJIT can see those columns.

local store = require("lunarcade.bridge.store")
if not store.links then return end

local ffi = require("ffi")
local new_table = require("table.new")
local calls = require("lunarcade.bridge.calls")
local host = require("lunarcade.host")
local by_row = require("lunarcade.bridge.objects").by_row
local rows = require("lunarcade.bridge.rows")
local rows_with = require("lunarcade.bridge.objects").rows_with

local type, floor, abs, band, replace = type, math.floor, math.abs, require("bit").band, calls.replace
local traits, counters, names = store.traits, store.counters, store.names
local parents, counts = store.links(host.PARENT), store.links(host.CHILD_COUNT)
local firsts, nexts = store.links(host.FIRST_CHILD), store.links(host.NEXT_SIBLING)
local running, name_lengths = store.states(host.RUNNING), store.states(host.NAME_LENGTH)
local order, marks = store.cells(host.ORDER), store.cells(host.MARKS)
local NO_ROW, PART, OWN_STATE = host.NO_ROW, host.PART, host.OWN_STATE
local NAME_BYTES, LONG_NAME, LAST_STAMP = host.NAME_BYTES, host.LONG_NAME, host.LAST_STAMP
local plain_rows, family_rows = rows_with(OWN_STATE, 0), rows_with(host.OWN_CHILDREN, 0)
local Node = cc.Node

---Replace a method that takes one argument at most.
---@param name string
---@param row_of table the nodes for which it can be done here
---@param method fun(row: integer, argument: any): any, boolean? returns true second if Python must do it
local function define(name, row_of, method)
  replace(Node, name, function(bound)
    return function(self, argument, extra)
      local row = row_of[self]
      if not row or extra ~= nil then return bound(self, argument, extra) end
      local result, declined = method(row, argument, self)
      if declined then return bound(self, argument) end
      return result
    end
  end)
end

---Lua has no object for a node that Python made, until it has asked for it once.
---@param row integer
---@return cc.Node?, boolean declined
local function node_at(row)
  if row == NO_ROW then return nil, false end
  local node = by_row[row]
  return node, node == nil
end

---@type fun(row: integer): string
local function name_at(row) return ffi.string(names + NAME_BYTES * row, name_lengths[row]) end

define("getParent", family_rows, function(row) return node_at(parents[row]) end)
define("getChildrenCount", family_rows, function(row) return counts[row] end)
define("isRunning", plain_rows, function(row) return running[row] ~= 0 end)
define("getLocalZOrder", plain_rows, function(row) return order[2 * row] end)
define("getGlobalZOrder", plain_rows, function(row) return marks[2 * row] end)

define("getScene", rows, function(row)
  while parents[row] ~= NO_ROW do
    row = parents[row]
  end
  local top = by_row[row]
  return top, not (top and tolua.type(top) == "cc.Scene")
end)

define("getChildren", family_rows, function(row)
  local children, count, child = new_table(counts[row], 0), 0, firsts[row]
  while child ~= NO_ROW do
    if band(traits[child], PART) == 0 then
      local node = by_row[child]
      if not node then return nil, true end
      count = count + 1
      children[count] = node
    end
    child = nexts[child]
  end
  return children
end)

define("getChildByTag", family_rows, function(row, tag)
  if type(tag) ~= "number" or tag ~= floor(tag) then return nil, true end
  local child = firsts[row]
  while child ~= NO_ROW do
    local kind, own = band(traits[child], PART + OWN_STATE), marks[2 * child + 1]
    if kind == OWN_STATE or own ~= own then return nil, true end
    if kind == 0 and own == tag then break end
    child = nexts[child]
  end
  return node_at(child)
end)

define("getChildByName", family_rows, function(row, name)
  if type(name) ~= "string" then return nil, true end
  local child = firsts[row]
  while child ~= NO_ROW do
    local kind, length = band(traits[child], PART + OWN_STATE), name_lengths[child]
    if kind == OWN_STATE or length == LONG_NAME then return nil, true end
    if kind == 0 and length == #name and name_at(child) == name then break end
    child = nexts[child]
  end
  return node_at(child)
end)

define("getTag", plain_rows, function(row)
  local tag = marks[2 * row + 1]
  return tag, tag ~= tag
end)

define("setTag", plain_rows, function(row, tag, self)
  if type(tag) ~= "number" or tag ~= floor(tag) or abs(tag) > 2 ^ 53 then return nil, true end
  marks[2 * row + 1] = tag
  return self
end)

define("getName", plain_rows, function(row)
  if name_lengths[row] == LONG_NAME then return nil, true end
  return name_at(row)
end)

define("setName", plain_rows, function(row, name, self)
  if type(name) ~= "string" or #name > NAME_BYTES then return nil, true end
  ffi.copy(names + NAME_BYTES * row, name, #name)
  name_lengths[row] = #name
  return self
end)

define("setGlobalZOrder", plain_rows, function(row, z, self)
  if type(z) ~= "number" or z ~= z then return nil, true end
  if marks[2 * row] ~= z then marks[2 * row], counters[LAST_STAMP] = z, counters[LAST_STAMP] + 1 end
  return self
end)
