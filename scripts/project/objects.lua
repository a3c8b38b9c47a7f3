-- Have the engine's objects look to a project as they do under tolua.
--
-- Only nodes are userdata here. A bundled framework tells a frame or an action from a table of
-- options by its type, so those must say that they are userdata too.

local objects = require("lunarcade.bridge.objects")

local raw_type, getmetatable, setmetatable = type, debug.getmetatable, setmetatable
local class_names = objects.class_names
local get_peer, set_peer = tolua.getpeer, tolua.setpeer

---Whether a value is one of the engine's objects that is a table, such as an action.
---@param value any
---@return boolean
local function is_plain_object(value)
  return raw_type(value) == "table" and class_names[getmetatable(value)] ~= nil and not class_names[value]
end

---@param value any
---@return string
function type(value)
  return is_plain_object(value) and "userdata" or raw_type(value)
end

function tolua.getpeer(object)
  if is_plain_object(object) then return rawget(getmetatable(object), ".peer") end
  return get_peer(object)
end

function tolua.setpeer(object, peer)
  if not is_plain_object(object) then return set_peer(object, peer) end
  local name = objects.class_name(object)
  local class = objects.classes[name]
  local function find(_, key)
    local value = peer[key]
    if value == nil then return class[key] end
    return value
  end
  local meta = peer and { __index = find, [".peer"] = peer } or class
  class_names[meta] = name
  setmetatable(object, meta)
end

objects.forgets_fields = true

---The first thing that this fork's framework asks of its own C++.
function tolua.getcfunction()
  require("lunarcade.bridge.trace").fail(
    "tolua.getcfunction is not implemented: Lunarcade has no support for the Quick-Cocos2dx fork")
end
