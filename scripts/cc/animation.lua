-- Animations, which are lists of frames kept in Lua until cc.Animate plays one, and loading.

local calls = require("lunarcade.bridge.calls")

local private, fail = calls.private, calls.fail

---@param call string
---@param value any
---@param wanted string a Lua type or an engine class
local function check(call, value, wanted)
  if type(value) ~= wanted and not tolua.iskindof(value, wanted) then
    fail(call .. " wants a " .. wanted .. ", got " .. tolua.type(value))
  end
end

local AnimationFrame = cc.AnimationFrame ---@class cc.AnimationFrame

---@param frame cc.SpriteFrame
---@param units number how many of the animation's delays it lasts
---@return cc.AnimationFrame
function AnimationFrame:create(frame, units)
  check("cc.AnimationFrame:create", frame, "cc.SpriteFrame")
  check("cc.AnimationFrame:create", units, "number")
  return setmetatable({ _frame = frame, _units = units }, AnimationFrame)
end

---@return cc.SpriteFrame
function AnimationFrame:getSpriteFrame() return self._frame end

---@return number
function AnimationFrame:getDelayUnits() return self._units end

---@param units number
function AnimationFrame:setDelayUnits(units)
  check("cc.AnimationFrame:setDelayUnits", units, "number")
  self._units = units
end

local Animation = cc.Animation ---@class cc.Animation

---@param frames cc.AnimationFrame[]?
---@param delay number? seconds per unit
---@param loops integer?
---@return cc.Animation
function Animation:create(frames, delay, loops)
  local animation = setmetatable({ _frames = {}, _restore = false }, Animation)
  animation:setDelayPerUnit(delay or 0)
  animation:setLoops(loops or 1)
  check("cc.Animation:create", frames or {}, "table")
  for index, frame in ipairs(frames or {}) do
    check("cc.Animation:create", frame, "cc.AnimationFrame")
    animation._frames[index] = frame
  end
  return animation
end

---@param frames cc.SpriteFrame[]
---@param delay number? seconds per frame
---@param loops integer?
---@return cc.Animation
function Animation:createWithSpriteFrames(frames, delay, loops)
  check("cc.Animation:createWithSpriteFrames", frames, "table")
  local animation = Animation:create(nil, delay, loops)
  for _, frame in ipairs(frames) do
    animation:addSpriteFrame(frame)
  end
  return animation
end

---@param frame cc.SpriteFrame
function Animation:addSpriteFrame(frame)
  check("cc.Animation:addSpriteFrame", frame, "cc.SpriteFrame")
  self._frames[#self._frames + 1] = AnimationFrame:create(frame, 1)
end

---@param texture cc.Texture2D
---@param rect Rect
function Animation:addSpriteFrameWithTexture(texture, rect)
  self:addSpriteFrame(cc.SpriteFrame:createWithTexture(texture, rect))
end

---@param file string
function Animation:addSpriteFrameWithFile(file)
  local texture = cc.TextureCache:addImage(file)
  self:addSpriteFrameWithTexture(texture, cc.rect(0, 0, texture:getPixelsWide(), texture:getPixelsHigh()))
end

---@return cc.AnimationFrame[]
function Animation:getFrames() return self:clone()._frames end

---@param delay number
function Animation:setDelayPerUnit(delay)
  check("cc.Animation:setDelayPerUnit", delay, "number")
  self._delay = delay
end

---@return number
function Animation:getDelayPerUnit() return self._delay end

---@param loops integer -1 plays it over and over
function Animation:setLoops(loops)
  check("cc.Animation:setLoops", loops, "number")
  self._loops = loops % 4294967296 -- unsigned, as in cocos2d-x
end

---@return integer
function Animation:getLoops() return self._loops end

---@param restore boolean
function Animation:setRestoreOriginalFrame(restore) self._restore = not not restore end

---@return boolean
function Animation:getRestoreOriginalFrame() return self._restore end

---@return number
function Animation:getTotalDelayUnits()
  local total = 0
  for _, frame in ipairs(self._frames) do
    total = total + frame._units
  end
  return total
end

---@return number # the seconds that one loop takes
function Animation:getDuration() return self:getTotalDelayUnits() * self._delay end

---@return cc.Animation
function Animation:clone()
  local copy = Animation:create(self._frames, self._delay, self._loops)
  copy._restore = self._restore
  return copy
end

---Make an action that plays an animation, as that is now.
---@param animation cc.Animation
---@return cc.Animate
function cc.Animate:create(animation)
  check("cc.Animate:create", animation, "cc.Animation")
  local frames, units = {}, {}
  for index, frame in ipairs(animation._frames) do
    frames[index], units[index] = frame._frame, frame._units
  end
  local action = private.animate(frames, units, animation._delay, animation._loops, animation._restore)
  action._animation = animation
  return action
end

---@return cc.Animation?
function cc.Animate:getAnimation() return self._animation end

local AnimationCache = cc.AnimationCache ---@class cc.AnimationCache
local cache, animations = setmetatable({}, AnimationCache), {}

---@return cc.AnimationCache
function AnimationCache:getInstance() return cache end

---@type fun(self: cc.AnimationCache, animation: cc.Animation, name: string)
function AnimationCache:addAnimation(animation, name) animations[name] = animation end

---@type fun(self: cc.AnimationCache, name: string): cc.Animation?
function AnimationCache:getAnimation(name) return animations[name] end

---@type fun(self: cc.AnimationCache, name: string)
function AnimationCache:removeAnimation(name) animations[name] = nil end

---Forget every animation.
function AnimationCache.destroyInstance() animations = {} end
