-- All that a mod can see: its globals, built from a list of what is allowed, and the `mod` table.

local calls = require("lunarcade.bridge.calls")
local patterns = require("lunarcade.sandbox.patterns")
local system = require("lunarcade.std.system")
local trace = require("lunarcade.bridge.trace")

local bound, fail, real = mod, calls.fail, _G

local ALLOWED = [[
  _VERSION assert error ipairs next pairs pcall print rawequal rawget rawlen rawset select setmetatable
  tonumber tostring type xpcall cc ccexp ccui gl lunarcade tolua class handler iskindof schedule performWithDelay
]]

local globals = {}
for name in string.gmatch(ALLOWED, "%S+") do
  globals[name] = real[name]
end
for _, name in ipairs({ "coroutine", "math", "string", "table", "utf8" }) do
  globals[name] = {}
  for key, value in pairs(real[name]) do
    globals[name][key] = value
  end
end
for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do
  globals.string[name] = patterns[name]
end
globals._G, globals.string.dump, globals.unpack = globals, nil, table.unpack
getmetatable("").__index = globals.string
system.globals = globals

---@param value any
---@return table?
function globals.getmetatable(value)
  return type(value) == "table" and getmetatable(value) or nil
end

local modules, LOADING = {}, {}

---Run one of the mod's own files, once, and return what it returned.
---@param name string
---@return any
function globals.require(name)
  if type(name) ~= "string" then fail("require wants a module's name, got " .. type(name)) end
  if modules[name] == LOADING then fail("the module '" .. name .. "' requires itself, or failed earlier") end
  if modules[name] == nil then
    local source, file = calls.private.findModule(name)
    if not source then fail("module '" .. name .. "' not found: " .. file) end
    modules[name] = LOADING
    local result = system.compile(source, file, globals)(name)
    modules[name] = result == nil or result
  end
  return modules[name]
end

local require_own = globals.require

function calls.entries.run_main() require_own("main") end

---@param callee function
---@return string # the file and line at which a function starts
function calls.entries.place_of(callee)
  local frame = trace.start_of(callee) or { "?", 0 }
  return frame[1] .. ":" .. frame[2]
end

---@class mod
---@field id string
---@field version string
---@field game table<string, function> the functions that the game exposes, as in `mod.game.spawn("hunter")`
local api = {}
globals.mod = api
api.id, api.version = bound.about()
for _, name in ipairs({ "on", "onLayer", "entries", "export", "loadData", "saveData" }) do
  api[name] = bound[name]
end

---@param adds boolean
---@return fun(registry: string, id: string, fields: table)
local function patcher(adds)
  return function(registry, id, fields)
    if type(registry) ~= "string" or type(id) ~= "string" or type(fields) ~= "table" then
      fail("mod." .. (adds and "add" or "change") .. " wants a registry's name, an id and a table")
    end
    bound.patch(adds, trace.place() or "?", registry, id, fields)
  end
end

---Add an entry to one of the game's registries, in place of any with that id.
---@type fun(registry: string, id: string, fields: table)
api.add = patcher(true)

---Change some fields of an entry.
---@type fun(registry: string, id: string, fields: table)
api.change = patcher(false)

api.game = setmetatable({}, {
  __index = function(_, name)
    return function(...) return bound.call(name, ...) end
  end,
})

---Return what a dependency exports, or nil if it is an optional one that is not loaded.
---@param id string
---@return table?
function api.import(id)
  local exports, functions = bound.exportsOf(id)
  for _, name in ipairs(functions) do
    exports[name] = function(...) return bound.callExport(id, name, ...) end
  end
  return exports
end
