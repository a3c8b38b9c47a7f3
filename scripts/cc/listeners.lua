-- Listeners. Each is a Lua object, with a counterpart in Python only while it is added.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local trace = require("lunarcade.bridge.trace")

local private, fail, Handler, Code = calls.private, calls.fail, cc.Handler, cc.EventCode

---@alias Deliver fun(listener: cc.EventListener, phase: string, target: cc.Node?, ...): any, cc.Event

---For each phase of each kind of listener, the cc.Handler constant under which it is registered.
local PHASES = {
  [cc.EVENT_TOUCH_ONE_BY_ONE] = {
    begin = Handler.EVENT_TOUCH_BEGAN, move = Handler.EVENT_TOUCH_MOVED,
    ["end"] = Handler.EVENT_TOUCH_ENDED, cancel = Handler.EVENT_TOUCH_CANCELLED,
  },
  [cc.EVENT_TOUCH_ALL_AT_ONCE] = {
    begin = Handler.EVENT_TOUCHES_BEGAN, move = Handler.EVENT_TOUCHES_MOVED,
    ["end"] = Handler.EVENT_TOUCHES_ENDED, cancel = Handler.EVENT_TOUCHES_CANCELLED,
  },
  [cc.EVENT_KEYBOARD] = { press = Handler.EVENT_KEYBOARD_PRESSED, release = Handler.EVENT_KEYBOARD_RELEASED },
  [cc.EVENT_MOUSE] = {
    press = Handler.EVENT_MOUSE_DOWN, release = Handler.EVENT_MOUSE_UP,
    move = Handler.EVENT_MOUSE_MOVE, scroll = Handler.EVENT_MOUSE_SCROLL,
  },
  [cc.EVENT_CUSTOM] = { event = Handler.EVENT_CUSTIOM },
}
local CODES = { begin = Code.BEGAN, move = Code.MOVED, ["end"] = Code.ENDED, cancel = Code.CANCELLED }

---@param listener cc.EventListener
---@param phase string
---@param ... any
---@return any
local function run(listener, phase, ...)
  local callback = listener._handlers[PHASES[listener._kind][phase]]
  -- With no handler for a cancelled touch, a game that holds something down must still let go.
  if not callback and phase == "cancel" then return run(listener, "end", ...) end
  trace.latest = callback
  if callback then return (callback(...)) end
end

---@type Deliver
local function deliver_touch(listener, phase, target, x, y, previousX, previousY, startX, startY)
  local touch = setmetatable({
    _x = x, _y = y, _previousX = previousX, _previousY = previousY, _startX = startX, _startY = startY,
  }, cc.Touch)
  local event = setmetatable({ _target = target, _code = CODES[phase] }, cc.EventTouch)
  if listener._kind == cc.EVENT_TOUCH_ONE_BY_ONE then return run(listener, phase, touch, event), event end
  run(listener, phase, { touch }, event)
  return true, event
end

---@type table<integer, Deliver>
local DELIVER = {
  [cc.EVENT_TOUCH_ONE_BY_ONE] = deliver_touch,
  [cc.EVENT_TOUCH_ALL_AT_ONCE] = deliver_touch,
  [cc.EVENT_KEYBOARD] = function(listener, phase, target, code)
    local event = setmetatable({ _target = target }, cc.EventKeyboard)
    return run(listener, phase, code, event), event
  end,
  [cc.EVENT_MOUSE] = function(listener, phase, target, x, y, dx, dy, button, scrollX, scrollY)
    local event = setmetatable({
      _target = target, _x = x, _y = y, _dx = dx, _dy = dy, _button = button,
      _scrollX = scrollX, _scrollY = scrollY,
    }, cc.EventMouse)
    return run(listener, phase, event), event
  end,
  [cc.EVENT_CUSTOM] = function(listener, phase, target, event, data)
    if not event then
      event = cc.EventCustom:new(listener._name)
      event.data, event._usedata = data, data
    end
    event._target = target
    return run(listener, phase, event), event
  end,
}

local EventListener = cc.EventListener ---@class cc.EventListener

---@param class table
---@param kind integer
---@return cc.EventListener
local function make(class, kind)
  return setmetatable({ _kind = kind, _handlers = {}, _enabled = true, _swallow = false }, class)
end

for class, kind in pairs({
  [cc.EventListenerTouchOneByOne] = cc.EVENT_TOUCH_ONE_BY_ONE,
  [cc.EventListenerTouchAllAtOnce] = cc.EVENT_TOUCH_ALL_AT_ONCE,
  [cc.EventListenerKeyboard] = cc.EVENT_KEYBOARD,
  [cc.EventListenerMouse] = cc.EVENT_MOUSE,
}) do
  ---@return cc.EventListener
  function class.create() return make(class, kind) end
end

---@param name string
---@param callback fun(event: cc.EventCustom)
---@return cc.EventListenerCustom
function cc.EventListenerCustom:create(name, callback)
  if type(name) ~= "string" or type(callback) ~= "function" then
    fail("cc.EventListenerCustom:create wants a name and a function, got "
      .. type(name) .. " and " .. type(callback))
  end
  local listener = make(cc.EventListenerCustom, cc.EVENT_CUSTOM)
  listener._name, listener._handlers[Handler.EVENT_CUSTIOM] = name, callback
  return listener
end

---Set the function for one phase.
---@param callback function
---@param which integer one of cc.Handler
function EventListener:registerScriptHandler(callback, which)
  local call = tolua.type(self) .. ":registerScriptHandler"
  if not tolua.iskindof(self, "cc.EventListener") then
    fail("registerScriptHandler must be called on a listener, with a colon")
  elseif type(callback) ~= "function" then
    fail(call .. ": argument 1 (callback) must be a function, got " .. type(callback))
  end
  for _, known in pairs(PHASES[self._kind]) do
    if known == which then
      self._handlers[which] = callback
      return
    end
  end
  private.tolerate(call .. ": argument 2 must be one of this listener's cc.Handler constants, got " .. tostring(which))
end

---@param listener cc.EventListener
local function sync(listener)
  if listener._id then private.configureListener(listener._id, listener._enabled, listener._swallow) end
end

---@param enabled boolean
function EventListener:setEnabled(enabled)
  self._enabled = not not enabled
  sync(self)
end

---@return boolean
function EventListener:isEnabled() return self._enabled end

---Return a listener with the same functions, which has not been added.
---@return cc.EventListener
function EventListener:clone()
  local copy = make(getmetatable(self), self._kind)
  copy._name, copy._swallow = self._name, self._swallow
  for which, callback in pairs(self._handlers) do
    copy._handlers[which] = callback
  end
  return copy
end

---Choose whether a touch that this listener claims is hidden from later ones.
---@param swallow boolean
function cc.EventListenerTouchOneByOne:setSwallowTouches(swallow)
  self._swallow = not not swallow
  sync(self)
end

---@return boolean
function cc.EventListenerTouchOneByOne:isSwallowTouches() return self._swallow end

local EventDispatcher = cc.EventDispatcher ---@class cc.EventDispatcher

---@param call string
---@param listener any
local function check_listener(call, listener)
  if not tolua.iskindof(listener, "cc.EventListener") then
    fail("cc.EventDispatcher:" .. call .. ": argument 1 (listener) must be a cc.EventListener, got "
      .. tolua.type(listener))
  end
end

---@param call string
---@param listener cc.EventListener
---@param node cc.Node?
---@param priority integer
local function add(call, listener, node, priority)
  check_listener(call, listener)
  if listener._id and private.isListening(listener._id) then
    fail("cc.EventDispatcher:" .. call .. ": this listener has been added already; add its clone()")
  elseif listener._kind == cc.EVENT_TOUCH_ONE_BY_ONE and not listener._handlers[Handler.EVENT_TOUCH_BEGAN] then
    fail("cc.EventDispatcher:" .. call .. ": a touch listener needs a cc.Handler.EVENT_TOUCH_BEGAN handler")
  end
  local deliver = DELIVER[listener._kind]
  listener._id = private.addListener(listener._kind, listener._name or "", node, priority, function(...)
    local claimed, event = deliver(listener, ...)
    return (claimed and 1 or 0) + (event._stopped and 2 or 0)
  end)
  sync(listener)
end

---Listen while a node runs. Nodes in front hear first.
---@param listener cc.EventListener
---@param node cc.Node
function EventDispatcher:addEventListenerWithSceneGraphPriority(listener, node)
  if not objects.handles[node] then
    fail("cc.EventDispatcher:addEventListenerWithSceneGraphPriority: argument 2 (node) must be a cc.Node, got "
      .. (objects.freed(node) or tolua.type(node)))
  end
  add("addEventListenerWithSceneGraphPriority", listener, node, 0)
end

---Listen until removed, whatever the scene. A negative priority comes before all nodes.
---@param listener cc.EventListener
---@param priority integer
function EventDispatcher:addEventListenerWithFixedPriority(listener, priority)
  if type(priority) ~= "number" or priority == 0 then
    fail("cc.EventDispatcher:addEventListenerWithFixedPriority: argument 2 (priority) must be a number "
      .. "other than 0, got " .. tostring(priority))
  end
  add("addEventListenerWithFixedPriority", listener, nil, priority)
end

---Listen for a custom event at priority 1, until the returned listener is removed.
---@param name string
---@param callback fun(event: cc.EventCustom)
---@return cc.EventListenerCustom
function EventDispatcher:addCustomEventListener(name, callback)
  local listener = cc.EventListenerCustom:create(name, callback)
  add("addCustomEventListener", listener, nil, 1)
  return listener
end

---@param listener cc.EventListener?
function EventDispatcher:removeEventListener(listener)
  if listener == nil then return end
  check_listener("removeEventListener", listener)
  if listener._id then private.removeListener(listener._id) end
end

---@param listener cc.EventListener one with a fixed priority
---@param priority integer
function EventDispatcher:setPriority(listener, priority)
  check_listener("setPriority", listener)
  if listener._id then private.setListenerPriority(listener._id, priority) end
end

---Add a kind of listener.
---@param kind integer
---@param phases table<string, any> for each phase, the key of its handler
---@param deliver Deliver
local function define(kind, phases, deliver)
  PHASES[kind], DELIVER[kind] = phases, deliver
end

return { define = define, make = make, run = run }
