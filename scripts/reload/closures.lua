-- Make new closures for the ones that a file's functions have made, such as a constructor's callbacks.

local origins = require("lunarcade.reload.origins")
local prototypes = require("lunarcade.reload.prototypes")
local system = require("lunarcade.std.system")

local getinfo, getupvalue, setupvalue, join = debug.getinfo, debug.getupvalue, debug.setupvalue, debug.upvaluejoin

---The most closures with a copy of one assigned variable, since Lua 5.1 compares them at each call.
local MAX_COPIES = 16

local closures = {}

---@class Outline a file's functions
---@field top Prototype
---@field headings table<integer, string> each line, as far as the name of its first function
---@field users table<string, integer> on Lua 5.1 only: how many functions have an upvalue of each name
---@field assigned table<string, boolean> on Lua 5.1 only: the names of the upvalues that any assigns

---@param script Script
---@return Outline
function closures.outline(script)
  local top = prototypes.of(system.compile(script.source, script.file, {}))
  local outline = { top = top, headings = {}, users = {}, assigned = {} }
  for line in string.gmatch(string.gsub(script.source, "\r\n?", "\n"), "([^\n]*)\n?") do
    table.insert(outline.headings, string.match(line, "^%s*(.-function[^(]*)") or "")
  end
  local function count(prototype)
    for name, assigns in pairs(prototype.upvalues) do
      outline.users[name], outline.assigned[name] = (outline.users[name] or 0) + 1, outline.assigned[name] or assigns
    end
    for _, inner in ipairs(prototype.inner) do
      count(inner)
    end
  end
  count(top)
  return outline
end

---@param prototype Prototype
---@param outline Outline
---@return table<string, Prototype[]>
local function inner_by_heading(prototype, outline)
  local groups = {}
  for _, inner in ipairs(prototype.inner) do
    local heading = outline.headings[inner.line] or ""
    groups[heading] = groups[heading] or {}
    table.insert(groups[heading], inner)
  end
  return groups
end

---Return the new code for each function's old code, where that has changed or moved.
---@param old Outline
---@param new Outline
---@return table<string, string>
local function match(old, new)
  local edits = {}
  local function pair(earlier, later)
    if earlier.code ~= later.code then edits[earlier.code] = later.code end
    local before, after = inner_by_heading(earlier, old), inner_by_heading(later, new)
    local function strays(groups, others)
      local found = {}
      for heading, group in pairs(groups) do
        for _, inner in ipairs(not others[heading] and string.find(heading, "function%s*$") and group or {}) do
          found[#found + 1] = inner
        end
      end
      return found
    end
    for heading, group in pairs(before) do
      for index = 1, #group == #(after[heading] or {}) and #group or 0 do
        pair(group[index], after[heading][index])
      end
    end
    -- One function with no name has gone and one has come: the start of its line has been edited.
    local gone, come = strays(before, after), strays(after, before)
    if #gone == 1 and #come == 1 and gone[1].parameters == come[1].parameters then pair(gone[1], come[1]) end
  end
  pair(old.top, new.top)
  return edits
end

---@param old Outline
---@param new Outline
---@param file string
---@param named table<string, Variable|false> the file's new variables
---@param marks table<Place, Place[]> what stands in the file's old ones
---@return fun(closure: any): function? # gives nothing for a closure that keeps its code
---@return table<integer, boolean> # gets the lines of the new code that a closure cannot be given
function closures.renewer(old, new, file, named, marks)
  local edits, missed = match(old, new), {}

  ---Whether Lua 5.1 can give a closure a copy of a variable, in place of the variable itself.
  local function can_copy(name, variable)
    if not old.assigned[name] and not new.assigned[name] then return true end
    if variable then return #variable.places < MAX_COPIES end
    return old.users[name] == 1 and new.users[name] == 1
  end

  return function(closure)
    local code = origins.is_from(closure, file) and edits[prototypes.code_of(closure)]
    if not code then return nil end
    local heir, own, sources = setfenv(assert(loadstring(code)), getfenv(closure)), {}, {}
    for index = 1, getinfo(closure, "u").nups do
      local name, value = getupvalue(closure, index)
      if not marks[value] then own[name] = { closure, index } end
    end
    for index = 1, getinfo(heir, "u").nups do
      local name = getupvalue(heir, index)
      local variable = not own[name] and named[name]
      if not (own[name] or variable) or not (join or can_copy(name, variable)) then
        missed[getinfo(heir, "S").linedefined] = true
        return nil
      end
      sources[index] = { place = own[name] or variable.places[1], variable = variable }
    end
    for index, source in ipairs(sources) do
      if join then
        join(heir, index, source.place[1], source.place[2])
      else
        setupvalue(heir, index, (select(2, getupvalue(source.place[1], source.place[2]))))
        if source.variable then table.insert(source.variable.places, { heir, index }) end
      end
    end
    return heir
  end, missed
end

return closures
