-- The `json` module.

local read = require("lunarcade.cocos.lib.json_reader")
local write = require("lunarcade.cocos.lib.json_writer")

local json = {}

-- A cocos2d-x project may rely on the habits of that engine's own module.
local is_project = require("lunarcade.bridge.calls").private.isProject()

---Put this, or its result, in a table to have null written there.
function json.null() return json.null end

---@type fun(value: any): string
function json.encode(value) return write("json.encode", value, json.null, "[]", is_project) end

---Return the value that a text holds, or the one that starts at a position in it.
---In a cocos2d-x project the position after it is a second result.
---@type fun(text: string, at: integer?): any
function json.decode(text, at)
  local value, after = read("json.decode", text, at, nil, is_project)
  if is_project then return value, after end
  return value
end

return json
