-- The ready-made emitters, such as cc.ParticleFire.

local private = require("lunarcade.bridge.calls").private
local objects = require("lunarcade.bridge.objects")

local p, rgba = cc.p, cc.c4f
local NONE, BLACK, EMBER = rgba(0, 0, 0, 0), rgba(0, 0, 0, 1), rgba(0.76, 0.25, 0.12, 1)
local GREY, HALF = rgba(0.5, 0.5, 0.5, 1), rgba(0.5, 0.5, 0.5, 0)

---@return cc.Texture2D
function cc.ParticleSystem:getTexture() return private.texture(private.particleFrame(self)[1]) end

---@class Preset
---@field count integer
---@field place (fun(width: number, height: number): number, number)? else the middle of the screen
---@field across boolean? whether it emits from the whole width of the screen
---@field set table<string, any> by the name of the setter; a list is a value and its variance

---@type table<string, Preset>
local PRESETS = {
  Fire = { count = 250, place = function(width) return width / 2, 60 end, set = {
    Speed = { 60, 20 }, Angle = { 90, 10 }, Life = { 3, 0.25 }, StartSize = { 54, 10 }, PosVar = p(40, 20),
    StartColor = EMBER, EndColor = BLACK, BlendAdditive = true } },
  Fireworks = { count = 1500, set = {
    Speed = { 180, 50 }, Angle = { 90, 20 }, Life = { 3.5, 1 }, StartSize = { 8, 2 }, Gravity = p(0, -90),
    StartColor = { GREY, rgba(0.5, 0.5, 0.5, 0.1) },
    EndColor = { rgba(0.1, 0.1, 0.1, 0.2), rgba(0.1, 0.1, 0.1, 0.2) } } },
  Sun = { count = 350, set = {
    Speed = { 20, 5 }, Angle = { 90, 360 }, Life = { 1, 0.5 }, StartSize = { 30, 10 },
    StartColor = EMBER, EndColor = BLACK, BlendAdditive = true } },
  Galaxy = { count = 200, set = {
    Speed = { 60, 10 }, Angle = { 90, 360 }, Life = { 4, 1 }, StartSize = { 37, 10 }, RadialAccel = -80,
    TangentialAccel = 80, StartColor = rgba(0.12, 0.25, 0.76, 1), EndColor = BLACK, BlendAdditive = true } },
  Flower = { count = 250, set = {
    Speed = { 80, 10 }, Angle = { 90, 360 }, Life = { 4, 1 }, StartSize = { 30, 10 }, RadialAccel = -60,
    TangentialAccel = 15, StartColor = { GREY, rgba(0.5, 0.5, 0.5, 0.5) }, EndColor = BLACK, BlendAdditive = true } },
  Meteor = { count = 150, set = {
    Speed = { 15, 5 }, Angle = { 90, 360 }, Life = { 2, 1 }, StartSize = { 60, 10 }, Gravity = p(-200, 200),
    StartColor = { rgba(0.2, 0.4, 0.7, 1), rgba(0, 0, 0.2, 0.1) }, EndColor = BLACK, BlendAdditive = true } },
  Spiral = { count = 500, set = {
    Speed = 150, Angle = 90, Life = 12, StartSize = 20, RadialAccel = -380, TangentialAccel = 45,
    StartColor = { GREY, HALF }, EndColor = { GREY, HALF } } },
  Explosion = { count = 700, set = {
    Duration = 0.1, Speed = { 70, 40 }, Angle = { 90, 360 }, Life = { 5, 2 }, StartSize = { 15, 10 },
    StartColor = { rgba(0.7, 0.1, 0.2, 1), HALF }, EndColor = { HALF, HALF } } },
  Smoke = { count = 200, place = function(width) return width / 2, 0 end, set = {
    Speed = { 25, 10 }, Angle = { 90, 5 }, Life = { 4, 1 }, StartSize = { 60, 10 }, PosVar = p(20, 0),
    StartColor = { rgba(0.8, 0.8, 0.8, 1), rgba(0.02, 0.02, 0.02, 0) }, EndColor = BLACK } },
  Snow = { count = 700, place = function(width, height) return width / 2, height + 10 end, across = true, set = {
    Speed = { 5, 1 }, Angle = { -90, 5 }, Life = { 45, 15 }, StartSize = { 10, 5 }, Gravity = p(0, -1),
    RadialAccel = { 0, 1 }, TangentialAccel = { 0, 1 }, EmissionRate = 10,
    StartColor = { rgba(1, 1, 1, 1), NONE }, EndColor = rgba(1, 1, 1, 0) } },
  Rain = { count = 1000, place = function(width, height) return width / 2, height end, across = true, set = {
    Speed = { 130, 30 }, Angle = { -90, 5 }, Life = 4.5, StartSize = { 4, 2 }, Gravity = p(10, -10),
    RadialAccel = { 0, 1 }, TangentialAccel = { 0, 1 }, EmissionRate = 20,
    StartColor = rgba(0.7, 0.8, 1, 1), EndColor = rgba(0.7, 0.8, 1, 0.5) } },
}

---@param preset Preset
---@param count integer
---@return cc.ParticleSystemQuad
local function make(preset, count)
  local emitter, screen = cc.ParticleSystemQuad:create(count), cc.Director:getInstance():getWinSize()
  emitter:setDuration(cc.PARTICLE_DURATION_INFINITY)
  emitter:setEndSize(cc.PARTICLE_START_SIZE_EQUAL_TO_END_SIZE)
  for name, value in pairs(preset.set) do
    local varies = type(value) == "table" and value[1]
    emitter["set" .. name](emitter, varies or value)
    if varies then emitter["set" .. name .. "Var"](emitter, value[2]) end
  end
  emitter:setEmissionRate(preset.set.EmissionRate or count / (preset.set.Duration or emitter:getLife()))
  if preset.across then emitter:setPosVar(p(screen.width / 2, 0)) end
  emitter:setPosition(screen.width / 2, screen.height / 2)
  if preset.place then emitter:setPosition(preset.place(screen.width, screen.height)) end
  return emitter
end

for name, preset in pairs(PRESETS) do
  local class = {}
  objects.define_class(class, "cc.Particle" .. name, "cc.ParticleSystemQuad")
  ---@type fun(self: table, count: integer?): cc.ParticleSystemQuad
  function class:create(count) return make(preset, count or preset.count) end
  class.createWithTotalParticles = class.create
  cc["Particle" .. name] = class
end
