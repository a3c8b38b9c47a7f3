-- Flatten Lua values into a tape of scalars, and back. lua/wire.py describes the format.

if jit then jit.off(true, true) end -- as in calls.lua

local host = require("lunarcade.host")
local objects = require("lunarcade.bridge.objects")

local type, next, select, rawget, setmetatable = type, next, select, rawget, setmetatable
local getmeta, handles = debug.getmetatable, objects.handles

local SCALAR, NODE, REFERENCE, LIST, MAP = host.SCALAR, host.NODE, host.REFERENCE, host.LIST, host.MAP
local OTHER, VALUE, NOTE = host.OTHER, host.VALUE, host.NOTE
local MAX_DEPTH, MAX_TAPE = 64, host.max_tape or 2000000
local SHALLOW = 2 -- enough for a list of points
local RECIPE, Pin = {}, {}

---Iterate whatever the metatable says. In a recorded run Python gets the keys in a fixed order.
---@type fun(t: table): function, table
local entries = package.loaded["lunarcade.std.order"] or function(t) return next, t end

local wire = { DEEP = MAX_DEPTH, SHALLOW = SHALLOW, MAX_TAPE = MAX_TAPE, RECIPE = RECIPE }

---What Python refers to, by id. An entry goes when Python drops its last reference.
---@type table<integer, any>
wire.references = {}
local references = wire.references

---The last id that has been given.
wire.last_reference = 0

---Mark a value to cross by reference, as functions do. It comes back from Python as itself.
---@param value any
---@return table
function wire.pin(value)
  return setmetatable({ value }, Pin)
end

---@param value any
---@return boolean
function wire.is_reference(value) return type(value) == "function" or getmeta(value) == Pin end

---Give a function or a pinned value an id, for Python to hold.
---@param value function|table
---@return integer
local function refer(value)
  local id = wire.last_reference + 1
  references[id], wire.last_reference = type(value) == "function" and value or value[1], id
  return id
end
wire.refer = refer

---What Python has noted about the tables that it has sent.
---@type table<table, string>
local notes = setmetatable({}, { __mode = "k" })

---Copy the plain tables in an argument, so that changing them later changes nothing.
---@param value table
---@param depth integer
---@return table
local function snapshot(value, depth)
  if depth == 0 or handles[value] or rawget(value, RECIPE) then return value end
  local copy = {}
  for key, item in next, value do
    copy[key] = type(item) == "table" and snapshot(item, depth - 1) or item
  end
  return copy
end

---@class Recipe
---@field binding integer
---@field count integer how many arguments it holds as a list
---@field finish fun(recipe: Recipe)? what has yet to be done to those before they are sent

---Make a plain value, such as an action. It is only the record of the call that makes it, which
---Python carries out whenever the value crosses. So it has no half that could leak or dangle.
---@param class table
---@param binding integer
---@param ... any the call's arguments
---@return table value, Recipe recipe
function wire.value(class, binding, ...)
  local recipe = { binding = binding, count = select("#", ...), ... }
  for index = 1, recipe.count do
    if type(recipe[index]) == "table" then recipe[index] = snapshot(recipe[index], SHALLOW) end
  end
  return setmetatable({ [RECIPE] = recipe }, class), recipe
end

---Return another value like this one, without the fields that were set on it.
---@param value table
---@return table
function wire.twin(value)
  return setmetatable({ [RECIPE] = value[RECIPE] }, getmeta(value))
end
if jit then jit.on(wire.twin) end

---Make a value stand for what another does.
---@param value table
---@param other table
function wire.become(value, other)
  value[RECIPE] = other[RECIPE]
end

---Return the arguments of the call that made a value, as a list. Do not change it.
---@param value table
---@return any[]
function wire.arguments(value)
  return value[RECIPE]
end

---@param value table
---@return integer count
---@return boolean is_list
local function measure(value)
  local count, highest = 0, 0
  for key in next, value do
    count = count + 1
    if type(key) ~= "number" or key < 1 or key % 1 ~= 0 then
      highest = -1
    elseif highest >= 0 and key > highest then
      highest = key
    end
  end
  return count, count > 0 and highest == count
end

local put

---@param tape any[]
---@param n integer the tape's length
---@param value table
---@param depth integer how many more levels of tables to follow
---@param open table<table, boolean>? the tables that this one is inside
---@return integer
local function put_table(tape, n, value, depth, open)
  local recipe = rawget(value, RECIPE)
  local class = objects.class_name(value)
  local problem = n > MAX_TAPE and "too large"
    or open and open[value] and "a table that contains itself"
    or open and open.levels >= MAX_DEPTH and "something nested more than 64 deep"
    or not recipe and class and "a " .. class .. (rawget(value, ".isclass") and " class" or "")
    or not recipe and depth == 0 and "a table"
  if problem then
    tape[n + 1], tape[n + 2] = OTHER, problem
    return n + 2
  end
  open = open or { levels = 0 }
  open[value], open.levels = true, open.levels + 1
  if recipe then
    if recipe.finish then recipe:finish() end
    tape[n + 1], tape[n + 2], tape[n + 3], tape[n + 4] = VALUE, recipe.binding, LIST, recipe.count
    n = n + 4
    for index = 1, recipe.count do
      n = put(tape, n, recipe[index], SHALLOW, open)
    end
  else
    local count, is_list = measure(value)
    if notes[value] and depth > SHALLOW then tape[n + 1], tape[n + 2], n = NOTE, notes[value], n + 2 end
    tape[n + 1], tape[n + 2] = is_list and LIST or MAP, count
    n = n + 2
    if is_list then
      for index = 1, count do
        n = put(tape, n, rawget(value, index), depth - 1, open)
      end
    else
      for key, item in entries(value) do
        n = put(tape, put(tape, n, key, 0, open), item, depth - 1, open)
      end
    end
  end
  open[value], open.levels = nil, open.levels - 1
  return n
end

---Append one value to a tape. What cannot cross is described, for Python to complain about.
---@param tape any[]
---@param n integer the tape's length
---@param value any
---@param depth integer how many levels of tables to follow
---@param open table?
---@return integer # the new length
function put(tape, n, value, depth, open)
  local kind = type(value)
  local tag, payload
  if kind == "number" or kind == "string" or kind == "boolean" or kind == "nil" then
    tag, payload = SCALAR, value
  elseif handles[value] then
    tag, payload = NODE, handles[value]
  elseif kind == "function" or getmeta(value) == Pin then
    tag, payload = REFERENCE, refer(value)
  elseif kind == "table" and not objects.freed(value) then
    return put_table(tape, n, value, depth, open)
  else
    tag, payload = OTHER, objects.freed(value) or kind == "thread" and "a coroutine" or "a " .. kind
  end
  tape[n + 1], tape[n + 2] = tag, payload
  return n + 2
end
wire.put = put

---Read one value from a tape.
---@param tape any[]
---@param at integer
---@return any value
---@return integer next
local function take(tape, at)
  local tag, payload = tape[at], tape[at + 1]
  at = at + 2
  if tag == SCALAR then return payload, at end
  if tag == NODE then return objects.node(payload, tape[at], tape[at + 1], tape[at + 2]), at + 3 end
  if tag == REFERENCE then return references[payload], at end
  if tag == NOTE then
    local noted, after = take(tape, at)
    notes[noted] = payload
    return noted, after
  end
  local result = {}
  for index = 1, payload do
    local key = index
    if tag == MAP then key, at = take(tape, at) end
    result[key], at = take(tape, at)
  end
  return result, at
end

---Return the values on a tape.
---@param tape any[]
---@param at integer
---@param count integer how many values there are
---@return any ...
function wire.values(tape, at, count)
  if count == 0 then return end
  local value, after = take(tape, at)
  if count == 1 then return value end
  return value, wire.values(tape, after, count - 1)
end

return wire
