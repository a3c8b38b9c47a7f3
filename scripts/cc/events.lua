-- The events and touches that listeners receive. They are plain Lua objects, made for each call.

local calls = require("lunarcade.bridge.calls")
local wire = require("lunarcade.bridge.wire")

local point = cc.p

local Event = cc.Event ---@class cc.Event

---Keep the event from the listeners that come after this one.
function Event:stopPropagation() self._stopped = true end

---@return boolean
function Event:isStopped() return self._stopped == true end

---Return the node of the listener that is being called.
---@return cc.Node?
function Event:getCurrentTarget() return self._target end

---@param y number
---@return number # measured from the top
local function from_top(y)
  return cc.Director:getInstance():getWinSize().height - y
end

local Touch = cc.Touch ---@class cc.Touch

---@return Point
function Touch:getLocation() return point(self._x, self._y) end

---@return Point
function Touch:getPreviousLocation() return point(self._previousX, self._previousY) end

---@return Point
function Touch:getStartLocation() return point(self._startX, self._startY) end

---@return Point
function Touch:getDelta() return point(self._x - self._previousX, self._y - self._previousY) end

---@return Point
function Touch:getLocationInView() return point(self._x, from_top(self._y)) end

---@return Point
function Touch:getPreviousLocationInView() return point(self._previousX, from_top(self._previousY)) end

---@return Point
function Touch:getStartLocationInView() return point(self._startX, from_top(self._startY)) end

---@return integer # always 0: a mouse is one finger
function Touch:getId() return 0 end

local EventTouch = cc.EventTouch ---@class cc.EventTouch: cc.Event

---@return integer # one of cc.EventCode
function EventTouch:getEventCode() return self._code end

local EventMouse = cc.EventMouse ---@class cc.EventMouse: cc.Event

---@return number
function EventMouse:getCursorX() return self._x end

---@return number # measured from the bottom
function EventMouse:getCursorY() return self._y end

---As in cocos2d-x, and unlike a touch, this is the one that is measured from the bottom.
---@return Point
function EventMouse:getLocationInView() return point(self._x, self._y) end

---As in cocos2d-x, and unlike a touch, this is the one that is measured from the top.
---@return Point
function EventMouse:getLocation() return point(self._x, from_top(self._y)) end

---@return Point
function EventMouse:getDelta() return point(self._dx, -self._dy) end

---@return integer # one of cc.MouseButton
function EventMouse:getMouseButton() return self._button end

---@return number
function EventMouse:getScrollX() return self._scrollX end

---@return number # positive towards the user
function EventMouse:getScrollY() return self._scrollY end

---Set any field on a custom event to pass it to Lua listeners. Python's get a copy of `data`.
---@class cc.EventCustom: cc.Event
---@field data any
local EventCustom = cc.EventCustom

---@param name string
---@return cc.EventCustom
function EventCustom:new(name)
  if type(name) ~= "string" then
    calls.fail("cc.EventCustom:new: argument 1 (name) must be a string, got " .. type(name))
  end
  return setmetatable({ _name = name }, EventCustom)
end

---@return string
function EventCustom:getEventName() return self._name end

---@param text string
function EventCustom:setDataString(text) self.data = text end

---@return string
function EventCustom:getDataString() return type(self.data) == "string" and self.data or "" end

---@param event cc.EventCustom
---@return any
function calls.entries.event_data(event)
  if event.data == nil then return event._usedata end
  return event.data
end

local EventDispatcher = cc.EventDispatcher ---@class cc.EventDispatcher

---Call the listeners for a custom event now.
---@param event cc.EventCustom
function EventDispatcher:dispatchEvent(event)
  if not tolua.iskindof(event, "cc.EventCustom") then
    calls.fail("cc.EventDispatcher:dispatchEvent: argument 1 (event) must be a cc.EventCustom, got "
      .. tolua.type(event))
  end
  event._stopped = nil
  calls.private.emit(event._name, wire.pin(event))
end

---@param name string
---@param data any what listeners find in `event.data`
function EventDispatcher:dispatchCustomEvent(name, data)
  local event = EventCustom:new(name)
  event.data, event._usedata = data, data
  self:dispatchEvent(event)
end

local Node = cc.Node ---@class cc.Node

---@param touch cc.Touch
---@return Point # where the touch is in the node's space
function Node:convertTouchToNodeSpace(touch) return self:convertToNodeSpace(touch:getLocation()) end

---@param touch cc.Touch
---@return Point # where the touch is in the node's space, measured from its anchor
function Node:convertTouchToNodeSpaceAR(touch) return self:convertToNodeSpaceAR(touch:getLocation()) end
