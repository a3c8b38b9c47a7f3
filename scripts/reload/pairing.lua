-- Work out which function, table and variable of a file's new run stands for which of its old one.

local origins = require("lunarcade.reload.origins")

local getinfo, getupvalue, next, rawequal, type = debug.getinfo, debug.getupvalue, next, rawequal, type

---@class Pairing
---@field successors table<function, function> the new function for an old one
---@field survivors table<table, table> the old table for a new one
---@field variables table<Variable, Variable> the old variable for a new one
---@field named table<string, Variable|false> the new variables

---Return a run's variables by name, with false for a name that several have.
---@param script Script
---@return table<string, Variable|false>
local function by_name(script)
  local named = {}
  for _, variables in next, script.variables do
    for name, variable in next, variables do
      named[name] = (named[name] == nil or named[name] == variable) and variable
    end
  end
  return named
end

---Return a variable of a function that was out of sight when its file first ran.
---@param callee function
---@param name string
---@return Variable?
local function guess_variable(callee, name)
  for index = 1, getinfo(callee, "u").nups do
    local found, value = getupvalue(callee, index)
    if found == name then return { name = name, initial = value, places = { { callee, index } }, guessed = true } end
  end
end

---@param a function
---@param b function
---@return integer
local function lines_apart(a, b)
  return math.abs(getinfo(a, "S").linedefined - getinfo(b, "S").linedefined)
end

---@param old Script
---@param new Script
---@param assigned [any, any, boolean][] old and new values of others' fields, and true to pair any table
---@return Pairing
return function(old, new, assigned)
  local successors, survivors, variables, taken = {}, {}, {}, {}
  -- Names come before places in lists, where an insertion moves everything along.
  local named, listed = { { old.exports, new.exports }, at = 0 }, { at = 0 }

  local function pair_variables(earlier, later)
    if earlier and later and not variables[later] and not taken[earlier] then
      variables[later], taken[earlier] = earlier, true
      named[#named + 1] = { earlier.initial, later.initial, earlier.guessed }
    end
  end

  local function pair_tables(earlier, later, guessing)
    local first = old.copies[earlier]
    if not new.copies[later] or survivors[later] or taken[earlier] or not (first or guessing) then return end
    survivors[later], taken[earlier] = earlier, true
    local content = first or origins.copy(earlier)
    for key, value in next, new.copies[later] do
      if type(value) == "table" or type(value) == "function" then
        local queue = type(key) == "number" and listed or named
        queue[#queue + 1] = { content[key], value, not first }
      end
    end
  end

  local function pair_functions(earlier, later, has_name)
    local rival = successors[earlier]
    if rival and not (has_name and lines_apart(earlier, later) < lines_apart(earlier, rival)) then return end
    successors[earlier] = later
    local known = old.variables[earlier]
    for name, variable in next, new.variables[later] do
      pair_variables(known and known[name] or not known and guess_variable(earlier, name), variable)
    end
  end

  local function drain(queue)
    while queue[queue.at + 1] do
      queue.at = queue.at + 1
      local earlier, later, guessing = queue[queue.at][1], queue[queue.at][2], queue[queue.at][3]
      if type(earlier) == "table" and not rawequal(earlier, later) then
        pair_tables(earlier, later, guessing)
      elseif new.variables[later] and not new.variables[earlier] and origins.is_from(earlier, old.file) then
        pair_functions(earlier, later, queue == named)
      end
    end
  end

  for _, values in ipairs(assigned) do
    named[#named + 1] = values
  end
  drain(named)
  local earlier, later = by_name(old), by_name(new)
  for name, variable in next, later do
    pair_variables(earlier[name], variable)
  end
  repeat
    drain(named)
    drain(listed)
  until named.at == #named
  return { successors = successors, survivors = survivors, variables = variables, named = later }
end
