-- Have the engine read the Lua files that a game loads by path, as it reads its modules.

local calls = require("lunarcade.bridge.calls")
local system = require("lunarcade.std.system")

local private, globals = calls.private, _G
local gmatch, gsub, protect = string.gmatch, string.gsub, pcall

---@param name string
---@return function
local function load_script(name)
  local source, file = private.readScript(name)
  if not source then calls.fail("cannot open " .. file .. ": there is no such file in the game") end
  return system.compile(source, file, globals)
end

---@param name string
---@return any ...
function dofile(name) return load_script(name)() end

---@param name string
---@param _ string? the mode
---@param environment table? for its globals
---@return function? chunk, string? problem
function loadfile(name, _, environment)
  local ok, result = protect(load_script, name)
  if ok then return environment and setfenv(result, environment) or result end
  return nil, result
end

-- This takes the place of Lua's own searcher of package.path.
function system.search_path(name)
  local stem = gsub(gsub(gsub(name, "%.luac?$", ""), "[.\\]", "/"), "%%", "%%%%")
  local tried = ""
  for pattern in gmatch(package.path, "[^;]*%?[^;]*") do
    local path = gsub(pattern, "%?", stem)
    local source, file = private.readScript(path)
    if not source then source, file = private.readScript((gsub(path, "%.lua$", ""))) end
    if source then return system.module_loader(source, file) end
    if pattern ~= "./?.lua" then tried = tried .. "\n\tno file '" .. path .. "'" end
  end
  return tried
end
package.loaders[3] = system.search_path
