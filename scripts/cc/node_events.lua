-- Route a node's lifecycle events to methods and callbacks, for nodes that ask.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local trace = require("lunarcade.bridge.trace")

local Node = cc.Node ---@class cc.Node

local METHODS = {
  enter = "onEnter",
  enterTransitionFinish = "onEnterTransitionFinish",
  exitTransitionStart = "onExitTransitionStart",
  exit = "onExit",
  cleanup = "onCleanup",
}

local own_methods = setmetatable({}, { __mode = "k" }) ---@type table<function, { own: function? }>

---Make a scene's method for an event do nothing, because the engine has just called it.
---@param scene cc.Node
---@param event string
function calls.entries.mute_hook(scene, event)
  local name, peer = METHODS[event], objects.peers[scene]
  if type(scene[name]) ~= "function" then return end
  local function muted() return scene end
  own_methods[muted] = { own = peer and rawget(peer, name) }
  scene[name] = muted
end

---@param scene cc.Node
---@param event string
function calls.entries.unmute_hook(scene, event)
  local muted = scene[METHODS[event]]
  if not own_methods[muted] then return end
  scene[METHODS[event]] = own_methods[muted].own
  own_methods[muted] = nil
end

---Have the node's onEnter, onExit and so on called. A scene made by name needs no such call.
---@return cc.Node self
function Node:enableNodeEvents()
  self:registerScriptHandler(function(event)
    calls.entries.call_method(self, METHODS[event])
    local callback = self._nodeEventCallbacks and self._nodeEventCallbacks[event]
    if callback then callback(self) end
  end)
  return self
end

---@return cc.Node self
function Node:disableNodeEvents()
  self:unregisterScriptHandler()
  return self
end

---Call a function after the node's method for an event.
---@param event "enter"|"enterTransitionFinish"|"exitTransitionStart"|"exit"|"cleanup"
---@param callback fun(node: cc.Node)
---@return cc.Node self
function Node:onNodeEvent(event, callback)
  if not METHODS[event] or type(callback) ~= "function" then
    calls.fail("cc.Node:onNodeEvent wants enter, enterTransitionFinish, exitTransitionStart, exit or "
      .. "cleanup, and a function; got " .. tostring(event) .. " and " .. type(callback))
  end
  self._nodeEventCallbacks = self._nodeEventCallbacks or {}
  self._nodeEventCallbacks[event] = callback
  return self:enableNodeEvents()
end

---Call a function every frame, in place of any earlier one. Without one, call `self:update(dt)`.
---@param callback fun(dt: number)?
---@return cc.Node self
function Node:scheduleUpdate(callback)
  local place = not callback and not self.update and trace.place() -- the method may come later
  self:scheduleUpdateWithPriorityLua(callback or function(dt)
    local update = self.update
    if not update then
      error((place or "?") .. ": scheduleUpdate() needs the node to have an update(dt) method", 0)
    end
    update(self, dt)
  end, 0)
  return self
end

Node.onUpdate = Node.scheduleUpdate
