-- The `json` module.

local read = require("lunarcade.cocos.lib.json_reader")
local write = require("lunarcade.cocos.lib.json_writer")

local json = {}

---Put this, or its result, in a table to have null written there.
function json.null() return json.null end

---@type fun(value: any): string
function json.encode(value) return write("json.encode", value, json.null, "[]") end

---Return the value that starts at a position, or at the start, and the position after it.
---@type fun(text: string, at: integer?): any, integer
function json.decode(text, at) return read("json.decode", text, at or 1, nil) end

return json
