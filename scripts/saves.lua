-- The parts of `lunarcade.saves` and `cc.UserDefault` that are written in Lua.

local calls = require("lunarcade.bridge.calls")

local saves, Slot = lunarcade.saves, lunarcade.Slot
local defaults = setmetatable({}, cc.UserDefault)
local main ---@type lunarcade.Slot?

---Save a copy of plain data under a name. nil deletes the name.
---@param key string
---@param value any
function Slot:set(key, value)
  if getmetatable(self) ~= Slot then calls.fail("lunarcade.Slot:set must be called with a colon, not a dot") end
  if type(key) == "number" then key = tostring(key) end
  if type(key) ~= "string" then calls.fail("a saved value's key must be a string, got " .. type(key)) end
  calls.private.save(self, key, { [key] = value })
end

---Save a copy of plain data under a name. nil deletes the name.
---@param key string
---@param value any
function saves.set(key, value)
  main = main or saves.slot()
  main:set(key, value)
end

---@return cc.UserDefault
function cc.UserDefault.getInstance() return defaults end

cc.UserDefault.sharedUserDefault = cc.UserDefault.getInstance
