-- An action's identity and its settings. The action itself is a plain value made by a binding.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local wire = require("lunarcade.bridge.wire")

local private, fail = calls.private, calls.fail

local Action, Node, ActionManager = cc.Action, cc.Node, cc.ActionManager

local is_mod, place = require("lunarcade.host").max_bytes, require("lunarcade.bridge.trace").place
local last_serial, NO_TAG = 0, cc.ACTION_TAG_INVALID

---@param call string
---@param action any
local function check_action(call, action)
  local recipe = type(action) == "table" and rawget(action, wire.RECIPE)
  if recipe and recipe.duration then return end
  if not tolua.iskindof(action, "cc.Action") then
    fail(call .. ": argument 1 (action) must be a cc.Action, got " .. tolua.type(action))
  end
end

---Start an action. One action can run on many nodes at once.
---@generic T: cc.Action
---@param action T
---@return T
function Node:runAction(action)
  if not objects.handles[self] then fail("cc.Node:runAction must be called on a cc.Node, with a colon") end
  check_action("cc.Node:runAction", action)
  if not action._serial then
    last_serial = last_serial + 1
    action._serial = last_serial
  end
  -- Python holds the action only if getActionByTag can ask for it.
  local original = (action._tag or is_mod) and wire.pin(action) or nil
  private.runAction(self, action, action._tag or NO_TAG, action._serial, original, is_mod and place() or nil)
  return action
end

---@param action cc.Action?
function Node:stopAction(action)
  if action == nil then return end
  check_action("cc.Node:stopAction", action)
  if action._serial then private.stopAction(action._serial, self) end
end

---@return integer
function Action:getTag() return self._tag or NO_TAG end

---@param tag integer
function Action:setTag(tag)
  if type(tag) ~= "number" then fail("cc.Action:setTag: argument 1 (tag) must be a number, got " .. type(tag)) end
  self._tag = tag
  if self._serial then private.retagAction(self._serial, tag, wire.pin(self)) end
end

---Return the same action with no tag, and with an identity of its own for stopAction.
---@return self
function Action:clone() return wire.twin(self) end

---Return the node that last started this action, until it ends there.
---@return cc.Node?
function Action:getTarget() return self._serial and (private.actionState(self._serial)) end

---@return boolean # whether it has been started, and runs nowhere now
function Action:isDone() return self._serial ~= nil and not self:getTarget() end

---@return number
function Action:getElapsed()
  if not self._serial then return 0 end
  local node, elapsed = private.actionState(self._serial)
  return node and elapsed or self:getDuration()
end

---@param action cc.Action
---@param node cc.Node
---@param paused boolean?
function ActionManager:addAction(action, node, paused)
  node:runAction(action)
  if paused then self:pauseTarget(node) end
end

---Stop an action on every node.
---@param action cc.Action?
function ActionManager:removeAction(action)
  if action and action._serial then private.stopAction(action._serial) end
end

---@type fun(self: cc.ActionManager, tag: integer, node: cc.Node)
function ActionManager:removeActionByTag(tag, node) node:stopActionByTag(tag) end

---@type fun(self: cc.ActionManager, tag: integer, node: cc.Node)
function ActionManager:removeAllActionsByTag(tag, node) node:stopAllActionsByTag(tag) end

---@type fun(self: cc.ActionManager, tag: integer, node: cc.Node): cc.Action?
function ActionManager:getActionByTag(tag, node) return node:getActionByTag(tag) end

local create_call = cc.CallFunc.create

---Call a function with the node and, if it is given, `data`.
---@param callback fun(node: cc.Node, data: any)
---@param data any
---@return cc.CallFunc
function cc.CallFunc:create(callback, data)
  if data == nil or type(callback) ~= "function" then return create_call(self, callback) end
  return create_call(self, function(node) callback(node, data) end)
end

-- A long sequence is often built by wrapping the one so far. cc/action_makers.lua sees to a game's.
for _, class in ipairs(is_mod and { cc.Sequence, cc.Spawn } or {}) do
  local create = class.create
  ---@param ... cc.Action|cc.Action[]
  ---@return cc.Action
  function class:create(...)
    local action = create(self, ...) -- this checks the arguments as they were given
    local members, nested = {}, false
    for _, member in ipairs(getmetatable((...)) and { ... } or (...) or {}) do
      local inner = getmetatable(member) == class and member._members
      nested = nested or inner
      for _, part in ipairs(inner or { member }) do
        members[#members + 1] = part
      end
    end
    if nested then action = create(self, members) end
    action._members = members
    return action
  end
end

-- The settings of an action that wraps another are the arguments that made it.

---Return the inner action and the one setting. A reversed action was made from its original.
---@param action cc.Action
---@return cc.Action inner, number? setting
local function parts(action)
  local arguments = wire.arguments(action)
  if not arguments.reverses then return arguments[1], arguments[2] end
  local inner, setting = parts(arguments[1])
  return inner:reverse(), tolua.iskindof(action, "cc.EaseRateAction") and 1 / setting or setting
end

---Return the action that undoes this one.
---@return cc.Action
function Action:reverse()
  -- Going back to the original keeps an action that is reversed again and again from nesting.
  local made_from = tolua.iskindof(self, "cc.Action") and wire.arguments(self)
  if made_from and made_from.reverses then return made_from[1]:clone() end
  local reversed = private.reverse(self)
  wire.arguments(reversed).reverses = true
  local keeps_class = tolua.iskindof(self, "cc.EaseRateAction")
  return keeps_class and setmetatable(reversed, getmetatable(self)) or reversed
end

---@param action cc.Action
---@return cc.Action
local function get_inner(action) return (parts(action)) end

---@param action cc.Action
---@return number?
local function get_setting(action) return (select(2, parts(action))) end

---@param action cc.Action
---@param ... number
local function set_setting(action, ...)
  wire.become(action, getmetatable(action):create(get_inner(action), ...))
end

for _, class in ipairs({ cc.ActionEase, cc.Speed, cc.Repeat, cc.RepeatForever }) do
  class.getInnerAction = get_inner
end
cc.EaseRateAction.getRate, cc.EaseRateAction.setRate = get_setting, set_setting
cc.EaseElastic.setPeriod, cc.EaseBezierAction.setBezierParamer = set_setting, set_setting
cc.Speed.getSpeed = get_setting

---@return number
function cc.EaseElastic:getPeriod() return get_setting(self) or 0.3 end

---Change the speed, also where the action is running.
---@param speed number
function cc.Speed:setSpeed(speed)
  set_setting(self, speed)
  if self._serial then private.setActionSpeed(self._serial, speed) end
end

---Call a function every so many seconds, as an action of a node.
---@param node cc.Node
---@param callback fun(node: cc.Node)
---@param interval number
---@return cc.Action # to stop it with
function schedule(node, callback, interval)
  local round = cc.Sequence:create(cc.DelayTime:create(interval), cc.CallFunc:create(callback))
  return node:runAction(cc.RepeatForever:create(round))
end

---Call a function once after a delay, as an action of a node.
---@param node cc.Node
---@param callback fun(node: cc.Node)
---@param delay number
---@return cc.Action # to stop it with
function performWithDelay(node, callback, delay)
  return node:runAction(cc.Sequence:create(cc.DelayTime:create(delay), cc.CallFunc:create(callback)))
end
