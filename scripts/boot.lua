-- The first chunk that a runtime runs. It returns the few functions that Python keeps.
--
-- The engine's Lua is written in what LuaJIT, Lua 5.1 and Lua 5.4 have in common.

local compile, assert, setfenv = loadstring or load, assert, setfenv

collectgarbage("stop") -- until the API is installed, nearly all that is made is kept

-- LuaJIT throws all of its code away when it reaches a limit, and a large game reaches the default ones.
if jit then jit.opt.start("maxtrace=8000", "maxmcode=16384") end

-- The engine's files see the standard functions as they are now, whatever a game does to its
-- globals later. What they assign, the game sees.
local originals = setmetatable({}, { __index = _G })
for name, value in pairs(_G) do
  originals[name] = value
end
local environment = setmetatable({}, { __index = originals, __newindex = _G })

---Make one of the engine's files available to `require` as "lunarcade.<folder>.<file>".
---@param name string
---@param bytecode string
local function define(name, bytecode)
  package.preload["lunarcade." .. name] = function()
    local chunk = assert(compile(bytecode, name, "b", environment))
    return (setfenv and setfenv(chunk, environment) or chunk)()
  end
end

---@param call function the one Python object in this runtime; it takes and returns only scalars
---@param ... string|integer|boolean the names and values of settings: where the node table is, or a mod's limits
---@return function invoke, function feed, function pull
local function connect(call, ...)
  _G.python, package.loaded.python = nil, nil
  local host, settings = { call = call }, { ... }
  for index = 1, #settings, 2 do
    host[settings[index]] = settings[index + 1]
  end
  package.loaded["lunarcade.host"] = host
  if host.repeats then
    require("lunarcade.std.order")
    originals.pairs, originals.rawset, originals.tostring = pairs, rawset, tostring
  end
  if host.max_bytes then
    require("lunarcade.sandbox.guard")
    originals.pcall, originals.xpcall, originals.setmetatable = pcall, xpcall, setmetatable
  end
  local calls = require("lunarcade.bridge.calls")
  require("lunarcade.api")
  return calls.invoke, calls.feed, require("lunarcade.bridge.store").pull
end

return define, connect
