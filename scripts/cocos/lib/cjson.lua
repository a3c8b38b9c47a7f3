-- The `cjson` module, without its settings.

local fail = require("lunarcade.bridge.trace").fail
local provide = require("lunarcade.cocos.provide")
local read = require("lunarcade.cocos.lib.json_reader")
local write = require("lunarcade.cocos.lib.json_writer")

local is_project = require("lunarcade.bridge.calls").private.isProject()

local cjson = { null = newproxy() }

---@type fun(value: any): string
function cjson.encode(value) return write("cjson.encode", value, cjson.null, "{}", is_project) end

---@type fun(text: string): any
function cjson.decode(text)
  local value, after = read("cjson.decode", text, 1, cjson.null, is_project)
  if string.find(text, "%S", after) then fail("cjson.decode: there is more text after the value") end
  return value
end

---With no settings to keep apart, one instance serves.
function cjson.new() return cjson end

provide(_G, { cjson = cjson })

return cjson
