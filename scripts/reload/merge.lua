-- Lay a file's new run over its old one.
--
-- Old tables stay, with their holders, and old functions give way to new ones. Any other value is
-- taken from the new run only if the file now starts it differently; otherwise the game's stays.

local appended = require("lunarcade.reload.appended")
local changes = require("lunarcade.reload.changes")
local closures = require("lunarcade.reload.closures")
local objects = require("lunarcade.bridge.objects")
local origins = require("lunarcade.reload.origins")
local pair = require("lunarcade.reload.pairing")
local update_holders = require("lunarcade.reload.holders")
local variables = require("lunarcade.reload.variables")

local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local META, globals, loaded = origins.META, _G, package.loaded

local PLAIN = { number = true, string = true, boolean = true }

---Return the unindented lines of a file that set a name, by that name.
---@param source string
---@return table<string, string>
local function declarations(source)
  local lines = {}
  for line in string.gmatch(source, "[^\r\n]+") do
    local names = string.match(line, "^([%a_][%w_., ]*)=")
    for name in string.gmatch(names and names .. "," or "", "([%w_]+) *,") do
      lines[name] = (lines[name] or "") .. line
    end
  end
  return lines
end

---Return the rule that chooses what a field or variable holds from now on.
---@param old Script
---@param new Script
---@param pairing Pairing
---@param renewed table<string, boolean> gets the names of the fields that are given new plain values
---@return fun(initial: any, live: any, saved: any, guessed: any, field: any): any
local function rule(old, new, pairing, renewed)
  local before, after
  return function(initial, live, saved, guessed, field) -- `guessed` is the name, if `initial` is unknown
    saved = pairing.survivors[saved] or saved
    if changes.same(pairing.successors[initial] or initial, saved) then return live end
    if objects.handles[saved] and objects.handles[live] then return live end
    if guessed and live ~= nil and type(saved) ~= "function" then
      before, after = before or declarations(old.source), after or declarations(new.source)
      if saved == nil or before[guessed] and before[guessed] == after[guessed] then return live end
    end
    if type(field) == "string" and live ~= nil and PLAIN[type(saved)] then renewed[field] = true end
    return saved
  end
end

---@param kept table
---@param first table? its content when it was made
---@param saved table the content that the file now gives it
---@param choose function
---@param file string
local function merge_table(kept, first, saved, choose, file)
  local live = origins.copy(kept)
  local function set(key, value)
    if rawequal(key, META) then debug.setmetatable(kept, value) else rawset(kept, key, value) end
  end
  for key, value in next, saved do
    set(key, choose((first or live)[key], live[key], value, not first and key, key))
  end
  for key, value in next, first or live do
    local was_in_file = first or origins.is_from(value, file) or type(key) == "number" and saved[1] ~= nil
    if saved[key] == nil and was_in_file then set(key, nil) end
  end
end

---Carry over what the old run put into others' tables, less the functions that the file has lost.
---@param old Script
---@param new Script
local function carry_over(old, new)
  local function carry(holder, values)
    new.written[holder] = new.written[holder] or {}
    for key, value in next, values do
      if changes.is_name(key) and new.written[holder][key] == nil then
        local is_lost = origins.is_from(value, old.file) and rawequal(rawget(holder, key), value)
          and not string.find(new.source, "%f[%w_]" .. string.gsub(key, "%p", "%%%0") .. "%f[^%w_]")
        if is_lost then rawset(holder, key, nil) else new.written[holder][key] = value end
      end
    end
  end
  for holder in next, new.written do
    if old.copies[holder] then carry(holder, old.copies[holder]) end -- as after `Game = Game or {}`
  end
  for holder, values in next, old.written do
    carry(holder, values)
  end
end

---Replace old functions and new tables everywhere.
---@param script Script
---@param pairing Pairing
---@param old Outline
---@param new Outline
---@return table<integer, boolean> missed
local function update_heap(script, pairing, old, new)
  local replacements, marks = {}, variables.mark(pairing.variables)
  for _, pairs_of_kind in ipairs({ pairing.successors, pairing.survivors }) do
    for from, to in next, pairs_of_kind do
      replacements[from] = to
    end
  end
  local renew, missed = closures.renewer(old, new, script.file, pairing.named, marks)
  update_holders({ globals, loaded, script }, replacements, renew, marks)
  variables.share(pairing.variables, marks)
  for _, of_function in next, script.variables do
    for name, variable in next, of_function do
      variables.keep_equal(variable, old.assigned[name] or new.assigned[name])
    end
  end
  if jit then jit.flush() end -- compiled code takes functions and unassigned upvalues for constants
  return missed
end

---Make `old` the record of the new run.
---@param old Script
---@param new Script the new run, of which nothing has been noted yet
---@param snapshot Snapshot from just before it
---@param renewed table<string, boolean> gets the names of the fields and globals that have new plain values
---@return table<integer, boolean> # the lines of the functions whose closures keep their old code
return function(old, new, snapshot, renewed)
  local writes, roots, assigned, fields = changes.since(snapshot), { new.exports }, {}, {}
  local gained = appended.gains(writes, snapshot, old.file)
  new.entries, new.written = changes.drop_doubles(writes, snapshot, old), {}
  appended.replace(old, new, gained, assigned)
  for _, change in ipairs(writes) do
    local holder, key = change.holder, change.key
    roots[#roots + 1] = change.after
    if changes.is_name(key) or change.before ~= nil and change.after ~= nil and old.copies[holder] then
      local initial = (old.written[holder] or old.copies[holder] or {})[key]
      change.guessed = initial == nil and key
      if change.guessed then change.initial = change.before else change.initial = initial end
      new.written[holder] = new.written[holder] or {}
      new.written[holder][key] = change.after
      assigned[#assigned + 1], fields[#fields + 1] = { change.initial, change.after, true }, change
    end
  end
  origins.note(new, roots, snapshot)
  local pairing = pair(old, new, assigned)
  local choose = rule(old, new, pairing, renewed)
  for later, kept in next, pairing.survivors do
    local saved = {}
    for key, value in next, new.copies[later] do
      saved[pairing.survivors[key] or key] = value
    end
    merge_table(kept, old.copies[kept], saved, choose, old.file)
  end
  for _, change in ipairs(fields) do
    rawset(change.holder, change.key, choose(change.initial, change.before, change.after, change.guessed, change.key))
  end
  for later, earlier in next, pairing.variables do
    local guessed = earlier.guessed and later.name
    variables.write(later, choose(earlier.initial, variables.read(earlier), later.initial, guessed))
  end
  carry_over(old, new)
  local before, after = closures.outline(old), closures.outline(new)
  for key, value in next, new do
    old[key] = value
  end
  return update_heap(old, pairing, before, after)
end
