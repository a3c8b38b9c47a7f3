-- Have Lua's own file functions start at the project's folder, and write among the player's files.

local calls = require("lunarcade.bridge.calls")
local system = require("lunarcade.std.system")

local private, globals = calls.private, _G
local find, gmatch, gsub, type = string.find, string.gmatch, string.gsub, type
local open, lines, input, output, remove, rename = io.open, io.lines, io.input, io.output, os.remove, os.rename
local protect = pcall

---@param name any
---@return any
local function to_read(name)
  return type(name) == "string" and private.pathToRead(name) or name
end

---@param name any
---@param keeps_content boolean?
---@return any
local function to_write(name, keeps_content)
  return type(name) == "string" and private.pathToWrite(name, keeps_content) or name
end

function io.open(name, mode)
  mode = mode or "r"
  if not find(mode, "[wa+]") then return open(to_read(name), mode) end
  return open(to_write(name, not find(mode, "w")), mode)
end

function io.lines(name, ...)
  if name == nil then return lines() end
  return lines(to_read(name), ...)
end

function io.input(file) return input(to_read(file)) end

function io.output(file) return output(to_write(file)) end

function os.remove(name) return remove(to_write(name)) end

function os.rename(old, new) return rename(to_write(old), to_write(new)) end

---@param name string
---@return function
local function load_script(name)
  local source, file = private.readScript(name)
  if not source then calls.fail("cannot open " .. file .. ": there is no such file in the game") end
  return system.compile(source, file, globals)
end

function dofile(name) return load_script(name)() end

function loadfile(name)
  local ok, result = protect(load_script, name)
  if ok then return result end
  return nil, result
end

-- A module is looked for under each pattern of package.path, in each of the search paths. That takes
-- the place of Lua's own searchers, which would look in the working directory and for C libraries.
package.path = "./?.lua;"
table.remove(package.loaders)
table.remove(package.loaders)
table.remove(package.loaders)
table.insert(package.loaders, 2, function(name)
  local stem = gsub(gsub(gsub(name, "%.luac?$", ""), "[.\\]", "/"), "%%", "%%%%")
  for pattern in gmatch(package.path, "[^;]*%?[^;]*") do
    local path = gsub(pattern, "%?", stem)
    local source, file = private.readScript(path)
    if not source then source, file = private.readScript((gsub(path, "%.lua$", ""))) end
    if source then return system.module_loader(source, file) end
  end
end)
