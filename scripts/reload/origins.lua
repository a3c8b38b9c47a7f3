-- Note what each of a game's files has made, as it first was.
--
-- A reload compares the saved file's values with these, to tell an edit from the game's progress.
-- This is all of reloading that runs before the first save.

local calls = require("lunarcade.bridge.calls")
local system = require("lunarcade.std.system")

local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local getmeta, private, globals, loaded = debug.getmetatable, calls.private, _G, package.loaded
local next, rawequal, type = next, rawequal, type

---@class Place one function's way to a variable
---@field [1] function
---@field [2] integer

---@class Variable a local of a file that its functions use
---@field name string
---@field initial any
---@field places Place[] more than one only where Lua cannot join upvalues
---@field guessed boolean? whether `initial` is only what it holds now
---@field last any what all its places held when they were last compared

---@class Appended an item that a file has put at the end of a list that it did not make
---@field item any
---@field index integer

---@class Script one run of a file
---@field file string
---@field source string
---@field environment table
---@field exports [any] what it returned
---@field written table<table, table> what it has put into tables that it did not make
---@field copies table<table, table> the first content of the tables that it made
---@field variables table<function, table<string, Variable>>
---@field activity integer[] its timers and listeners that belong to no node
---@field appended table<table, Appended[]> by the list, and without its handlers
---@field entries table<any, boolean>? the handlers that it has added to others' lists, if that is known

local origins = {
  ---The key under which a copy holds the metatable.
  META = {},
  ---@type table<string, Script>
  modules = {},
  ---The modules that have raised an error. Lua refuses to load those again.
  ---@type table<string, boolean>
  unfinished = {},
}

local claimed = setmetatable({ [globals] = true, [loaded] = true }, { __mode = "k" })
for _, library in next, globals do
  if type(library) == "table" then claimed[library] = true end
end

---@param value any
---@param file string
---@return boolean
function origins.is_from(value, file)
  return type(value) == "function" and getinfo(value, "S").source == "@" .. file
end

---Whether a value is one of a file's functions, or a table or a wrapper that has one.
---@param value any
---@param file string
---@return boolean
function origins.holds_code(value, file)
  if origins.is_from(value, file) then return true end
  for index = 1, type(value) == "function" and getinfo(value, "u").nups or 0 do
    if origins.is_from(select(2, getupvalue(value, index)), file) then return true end
  end
  for _, item in next, type(value) == "table" and value or {} do
    if origins.is_from(item, file) then return true end
  end
  return false
end

---@param original table
---@return table
function origins.copy(original)
  local copy = { [origins.META] = getmeta(original) }
  for key, value in next, original do
    copy[key] = value
  end
  return copy
end

---Note the tables and variables that can be reached from some values, and are no other file's.
---@param script Script
---@param roots any[]
---@param older table<any, any> tables that are known to be others'
function origins.note(script, roots, older)
  local copies, variables, marks, count, at = {}, {}, {}, #roots, 0
  local function reach(value)
    if type(value) == "table" or type(value) == "function" then
      count = count + 1
      roots[count] = value
    end
  end
  while at < count do
    at = at + 1
    local value = roots[at]
    if type(value) == "table" then
      if not (claimed[value] or older[value] or rawget(value, ".isclass")) then
        claimed[value], copies[value] = true, origins.copy(value)
        for _, item in next, copies[value] do
          reach(item)
        end
      end
    elseif not variables[value] and origins.is_from(value, script.file) then
      variables[value] = {}
      for index = 1, getinfo(value, "u").nups do
        -- Lua 5.1 has no upvalueid, so a variable is known again by a mark that is left in it.
        local name, variable = getupvalue(value, index)
        if not marks[variable] then
          reach(variable)
          variable = { name = name, initial = variable, places = { { value, index } } }
          marks[variable] = true
          setupvalue(value, index, variable)
        end
        variables[value][name] = variable
      end
    end
  end
  for variable in next, marks do
    setupvalue(variable.places[1][1], variable.places[1][2], variable.initial)
  end
  script.copies, script.variables = copies, variables
end

local LIST_DEPTH = 3

---The lists that modules offer by name, and how long each was when a file last began or ended.
local lengths = setmetatable({}, { __mode = "k" }) ---@type table<table, integer>
---Weak, so that a file which has failed is let go.
local now = setmetatable({}, { __mode = "v" }) ---@type { loading: Script? }

---@param script Script
---@param value any
---@param depth integer
---@param seen table<table, boolean>
local function follow_lists(script, value, depth, seen)
  if not script.copies[value] or seen[value] then return end
  seen[value] = true
  if next(value) == nil or rawget(value, 1) ~= nil or depth == 0 then lengths[value] = #value end
  for key, item in next, depth < LIST_DEPTH and value or {} do
    if type(key) == "string" and type(item) == "table" then follow_lists(script, item, depth + 1, seen) end
  end
end

---Put down what those lists have gained to the file that is loading.
local function note_appended()
  local loading = now.loading
  for list, length in next, lengths do
    for index = length + 1, loading and #list or 0 do
      local item, entries = rawget(list, index), loading.appended[list] or {}
      if not origins.holds_code(item, loading.file) then
        loading.appended[list], entries[#entries + 1] = entries, { item = item, index = index }
      end
    end
    lengths[list] = #list
  end
end

---@param name string? a module's. It is first, where cocos2d-x's `import` looks for that of `require`
---@param source string
---@param file string
---@param environment table
---@param chunk function
---@return Script
local function run(name, source, file, environment, chunk)
  local before, mark = origins.copy(environment), private.markActivity()
  local script, outer = { file = file, source = source, environment = environment, appended = {} }, now.loading
  note_appended()
  now.loading = script
  script.exports = { (chunk(name)) }
  now.loading = script -- one that it required may have failed
  note_appended()
  now.loading = outer
  local written, roots = {}, { script.exports }
  for _, entries in next, script.appended do
    for _, entry in ipairs(entries) do
      roots[#roots + 1] = entry.item
    end
  end
  for key, value in next, environment do
    if not rawequal(before[key], value) then written[key], roots[#roots + 1] = value, value end
  end
  script.written, script.activity = { [environment] = written }, private.claimActivity(mark)
  origins.note(script, roots, {})
  local seen = {}
  follow_lists(script, script.exports[1], 0, seen)
  for _, value in next, written do
    follow_lists(script, value, 0, seen)
  end
  for _, variables in next, script.variables do
    for _, variable in next, variables do
      follow_lists(script, variable.initial, 1, seen)
    end
  end
  return script
end

function system.run_scene_file(source, file, environment)
  claimed[environment] = true
  return run(nil, source, file, environment, system.compile(source, file, environment))
end

function system.module_loader(source, file)
  local chunk = system.compile(source, file, globals)
  return function(name)
    if name == nil then return chunk() end -- a game may call a searcher's result itself
    origins.unfinished[name] = true
    origins.modules[name] = run(name, source, file, globals, chunk)
    origins.unfinished[name] = nil
    return origins.modules[name].exports[1]
  end
end

function calls.entries.prepare_reloads() require("lunarcade.reload.entries") end

return origins
