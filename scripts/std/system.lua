-- Route printing, exiting and `require` through the engine.

local calls = require("lunarcade.bridge.calls")
local host = require("lunarcade.host")

local private, concat, select, error = calls.private, table.concat, select, error
local loadstring, setfenv, load = loadstring, setfenv, load

local system = { globals = _G } -- a mod has other globals than the engine

if setfenv then io.stdout:setvbuf("no") end -- keeps a game's io.write in step with print

---@param ... any
function print(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = tostring(words[index])
  end
  private.print(concat(words, "\t"))
end

---End the game, after its scenes have been cleaned up.
---@param code integer|boolean?
function os.exit(code)
  private.exit(code == false and 1 or tonumber(code) or 0)
end

---@param source string
---@param file string its name in messages
---@param environment table
---@return function
local function compile(source, file, environment)
  local chunk, problem
  if setfenv then
    chunk, problem = loadstring(source, "@" .. file)
    if chunk then setfenv(chunk, environment) end
  else
    chunk, problem = load(source, "@" .. file, "t", environment)
  end
  return chunk or error(problem, 0)
end
system.compile = compile

if host.repeats then
  ---@type fun(source: string, file: string, environment: table): function
  function system.compile(source, file, environment)
    compile(source, file, environment) -- so that a syntax error is about the source as it was written
    return compile(private.markKeys(source), file, environment)
  end
  if not host.max_bytes then -- a mod has no `os` and no `io`
    require("lunarcade.project.clock")
    require("lunarcade.std.file_changes")
  end
end

---Return the function that `require` runs a file with.
---@param source string
---@param file string
---@return function
function system.module_loader(source, file) return system.compile(source, file, _G) end

-- What a game requires comes from its own folder, so that it runs the same on every machine.
package.path, package.cpath = "", ""
table.insert(package.loaders or package.searchers, 2, function(name)
  local source, file = private.findModule(name)
  if source then return system.module_loader(source, file) end
  return "\n\t" .. file
end)

return system
