-- What a test asks of a runtime. It is loaded by the first such question.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local system = require("lunarcade.std.system")

require("lunarcade.console") -- for its entry class_of

---@param ... any
---@return [integer, table] # the count apart, since any of the values may be nil
local function pack(...) return { select("#", ...), { ... } } end

---@param source string
---@param node cc.Node what the code sees as `self`
---@param ... any
---@return [integer, table]
function calls.entries.evaluate(source, node, ...)
  local environment = setmetatable({ self = node }, { __index = system.globals, __newindex = system.globals })
  return pack(system.compile(source, "(test)", environment)(...))
end

---@param class any
---@param name string
---@return boolean
local function derives(class, name)
  if type(class) ~= "table" then return false end
  for _, base in ipairs(rawget(class, "__supers") or { rawget(class, "super") }) do
    if derives(base, name) then return true end
  end
  return rawget(class, "__cname") == name
end

---Not `iskindof`, which cocos2d-x games replace with one that fails on some classes.
---@param node cc.Node
---@param name string
---@return boolean
function calls.entries.is_kind(node, name)
  local peer = objects.peers[node]
  return peer and derives(peer.class, name)
    or objects.derives(objects.classes[objects.class_name(node)], objects.classes[name])
end
