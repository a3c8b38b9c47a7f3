-- Gamepads, as cc.Controller and its listener, and the listener for typed text.

local calls = require("lunarcade.bridge.calls")
local listeners = require("lunarcade.cc.listeners")

local private, Handler, Key = calls.private, cc.Handler, cc.ControllerKey
local is_down, axis = lunarcade.isGamepadDown, lunarcade.gamepadAxis

local CONTROLLER, TEXT = 7, 8 -- as Kind in lua/bindings/events.py
local EVENT_TYPES = { connect = 0, disconnect = 0, press = 1, release = 1, axis = 2 }

local Controller = cc.Controller ---@class cc.Controller

local known = {} ---@type table<integer, cc.Controller> by device id

---@param id integer
---@param name string
---@return cc.Controller
local function controller_for(id, name)
  known[id] = known[id] or setmetatable({ _id = id, _tag = -1 }, Controller)
  known[id]._name = name
  return known[id]
end

---@param key integer
---@return boolean
local function is_analog(key)
  return key <= Key.JOYSTICK_RIGHT_Y or key == Key.AXIS_LEFT_TRIGGER or key == Key.AXIS_RIGHT_TRIGGER
end

---Does nothing: pads are always looked for.
function Controller.startDiscoveryController() end

---Does nothing: pads are always looked for.
function Controller.stopDiscoveryController() end

---Does nothing: it is for Android.
function Controller.receiveExternalKeyEvent() end

---@return cc.Controller[] # those that are connected
function Controller.getAllController()
  local all = {}
  for place, id in ipairs(private.gamepadIndices()) do
    all[place] = controller_for(id, private.gamepadName(id))
  end
  return all
end

---@param id integer from 0
---@return cc.Controller?
function Controller:getControllerByDeviceId(id)
  for _, controller in ipairs(Controller.getAllController()) do
    if controller._id == id then return controller end
  end
end

---@param tag integer
---@return cc.Controller?
function Controller:getControllerByTag(tag)
  for _, controller in ipairs(Controller.getAllController()) do
    if controller._tag == tag then return controller end
  end
end

---@return integer
function Controller:getDeviceId() return self._id end

---@return string
function Controller:getDeviceName() return self._name end

---@return boolean
function Controller:isConnected() return private.gamepadName(self._id) ~= nil end

---@param tag integer
function Controller:setTag(tag) self._tag = tag end

---@return integer
function Controller:getTag() return self._tag end

---@param key integer one of cc.ControllerKey
---@return { isPressed: boolean, value: number, isAnalog: boolean }
function Controller:getKeyStatus(key)
  return { isPressed = is_down(key, self._id), value = axis(key, self._id), isAnalog = is_analog(key) }
end

local EventController = cc.EventController ---@class cc.EventController: cc.Event

---@return cc.Controller
function EventController:getController() return self._controller end

---@return integer # 0 for a connection, 1 for a button and 2 for an axis
function EventController:getControllerEventType() return EVENT_TYPES[self._phase] end

---@return integer # one of cc.ControllerKey
function EventController:getKeyCode() return self._key end

---@param key integer
function EventController:setKeyCode(key) self._key = key end

---@return boolean
function EventController:isConnected() return self._connected end

---@param connected boolean
function EventController:setConnectStatus(connected) self._connected = connected end

listeners.define(CONTROLLER, {
  connect = Handler.EVENT_CONTROLLER_CONNECTED, disconnect = Handler.EVENT_CONTROLLER_DISCONNECTED,
  press = Handler.EVENT_CONTROLLER_KEYDOWN, release = Handler.EVENT_CONTROLLER_KEYUP,
  axis = Handler.EVENT_CONTROLLER_AXIS, ["repeat"] = Handler.EVENT_CONTROLLER_KEYREPEAT,
}, function(listener, phase, target, id, name, key)
  local controller = controller_for(id, name)
  local event = setmetatable({
    _target = target, _controller = controller, _phase = phase, _key = key, _connected = phase ~= "disconnect",
  }, EventController)
  if key == 0 then return listeners.run(listener, phase, controller, event), event end
  -- A trigger is an axis alone in cocos2d-x.
  if phase ~= "axis" and is_analog(key) then return nil, event end
  return listeners.run(listener, phase, controller, key, event), event
end)

---@return cc.EventListenerController
function cc.EventListenerController.create() return listeners.make(cc.EventListenerController, CONTROLLER) end

listeners.define(TEXT, { text = "text" }, function(listener, phase, target, text)
  local event = setmetatable({ _target = target }, cc.Event)
  return listeners.run(listener, phase, text, event), event
end)

---Make a listener for what is typed. Add it to the event dispatcher, as any other.
---@param callback fun(text: string, event: cc.Event)
---@return cc.EventListener
function lunarcade.textListener(callback)
  if type(callback) ~= "function" then
    calls.fail("lunarcade.textListener: argument 1 (callback) must be a function, got " .. type(callback))
  end
  local listener = listeners.make(cc.EventListener, TEXT)
  listener._handlers.text = callback
  return listener
end
