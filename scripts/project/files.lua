-- Have Lua's own file functions start at the project's folder, and write among the player's files.

local calls = require("lunarcade.bridge.calls")

local private = calls.private
local find, type = string.find, type
local open, lines, input, output, remove, rename = io.open, io.lines, io.input, io.output, os.remove, os.rename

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

-- package.path comes first, with each of its patterns tried in each of the search paths. Lua's own
-- searchers go, since they would look for C libraries.
package.path = "./?.lua;"
table.remove(package.loaders)
table.remove(package.loaders)
table.remove(package.loaders)
table.insert(package.loaders, 2, require("lunarcade.std.system").search_path)
