-- Short-lived things that only look and sound good.

local art = require("parts.art")
local ui = require("parts.ui")

local effects = {}

---Send a node flying while it fades, then remove it.
---@param node cc.Node
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param seconds number
local function fling(node, x, y, dx, dy, seconds)
  local flight = cc.EaseCubicActionOut:create(cc.MoveBy:create(seconds, cc.p(dx, dy)))
  node:setPosition(x, y)
  node:runAction(cc.Sequence:create(cc.Spawn:create(flight, cc.FadeOut:create(seconds)), cc.RemoveSelf:create()))
end

---Make an emitter whose particles shrink and fade.
---@param count integer
---@param color Color
---@param image string
---@param life number
---@return cc.ParticleSystemQuad
local function emitter(count, color, image, life)
  local system = cc.ParticleSystemQuad:createWithTotalParticles(count)
  local r, g, b = color.r / 255, color.g / 255, color.b / 255
  system:setTexture(cc.Director:getInstance():getTextureCache():addImage(image))
  system:setStartColor(cc.c4f(r, g, b, 1))
  system:setEndColor(cc.c4f(r, g, b, 0))
  system:setStartSize(18)
  system:setStartSizeVar(7)
  system:setEndSize(6)
  system:setLife(life)
  system:setLifeVar(life / 3)
  return system
end

---Throw particles in all directions. The emitter removes itself afterwards.
---@param parent cc.Node
---@param at { x: number, y: number }
---@param speed number
---@param system cc.ParticleSystemQuad
local function burst(parent, at, speed, system)
  system:setPosition(at)
  system:setAngleVar(180)
  system:setSpeed(speed)
  system:setSpeedVar(speed * 0.8)
  system:setEndSpinVar(360)
  system:setAutoRemoveOnFinish(true)
  system:addParticles(system:getTotalParticles())
  parent:addChild(system, 2)
end

---@param parent cc.Node
---@param x number
---@param y number
---@param radius number of the thing that blew up
---@param color Color
function effects.explosion(parent, x, y, radius, color)
  local flash = art.glow(color, radius * 6)
  parent:addChild(flash, 2)
  fling(flash, x, y, 0, 0, 0.35)
  local sparks = emitter(math.floor(16 + radius), color, "glow.png", 0.65)
  sparks:setBlendAdditive(true)
  burst(parent, cc.p(x, y), 40 + radius * 3, sparks)
  burst(parent, cc.p(x, y), 30 + radius * 2, emitter(math.ceil(radius / 6), art.white, art.meteor("tiny"), 0.8))
  effects.sound("explosion2", 0.2 + radius / 150, 1.9 - radius / 55) -- the larger, the deeper
end

---Make the trail of an engine, which emits nothing until it is given a rate.
---@return cc.ParticleSystemQuad
function effects.exhaust()
  local trail = emitter(80, art.fire, "glow.png", 0.45)
  trail:setDuration(cc.PARTICLE_DURATION_INFINITY)
  trail:setAngle(-90)
  trail:setAngleVar(14)
  trail:setSpeed(170)
  trail:setBlendAdditive(true)
  return trail
end

---Play one of the sounds that come with Arcade.
---@param name string
---@param volume number?
---@param pitch number?
function effects.sound(name, volume, pitch)
  lunarcade.audio.play(":resources:sounds/" .. name .. ".wav", { volume = volume or 0.5, pitch = pitch })
end

---Let a few words float up.
---@param parent cc.Node
---@param x number
---@param y number
---@param text string
function effects.caption(parent, x, y, text)
  local label = ui.text(parent, text, 16, y, art.gold)
  label:setLocalZOrder(3)
  fling(label, x, y, 0, 36, 0.9)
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
---@return cc.Action
function effects.spring(node)
  local size = node:getScale()
  node:setScale(0)
  return node:runAction(cc.EaseBackOut:create(cc.ScaleTo:create(0.35, size)))
end

return effects
