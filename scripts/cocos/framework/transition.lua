-- `transition`: make and run an action in one call. It has nothing to do with changes of scene.

local fail = require("lunarcade.bridge.trace").fail

local transition = {}

---@class TransitionOptions
---@field time number? seconds
---@field delay number? seconds to wait first
---@field easing (string|[string, number])? such as "backOut", or with its rate or period: { "in", 2 }
---@field onComplete fun(node: cc.Node)?
---@field removeSelf boolean? whether the node leaves its parent at the end

local EASES = {} ---@type table<string, { class: string, default: number? }>
for family, default in pairs({ [""] = 1, Back = false, Bounce = false, Elastic = 0.3, Exponential = false,
  Sine = false }) do
  for _, way in ipairs({ "In", "Out", "InOut" }) do
    EASES[string.upper(family .. way)] = { class = "Ease" .. family .. way, default = default }
  end
end

---Return an action with an ease around it. A name that is not known leaves it as it is.
---@param action cc.Action
---@param name string in any letter case
---@param more number? the rate, or the period of an elastic ease
---@return cc.Action
function transition.newEasing(action, name, more)
  local ease = EASES[string.upper(tostring(name))]
  if not ease then return action end
  return cc[ease.class]:create(action, ease.default and (more or ease.default) or nil)
end

---@param actions cc.Action[]
---@return cc.Action? # nil for an empty list
function transition.sequence(actions) return actions[2] and cc.Sequence:create(actions) or actions[1] end

---Return an action with the options around it.
---@param action cc.Action
---@param options TransitionOptions?
---@return cc.Action
function transition.create(action, options)
  if type(options) ~= "table" then return action end
  local easing, delay = options.easing, tonumber(options.delay) or 0
  local steps = { transition.newEasing(action, unpack(type(easing) == "table" and easing or { easing })) }
  if delay > 0 then table.insert(steps, 1, cc.DelayTime:create(delay)) end
  if type(options.onComplete) == "function" then steps[#steps + 1] = cc.CallFunc:create(options.onComplete) end
  if options.removeSelf then steps[#steps + 1] = cc.RemoveSelf:create() end
  return transition.sequence(steps)
end

---@type fun(call: string, node: any)
local function check_node(call, node)
  if node == nil then fail("transition." .. call .. ": argument 1 must be a node, got nil") end
end

---Run an action with the options around it, and return what runs.
---@type fun(node: cc.Node, action: cc.Action, options: TransitionOptions?): cc.Action
function transition.execute(node, action, options)
  check_node("execute", node)
  action = transition.create(action, options)
  node:runAction(action)
  return action
end

---For each function, what its action takes after the time. What the options leave out stays as it is.
local GOALS = {
  moveTo = function(node, to) return cc.p(to.x or node:getPositionX(), to.y or node:getPositionY()) end,
  moveBy = function(_, by) return cc.p(by.x or 0, by.y or 0) end,
  rotateTo = function(node, to) return to.rotation or node:getRotation() end,
  rotateBy = function(_, by) return by.rotation or 0 end,
  scaleTo = function(node, to)
    return to.scale or to.scaleX or node:getScaleX(), to.scale or to.scaleY or node:getScaleY()
  end,
  fadeTo = function(_, to) return cc.clampf(math.floor((tonumber(to.opacity) or 0) + 0.5), 0, 255) end,
  fadeIn = function() end,
  fadeOut = function() end,
}

for name, goal in pairs(GOALS) do
  local class = string.gsub(name, "^.", string.upper)
  transition[name] = function(node, options)
    check_node(name, node)
    if type(options) ~= "table" then
      fail("transition." .. name .. " wants a table of options such as { time = 1 }, got " .. type(options))
    end
    return transition.execute(node, cc[class]:create(options.time or 0, goal(node, options)), options)
  end
end

-- Each of these does nothing for nil or for a node that has been freed.
for name, method in pairs({
  removeAction = "removeAction",
  stopTarget = "removeAllActionsFromTarget",
  pauseTarget = "pauseTarget",
  resumeTarget = "resumeTarget",
}) do
  transition[name] = function(subject)
    local manager = cc.Director:getInstance():getActionManager()
    if not tolua.isnull(subject) then manager[method](manager, subject) end
  end
end

return transition
