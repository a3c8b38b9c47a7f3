-- Changing an action after it is made, and the rarer questions about one.
--
-- An action is the record of the call that made it, so a change makes that call anew. It shows
-- from the next runAction on.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local wire = require("lunarcade.bridge.wire")

local unpack = unpack or table.unpack
local Action = cc.Action ---@class cc.Action

---@param call string
---@param action cc.Action
---@param index integer which argument of `create`
---@param value any
local function change(call, action, index, value)
  local made_from = wire.arguments(action)
  if made_from.reverses or type(made_from[index]) ~= type(value) then
    calls.fail(tolua.type(action) .. ":" .. call .. " cannot change this action; make a new one")
  end
  local arguments = { unpack(made_from, 1, made_from.count) }
  arguments[index] = value
  wire.become(action, getmetatable(action):create(unpack(arguments, 1, made_from.count)))
end

---@param action cc.Action
---@param ... any as for its class's `create`
---@return boolean
local function initialise(action, ...)
  wire.become(action, getmetatable(action):create(...))
  return true
end

cc.ActionInterval.initWithDuration = initialise
for _, name in ipairs({ "ActionEase", "Repeat", "RepeatForever", "Speed" }) do
  cc[name].initWithAction = initialise
end
for _, name in ipairs({ "Repeat", "RepeatForever", "Speed" }) do
  cc[name].setInnerAction = function(self, inner) change("setInnerAction", self, 1, inner) end
end

---@param seconds number
function cc.FiniteTimeAction:setDuration(seconds) change("setDuration", self, 1, seconds) end

Action.getOriginalTarget = Action.getTarget

---@return cc.Node
function cc.TargetedAction:getForcedTarget()
  local made_from = wire.arguments(self)
  return made_from.reverses and made_from[1]:getForcedTarget() or made_from[1]
end

---@param node cc.Node
function cc.TargetedAction:setForcedTarget(node) change("setForcedTarget", self, 1, node) end

---@param animation cc.Animation
function cc.Animate:setAnimation(animation)
  initialise(self, animation)
  self._animation = animation
end

---@return integer # from 0
function cc.Animate:getCurrentFrameIndex()
  local made_from = wire.arguments(self)
  local animation = (made_from.reverses and made_from[1] or self)._animation
  local frames, length, elapsed = animation._frames, animation:getDuration(), self:getElapsed()
  if length == 0 or elapsed >= self:getDuration() then return math.max(#frames - 1, 0) end
  local units = elapsed % length / animation:getDelayPerUnit()
  for index = 1, #frames do
    units = units - frames[made_from.reverses and #frames + 1 - index or index]:getDelayUnits()
    if units < -1e-6 then return index - 1 end
  end
  return #frames - 1
end

---Call the function now, with the node on which the action runs.
function cc.CallFunc:execute() wire.arguments(self)[1](self:getTarget()) end

---@return boolean
function cc.Follow:isBoundarySet()
  local made_from = wire.arguments(self)
  local bounds = made_from[made_from.count]
  return type(bounds) == "table" and not objects.handles[bounds] and bounds.width ~= 0
end

---@return number
function cc.TransitionScene:getDuration() return wire.arguments(self)[1] end

---@return cc.Scene?
function cc.TransitionScene:getInScene() return wire.arguments(self)[2] end
