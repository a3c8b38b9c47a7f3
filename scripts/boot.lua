-- The first chunk that a runtime runs. It returns the few functions that Python keeps.
--
-- The engine's Lua is written in what LuaJIT, Lua 5.1 and Lua 5.4 have in common.

local compile = loadstring or load

-- The engine's files see the standard functions as they are now, whatever a game does to its
-- globals later. What they assign, the game sees.
local originals = setmetatable({}, { __index = _G })
for name, value in pairs(_G) do
  originals[name] = value
end
local environment = setmetatable({}, { __index = originals, __newindex = _G })

---Make one of the engine's files available to `require` as "lunarcade.<folder>.<file>".
---@param name string
---@param source string
local function define(name, source)
  local chunk = assert(compile(source, "@[lunarcade]/" .. name, "t", environment))
  package.preload["lunarcade." .. name] = setfenv and setfenv(chunk, environment) or chunk
end

---@param call function the one Python object in this runtime; it takes and returns only scalars
---@param rows integer how many rows each column of the node table has
---@param numbers integer the address of the node table
---@param touched integer the address of its per-column change marks
---@return function invoke, function feed, function pull
local function connect(call, rows, numbers, touched)
  _G.python, package.loaded.python = nil, nil
  package.loaded["lunarcade.host"] = { call = call, rows = rows, numbers = numbers, touched = touched }
  local calls = require("lunarcade.bridge.calls")
  require("lunarcade.api")
  return calls.invoke, calls.feed, require("lunarcade.bridge.store").pull
end

return define, connect
