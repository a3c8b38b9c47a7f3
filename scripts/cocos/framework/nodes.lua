-- The framework's methods on nodes, sprites, layers and menu items. Most return the node, to chain.

local transition = require("cocos.framework.transition")

local Node, Sprite, Layer = cc.Node, cc.Sprite, cc.Layer

---@param class table
---@param name string
---@param act fun(node: cc.Node, ...: any)
local function chained(class, name, act)
  class[name] = function(self, ...)
    act(self, ...)
    return self
  end
end

---Games override addChild and count its arguments, so none is passed that was not given.
---@type fun(parent: cc.Node, child: cc.Node, z: integer?, tag: (integer|string)?)
local function add(parent, child, z, tag)
  parent:addChild(unpack({ child, z or 0, tag }, 1, tag and 3 or z and 2 or 1))
end

chained(Node, "add", add)
chained(Node, "addTo", function(self, parent, z, tag) add(parent, self, z, tag) end)
chained(Node, "removeSelf", function(self) self:removeFromParent() end)
chained(Node, "show", function(self) self:setVisible(true) end)
chained(Node, "hide", function(self) self:setVisible(false) end)
chained(Node, "rotate", function(self, degrees) self:setRotation(degrees) end)
chained(Node, "move", function(self, x, y)
  if y then self:setPosition(x, y) else self:setPosition(x) end
end)
chained(Node, "align", function(self, anchor, x, y)
  self:setAnchorPoint(anchor)
  if x then self:move(x, y) end
end)

for name in string.gmatch("moveTo moveBy rotateTo rotateBy scaleTo fadeTo fadeIn fadeOut", "%S+") do
  chained(Node, name, function(self, options) transition[name](self, options) end)
end

-- So that an override can call its base's.
for name in string.gmatch("onEnter onEnterTransitionFinish onExitTransitionStart onExit onCleanup", "%S+") do
  Node[name] = function() end
end

---@param animation cc.Animation
---@param options { showDelay: number?, delay: number?, removeSelf: boolean?, onComplete: function? }?
---@return cc.Action
function Sprite:playAnimationOnce(animation, options)
  options = options or {}
  local steps = {}
  if options.showDelay then
    self:setVisible(false)
    steps = { cc.DelayTime:create(options.showDelay), cc.Show:create() }
  end
  steps[#steps + 1] = transition.create(cc.Animate:create(animation), {
    delay = options.delay, removeSelf = options.removeSelf,
  })
  steps[#steps + 1] = options.onComplete and cc.CallFunc:create(options.onComplete) or nil
  return transition.execute(self, transition.sequence(steps))
end

---@param animation cc.Animation
---@return cc.Action
function Sprite:playAnimationForever(animation)
  return transition.execute(self, cc.RepeatForever:create(cc.Animate:create(animation)))
end

chained(cc.MenuItem, "onClicked", function(self, callback) self:registerScriptTapHandler(callback) end)

-- The callback gets { name, x, y }, or for several touches { name, points }, with the points by id.
chained(Layer, "onTouch", function(self, callback, several, swallow)
  self:registerScriptTouchHandler(function(name, x, y)
    if several ~= true then return callback({ name = name, x = x, y = y }) end
    local numbers, points = x, {}
    for index = 3, #numbers, 3 do
      points[numbers[index]] = { x = numbers[index - 2], y = numbers[index - 1], id = numbers[index] }
    end
    return callback({ name = name, points = points })
  end, several == true, 0, swallow == true)
  self:setTouchEnabled(true)
end)

for name, switch in pairs({
  Touch = "setTouchEnabled", Keypad = "setKeyboardEnabled", Accelerate = "setAccelerometerEnabled",
}) do
  chained(Layer, "remove" .. name, function(self)
    self["unregisterScript" .. name .. "Handler"](self)
    self[switch](self, false)
  end)
  if name ~= "Touch" then
    chained(Layer, "on" .. name, function(self, callback)
      self["registerScript" .. name .. "Handler"](self, callback)
      self[switch](self, true)
    end)
  end
end
