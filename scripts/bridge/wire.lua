-- Flatten Lua values into a tape of scalars, and back. lua/wire.py describes the format.

if jit then jit.off(true, true) end -- as in calls.lua

local objects = require("lunarcade.bridge.objects")

local type, next, select, rawget, setmetatable = type, next, select, rawget, setmetatable
local getmeta, handles = debug.getmetatable, objects.handles

local SCALAR, NODE, REFERENCE, LIST, MAP, OTHER, VALUE, KEPT = 0, 1, 2, 3, 4, 5, 6, 7
local MAX_DEPTH, MAX_TAPE = 64, require("lunarcade.host").max_tape or 2000000
local RECIPE, Pin = {}, {}

---Iterate whatever the metatable says. In a recorded run Python gets the keys in a fixed order.
---@type fun(t: table): function, table
local entries = package.loaded["lunarcade.std.order"] or function(t) return next, t end

local wire = { DEEP = MAX_DEPTH, MAX_TAPE = MAX_TAPE }

---What Python refers to, by id. An entry goes when Python drops its last reference.
---@type table<integer, any>
wire.references = {}
local references, last_reference = wire.references, 0

---Mark a value to cross by reference, as functions do. It comes back from Python as itself.
---@param value any
---@return table
function wire.pin(value)
  return setmetatable({ value }, Pin)
end

local kept = {} ---@type table<table, integer> the recipes whose values Python still has, and their numbers
local deepest = 0 -- the most levels of any recipe that `snapshot` has met

---Python has let go of the values that it kept.
function wire.forget_kept()
  kept = {}
end

---Copy the plain tables in an argument, so that changing them later changes nothing.
---@param value any
---@param depth integer
---@return any
local function snapshot(value, depth)
  if type(value) ~= "table" then return value end
  local recipe = getmeta(value) and rawget(value, RECIPE)
  if recipe and recipe.levels > deepest then deepest = recipe.levels end
  if recipe or depth == 0 then return value end
  local copy = {}
  for key, item in next, value do
    copy[key] = snapshot(item, depth - 1)
  end
  return copy
end

---Make a plain value, such as an action. It is only the record of the call that made it, which
---Python repeats if the value crosses after this frame. So it has no half that could leak or dangle.
---@param class table
---@param number integer its place among the values that Python keeps, or 0
---@param binding integer
---@param ... any the call's arguments
---@return table
function wire.value(class, number, binding, ...)
  local recipe = { binding = binding, count = select("#", ...), ... }
  deepest = 0
  for index = 1, recipe.count do
    if not handles[recipe[index]] then recipe[index] = snapshot(recipe[index], 2) end
  end
  recipe.levels = deepest + 1
  if number == 1 then wire.forget_kept() end
  -- One that may be nested too deeply is sent in full, so that it is refused now and not later.
  if number > 0 and recipe.levels < MAX_DEPTH / 4 then kept[recipe] = number end
  return setmetatable({ [RECIPE] = recipe }, class)
end

---Return another value like this one, without the fields that were set on it.
---@param value table
---@return table
function wire.twin(value)
  return setmetatable({ [RECIPE] = value[RECIPE] }, getmeta(value))
end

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
  if kept[recipe] and not (open and open.levels >= MAX_DEPTH / 2) then
    tape[n + 1], tape[n + 2] = KEPT, kept[recipe]
    return n + 2
  end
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
    tape[n + 1], tape[n + 2], tape[n + 3], tape[n + 4] = VALUE, recipe.binding, LIST, recipe.count
    n = n + 4
    for index = 1, recipe.count do
      n = put(tape, n, recipe[index], 2, open)
    end
  else
    local count, is_list = measure(value)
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
    last_reference = last_reference + 1
    references[last_reference] = kind == "function" and value or value[1]
    tag, payload = REFERENCE, last_reference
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
  if tag == NODE then return objects.node(payload, tape[at], tape[at + 1]), at + 2 end
  if tag == REFERENCE then return references[payload], at end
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
