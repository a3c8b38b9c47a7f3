-- Say when Lua's own functions are about to change a file, so that a replay can put it back.

local private = require("lunarcade.bridge.calls").private

local find, type = string.find, type
local open, output, remove, rename = io.open, io.output, os.remove, os.rename

---@param name any
---@return any
local function changing(name)
  if type(name) == "string" then private.willChangeFile(name) end
  return name
end

function io.open(name, mode)
  if type(mode) == "string" and find(mode, "[wa+]") then changing(name) end
  return open(name, mode)
end

function io.output(file) return output(changing(file)) end

function os.remove(name) return remove(changing(name)) end

function os.rename(old, new) return rename(changing(old), changing(new)) end
