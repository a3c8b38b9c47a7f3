-- The torch sets the ground alight behind the hero, which rewards leading the horde about.

local Weapon = require("weapons.weapon")
local art = require("parts.art")
local effects = require("parts.effects")

local BURN_EVERY, EMBER = 0.5, cc.c3b(225, 70, 10)

---@class Flame: cc.Node
local Flame = class("Flame", cc.Node)

---@param world World
---@param stats table
function Flame:ctor(world, stats)
  local place = cc.p(world.hero.x, world.hero.y)
  local embers = effects.emitter(12, EMBER, 0.6, stats.radius)
  embers:setDuration(stats.life - 0.5)
  embers:setEmissionRate(20)
  embers:setPosVar(cc.p(stats.radius * 0.6, stats.radius * 0.4))
  embers:setGravity(cc.p(0, 190))
  local light = art.glow(EMBER, stats.radius * 3.4, 150)
  effects.vanish(light, stats.life, cc.ScaleBy:create(stats.life, 0.8))
  self:addChild(light)
  self:addChild(embers)
  self:setPosition(place)
  lunarcade.every(self, BURN_EVERY, function()
    for _, enemy in ipairs(world.grid:touching(place.x, place.y, stats.radius)) do
      enemy:hit(stats.damage, place, 0)
    end
  end)
  self:runAction(cc.Sequence:create(cc.DelayTime:create(stats.life), cc.RemoveSelf:create()))
end

---@class Torch: Weapon
local Torch = class("Torch", Weapon)
Torch.title, Torch.icon, Torch.color = "TORCH", art.kenney("tiles/torch1"), art.fire
Torch.levels = {
  { text = "Leaves a trail of fire", reload = 0.4, damage = 6, radius = 24, life = 2.2 },
  { text = "The trail burns longer", reload = 0.4, damage = 8, radius = 26, life = 3.2 },
  { text = "Wider flames", reload = 0.4, damage = 10, radius = 36, life = 3.2 },
  { text = "Hotter flames", reload = 0.4, damage = 15, radius = 38, life = 3.7 },
  { text = "A wall of fire that lasts", reload = 0.4, damage = 19, radius = 50, life = 5.2 },
}

function Torch:fire(stats) self.world.floor:addChild(Flame.new(self.world, stats)) end

return Torch
