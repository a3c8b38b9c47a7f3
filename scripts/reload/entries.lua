-- What reload/lua_code.py calls. A reload is `rerun`, and then `keep_rerun` or `undo_rerun`.

local calls = require("lunarcade.bridge.calls")
local changes = require("lunarcade.reload.changes")
local merge = require("lunarcade.reload.merge")
local origins = require("lunarcade.reload.origins")
local prototypes = require("lunarcade.reload.prototypes")
local system = require("lunarcade.std.system")
local variables = require("lunarcade.reload.variables")

local entries, private, loaded, preload = calls.entries, calls.private, package.loaded, package.preload

local pending ---@type { target: string|Script, old: Script, new: Script, snapshot: Snapshot, mark: integer }?
local renewed = {} ---@type table<string, boolean> the fields and globals that this save has given new values

---A file whose top level uses one of these would restart the game if it were run unasked.
local STARTS = { "run", "runWithScene", "runScene", "replaceScene", "pushScene", "enterScene", "xpcall" }

---Raise if a saved file has a syntax error.
---@param source string
---@param file string
function entries.begin_reload(source, file)
  system.compile(source, file, {})
  renewed = {}
end

---Whether a file has read a renewed value as it loaded, as in `local SPEED = config.SPEED`.
---@param target string|Script
---@return boolean
function entries.is_stale(target)
  if next(renewed) == nil then return false end
  local script = origins.modules[target] or target
  local words, stale = prototypes.of(system.compile(script.source, script.file, {})).words, false
  for name in pairs(renewed) do
    stale = stale or words[name] or false
  end
  for _, name in ipairs(STARTS) do
    stale = stale and not words[name]
  end
  return stale
end

---@param target string|Script
---@return string
function entries.source_of(target)
  return (origins.modules[target] or target).source
end

---Let the modules that have failed be required again.
function entries.forget_failures()
  for name in pairs(origins.unfinished) do
    loaded[name], origins.modules[name], origins.unfinished[name] = nil, nil, nil
  end
end

---@return table<string, string> # the file of each loaded module, by the module's name
function entries.module_files()
  local files = {}
  for name, script in pairs(origins.modules) do
    files[name] = loaded[name] ~= nil and script.file or nil
  end
  return files
end

---Run a module through `require` itself, which `module` and cocos2d-x's `import` rely on.
---@param name string
---@param chunk function
---@return any
local function require_again(name, chunk)
  local earlier, other_loader, result = loaded[name], preload[name], nil
  loaded[name], preload[name] = nil, function(its_name) -- `import` reads this as a local
    preload[name] = other_loader
    result = chunk(its_name)
    return result
  end
  if require(name) == true and earlier ~= true then
    error(origins.modules[name].file .. ": the module no longer returns anything; end it with a return", 0)
  end
  return result
end

---@param target string|Script a module's name, or a scene's file
---@param source string? nothing to run the same text again
---@return boolean # false if the file is as it was
function entries.rerun(target, source)
  local old = origins.modules[target] or target
  if source == old.source then return false end
  source = source or old.source
  local chunk = system.compile(source, old.file, old.environment)
  local new = { file = old.file, source = source, environment = old.environment }
  variables.set_mirroring(false)
  local snapshot = changes.snapshot(old.environment, source)
  pending = { target = target, old = old, new = new, snapshot = snapshot, mark = private.markActivity() }
  if old == target then
    new.exports = { (chunk()) }
    system.check_scene_class(new.exports[1], old.file)
  else
    new.exports = { require_again(target, chunk) }
  end
  return true
end

function entries.undo_rerun()
  if not pending then return end
  changes.undo(pending.snapshot)
  private.stopActivitySince(pending.mark)
  variables.set_mirroring(true)
  pending = nil
end

---@param source string
---@return integer
local function registrations(source)
  source = string.lower(source)
  return select(2, string.gsub(source, "schedule", "")) + select(2, string.gsub(source, "listener", ""))
end

---@return integer? # the line of a function whose closures have had to keep their old code
function entries.keep_rerun()
  local old, new, snapshot = pending.old, pending.new, pending.snapshot
  -- A module that is only a number or a text is news to the files that name it.
  local value = new.exports[1]
  if type(value) ~= "table" and type(value) ~= "function" and value ~= old.exports[1] then
    renewed[pending.target] = true
  end
  new.activity, pending = private.claimActivity(pending.mark), nil
  -- A run that starts nothing may have found it started, behind a flag or in a singleton.
  if #new.activity == 0 and registrations(new.source) >= registrations(old.source) then
    new.activity = old.activity
  else
    for _, id in ipairs(old.activity) do
      private.stopActivity(id)
    end
  end
  local missed = merge(old, new, snapshot, renewed)
  variables.set_mirroring(true)
  return (next(missed))
end
