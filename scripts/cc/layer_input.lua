-- cocos2d-x's older ways to take input: a layer's own handlers, and ScriptHandlerMgr.

local fail = require("lunarcade.bridge.trace").fail
local listeners = require("lunarcade.cc.listeners")

local Handler, dispatcher = cc.Handler, cc.Director:getInstance():getEventDispatcher()
local Layer = cc.Layer ---@class cc.Layer

local ALL_AT_ONCE, ONE_BY_ONE = cc.TOUCHES_ALL_AT_ONCE, cc.TOUCHES_ONE_BY_ONE
local TOUCH_PHASES = { BEGAN = "began", MOVED = "moved", ENDED = "ended", CANCELLED = "cancelled" }

---@param layer cc.Layer
---@return table
local function input_of(layer)
  if not layer._layerInput then layer._layerInput = { mode = ALL_AT_ONCE, swallows = false } end
  return layer._layerInput
end

---@param call string
---@param callback any
local function check_callback(call, callback)
  if type(callback) ~= "function" then fail(call .. " wants a function, got " .. type(callback)) end
end

---@param input table
---@return cc.EventListener
local function touch_listener(input)
  local single = input.mode == ONE_BY_ONE
  local listener = (single and cc.EventListenerTouchOneByOne or cc.EventListenerTouchAllAtOnce):create()
  if single then listener:setSwallowTouches(input.swallows) end
  for phase, word in pairs(TOUCH_PHASES) do
    listener:registerScriptHandler(function(touch)
      if not input.on_touch then return false end
      local at = (single and touch or touch[1]):getLocation()
      if not single then return input.on_touch(word, { at.x, at.y, 0 }) end
      local claimed = input.on_touch(word, at.x, at.y)
      return claimed ~= 0 and claimed
    end, Handler[(single and "EVENT_TOUCH_" or "EVENT_TOUCHES_") .. phase])
  end
  return listener
end

---@param layer cc.Layer
---@param enabled boolean
local function listen(layer, enabled)
  local input = input_of(layer)
  dispatcher:removeEventListener(input.touches)
  input.touches = enabled and touch_listener(input) or nil
  if not enabled then return end
  dispatcher:addEventListenerWithSceneGraphPriority(input.touches, layer)
end

---Change touch settings. A listener is replaced only if it must be, since that loses a touch that is down.
---@param layer cc.Layer
---@param mode integer
---@param swallows boolean
local function configure(layer, mode, swallows)
  local input = input_of(layer)
  local changed = input.mode ~= mode or input.swallows ~= swallows
  input.mode, input.swallows = mode, swallows
  if changed and input.touches then listen(layer, true) end
end

---Set the function that gets touches, once setTouchEnabled(true) has been called.
---@param callback function gets ("began", x, y) and so on or, with `multiple`, ("began", { x, y, id })
---@param multiple boolean?
---@param _ integer? a priority. The layer's place in the scene decides instead
---@param swallows boolean? true if left out
function Layer:registerScriptTouchHandler(callback, multiple, _, swallows)
  check_callback("cc.Layer:registerScriptTouchHandler", callback)
  input_of(self).on_touch = callback
  configure(self, multiple and ALL_AT_ONCE or ONE_BY_ONE, swallows ~= false)
end

function Layer:unregisterScriptTouchHandler() input_of(self).on_touch = nil end

---@param enabled boolean
function Layer:setTouchEnabled(enabled)
  if (input_of(self).touches ~= nil) == (not enabled) then listen(self, enabled) end
end

---@return boolean
function Layer:isTouchEnabled() return input_of(self).touches ~= nil end

---@param mode integer cc.TOUCHES_ALL_AT_ONCE or cc.TOUCHES_ONE_BY_ONE
function Layer:setTouchMode(mode) configure(self, mode, input_of(self).swallows) end

---@return integer
function Layer:getTouchMode() return input_of(self).mode end

---@param swallows boolean
function Layer:setSwallowsTouches(swallows) configure(self, input_of(self).mode, not not swallows) end

---@return boolean
function Layer:isSwallowsTouches() return input_of(self).swallows end

---Set the function that is told of Escape and of the menu key, once setKeyboardEnabled(true) has been called.
---@param callback fun(event: "backClicked"|"menuClicked")
function Layer:registerScriptKeypadHandler(callback)
  check_callback("cc.Layer:registerScriptKeypadHandler", callback)
  input_of(self).on_key = callback
end

function Layer:unregisterScriptKeypadHandler() input_of(self).on_key = nil end

---@param enabled boolean
function Layer:setKeyboardEnabled(enabled)
  local input = input_of(self)
  dispatcher:removeEventListener(input.keys)
  input.keys = enabled and cc.EventListenerKeyboard:create() or nil
  if not enabled then return end
  input.keys:registerScriptHandler(function(code)
    local event = code == cc.KeyCode.KEY_ESCAPE and "backClicked" or code == cc.KeyCode.KEY_MENU and "menuClicked"
    if event and input.on_key then input.on_key(event) end
  end, Handler.EVENT_KEYBOARD_RELEASED)
  dispatcher:addEventListenerWithSceneGraphPriority(input.keys, self)
end

---@return boolean
function Layer:isKeyboardEnabled() return input_of(self).keys ~= nil end

Layer.setKeypadEnabled, Layer.isKeypadEnabled = Layer.setKeyboardEnabled, Layer.isKeyboardEnabled

listeners.define(cc.EVENT_ACCELERATION, { event = Handler.EVENT_ACC }, error)

---Make a listener that can be added and removed, and is never called: a desktop does not tilt.
---@return cc.EventListenerAcceleration
function cc.EventListenerAcceleration.create()
  return listeners.make(cc.EventListenerAcceleration, cc.EVENT_ACCELERATION)
end

local Manager = ScriptHandlerMgr ---@class ScriptHandlerMgr
local manager = setmetatable({}, Manager)

---The word in register...Handler, for each kind of handler that a node can have.
local NODE_HANDLERS = {
  [Handler.NODE] = "Script", [Handler.MENU_CLICKED] = "ScriptTap", [Handler.TOUCHES] = "ScriptTouch",
  [Handler.KEYPAD] = "ScriptKeypad", [Handler.ACCELEROMETER] = "ScriptAccelerate",
}

---@return ScriptHandlerMgr
function Manager.getInstance() return manager end

---Set one of the handlers of a node or a listener.
---@param object cc.Node|cc.EventListener
---@param callback function
---@param which integer one of cc.Handler
function Manager:registerScriptHandler(object, callback, which)
  if tolua.iskindof(object, "cc.EventListener") then return object:registerScriptHandler(callback, which) end
  local word = tolua.iskindof(object, "cc.Node") and NODE_HANDLERS[which]
  local register = word and object["register" .. word .. "Handler"]
  if not register then
    fail("ScriptHandlerMgr:registerScriptHandler: a " .. tolua.type(object) .. " has no handler " .. tostring(which))
  end
  register(object, callback)
end

---@param object cc.Node|cc.EventListener
---@param which integer
function Manager:unregisterScriptHandler(object, which)
  if tolua.iskindof(object, "cc.EventListener") then
    object._handlers[which] = nil
  elseif NODE_HANDLERS[which] then
    local unregister = object["unregister" .. NODE_HANDLERS[which] .. "Handler"]
    if unregister then unregister(object) end
  end
end

---@param object cc.Node|cc.EventListener
function Manager:removeObjectAllHandlers(object)
  for which in pairs(tolua.iskindof(object, "cc.EventListener") and object._handlers or NODE_HANDLERS) do
    self:unregisterScriptHandler(object, which)
  end
end

local TYPES = { EventTouch = 0, EventKeyboard = 1, EventMouse = 3, EventController = 5, EventCustom = 6 }

---@return integer # 0 for a touch, 1 a key, 3 the mouse, 5 a controller, 6 any other
function cc.Event:getType() return TYPES[string.sub(tolua.type(self), 4)] or TYPES.EventCustom end

---@return Point # measured from the top, as getLocation is
function cc.EventMouse:getPreviousLocation() return cc.pSub(self:getLocation(), self:getDelta()) end

---@return Point
function cc.EventMouse:getPreviousLocationInView() return cc.p(self._x - self._dx, self._y - self._dy) end

---@return boolean # whether the listener has a function to call
function cc.EventListener:checkAvailable() return next(self._handlers) ~= nil end
