-- Short-lived things that only look good. Each removes itself.

local art = require("parts.art")
local plane = require("parts.plane")

local effects = {}

local MOST_NUMBERS = 90 -- more cannot be read

---Fade a node, while it does something else, and then remove it.
---@param node cc.Node
---@param seconds number
---@param meanwhile cc.FiniteTimeAction
function effects.vanish(node, seconds, meanwhile)
  local fade = cc.EaseSineIn:create(cc.FadeOut:create(seconds))
  node:runAction(cc.Sequence:create(cc.Spawn:create(fade, meanwhile), cc.RemoveSelf:create()))
end

---Make an emitter of glowing dots that shrink and fade.
---@param count integer
---@param color Color
---@param life number
---@param size number
---@return cc.ParticleSystemQuad
function effects.emitter(count, color, life, size)
  local system = cc.ParticleSystemQuad:createWithTotalParticles(count)
  system:setTexture(cc.Director:getInstance():getTextureCache():addImage("glow.png"))
  system:setBlendAdditive(true)
  system:setStartColor(art.paint(color))
  system:setEndColor(art.paint(color, 0))
  system:setStartSize(size)
  system:setEndSize(size / 3)
  system:setLife(life)
  system:setAngleVar(180)
  return system
end

---Throw sparks in all directions.
---@param parent cc.Node
---@param place Place
---@param color Color
---@param count integer
---@param speed number
function effects.burst(parent, place, color, count, speed)
  local sparks = effects.emitter(count, color, 0.45, 22)
  sparks:setPosition(place.x, place.y + 12)
  sparks:setSpeed(speed)
  sparks:setSpeedVar(speed * 0.7)
  sparks:setAutoRemoveOnFinish(true)
  sparks:addParticles(count)
  parent:addChild(sparks)
end

---Show a flash and a ring that spreads to a radius.
---@param parent cc.Node
---@param place Place
---@param color Color
---@param radius number
function effects.blast(parent, place, color, radius)
  for _, light in ipairs({ art.glow(color, radius), art.glow(color, radius * 0.7, 255, "ring.png") }) do
    light:setPosition(place.x, place.y)
    parent:addChild(light)
    effects.vanish(light, 0.4, cc.EaseExponentialOut:create(cc.ScaleBy:create(0.4, 3)))
  end
  effects.burst(parent, place, color, 24, radius * 2)
end

---Let a number or a word float up.
---@param parent cc.Node
---@param place Place
---@param text string
---@param color Color
---@param size number
function effects.caption(parent, place, text, color, size)
  if parent:getChildrenCount() >= MOST_NUMBERS then return end
  local label = cc.Label:createWithTTF(text, art.font, size)
  label:enableOutline(cc.c4b(8, 12, 26, 255), 2)
  label:setColor(color)
  label:setPosition(place.x + plane.between(-8, 8), place.y + 36)
  parent:addChild(label)
  effects.vanish(label, 0.6, cc.EaseCubicActionOut:create(cc.MoveBy:create(0.6, cc.p(0, 30))))
end

---Make a node swell and shrink for as long as it runs.
---@param node cc.Node
---@param factor number
---@param seconds number
function effects.pulse(node, factor, seconds)
  local swell = cc.EaseSineInOut:create(cc.ScaleBy:create(seconds / 2, factor))
  node:runAction(cc.RepeatForever:create(cc.Sequence:create(swell, swell:reverse())))
end

---Make a node spring up from nothing to its present size.
---@param node cc.Node
---@param delay number?
function effects.spring(node, delay)
  local grow = cc.EaseBackOut:create(cc.ScaleTo:create(0.3, node:getScale()))
  node:setScale(0)
  node:runAction(cc.Sequence:create(cc.DelayTime:create(delay or 0), grow))
end

return effects
