-- The "event" component: named events on any object. Names ignore letter case.
--
-- Listeners are called in the order they were added. One that is added during a dispatch waits for
-- the next, and one that is removed is not called again.

local fail = require("lunarcade.bridge.trace").fail

local Event = class("Event")

local METHODS = {
  "addEventListener", "dispatchEvent", "hasEventListener", "dumpAllEventListeners", "removeEventListener",
  "removeEventListenersByTag", "removeEventListenersByEvent", "removeAllEventListeners",
}

---@type fun(name: any): string
local function key_of(name) return string.upper(tostring(name)) end

function Event:ctor() self.listeners_, self.added_ = {}, 0 end

---@param target any
function Event:bind(target)
  self.target_ = target
  cc.setmethods(target, self, METHODS)
end

---@param target any
function Event:unbind(target)
  self:removeAllEventListeners()
  self.target_ = nil
  cc.unsetmethods(target, METHODS)
end

---@param name string
---@param callback fun(event: table)
---@param tag any
---@return any target
---@return string handle
function Event:addEventListener(name, callback, tag)
  if type(name) ~= "string" or name == "" then fail("addEventListener wants an event's name, got " .. type(name)) end
  self.added_ = self.added_ + 1
  local key, handle = key_of(name), tostring(self.added_)
  self.listeners_[key] = self.listeners_[key] or {}
  table.insert(self.listeners_[key], { event = key, callback = callback, tag = tag or "", handle = handle })
  return self.target_, handle
end

Event.on = Event.addEventListener

---@type fun(event: table)
local function stop(event) event.stop_ = true end

---Pass a table to the listeners of its `name`. It gains `target`, `tag`, and `stop()` to skip the rest.
---@param event table
---@return any target
function Event:dispatchEvent(event)
  event.name, event.target, event.stop, event.stop_ = key_of(event.name), self.target_, stop, false
  local listeners = self.listeners_[event.name] or {}
  for index = 1, #listeners do
    local listener = listeners[index]
    if not listener.removed and not event.stop_ then
      event.tag = listener.tag
      listener.callback(event)
    end
  end
  return self.target_
end

---Lists are replaced and never shortened, since a dispatch may be walking one.
---@param field string? nil for every listener
---@param value any
---@return any target
function Event:removeWhere_(field, value)
  for key, listeners in pairs(self.listeners_) do
    local kept = {}
    for _, listener in ipairs(listeners) do
      if not field or listener[field] == value then listener.removed = true else kept[#kept + 1] = listener end
    end
    self.listeners_[key] = kept[1] and kept
  end
  return self.target_
end

---@param handle string
function Event:removeEventListener(handle) return self:removeWhere_("handle", handle) end

---@param tag any
function Event:removeEventListenersByTag(tag) return self:removeWhere_("tag", tag) end

---@param name string
function Event:removeEventListenersByEvent(name) return self:removeWhere_("event", key_of(name)) end

function Event:removeAllEventListeners() return self:removeWhere_() end

---@param name string
---@return boolean
function Event:hasEventListener(name) return self.listeners_[key_of(name)] ~= nil end

function Event:dumpAllEventListeners()
  _G.dump(self.listeners_, "listeners")
  return self.target_
end

return Event
