-- Bombs are lobbed into the crowd.

local Weapon = require("weapons.weapon")
local art = require("parts.art")
local effects = require("parts.effects")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

---@class Bombs: Weapon
local Bombs = class("Bombs", Weapon)
Bombs.title, Bombs.icon, Bombs.color = "BOMBS", art.kenney("tiles/bomb"), art.fire
Bombs.levels = {
  { text = "Lobs a bomb into the crowd", reload = 2.4, damage = 24, count = 1, radius = 70 },
  { text = "A wider blast", reload = 2.2, damage = 30, count = 1, radius = 92 },
  { text = "Two bombs at a time", reload = 2.2, damage = 36, count = 2, radius = 92 },
  { text = "More powder, and thrown faster", reload = 1.9, damage = 50, count = 2, radius = 104 },
  { text = "Each bomb scatters three more", reload = 1.9, damage = 60, count = 2, radius = 104, splinters = 3 },
}

local RANGE, FLIGHT, SPREAD = 300, 0.6, 0.25

---Send a shock wave outwards, which hits each enemy as it gets there.
---@param world World
---@param centre Place
---@param stats { damage: number, radius: number }
local function shock(world, centre, stats)
  local wave, struck = cc.Node:create(), {}
  local spread = cc.ActionFloat:create(SPREAD, 0, 1, function(share)
    for _, enemy in ipairs(world.grid:touching(centre.x, centre.y, stats.radius * math.sqrt(share))) do
      if not struck[enemy] then
        struck[enemy] = true
        enemy:hit(stats.damage, centre, 380)
      end
    end
  end)
  wave:runAction(cc.Sequence:create(spread, cc.RemoveSelf:create()))
  world.air:addChild(wave)
end

---@param world World
---@param from Place
---@param to Place
---@param stats { damage: number, radius: number, splinters: integer? }
local function lob(world, from, to, stats)
  local bomb = art.icon(Bombs.icon, stats.radius / 3)
  local function explode()
    shock(world, to, stats)
    effects.blast(world.air, to, art.fire, stats.radius)
    sounds.play("blast")
    for _ = 1, stats.splinters or 0 do
      local away = cc.p(plane.polar(plane.between(0, 2 * math.pi), stats.radius * 1.3))
      lob(world, to, cc.pAdd(to, away), { damage = stats.damage * 0.6, radius = stats.radius * 0.55 })
    end
  end
  bomb:setPosition(from.x, from.y + 16)
  local flight = cc.Spawn:create(cc.JumpTo:create(FLIGHT, to, 90, 1), cc.RotateBy:create(FLIGHT, 400))
  bomb:runAction(cc.Sequence:create(flight, cc.CallFunc:create(explode), cc.RemoveSelf:create()))
  world.air:addChild(bomb)
end

function Bombs:fire(stats)
  local near = self.world.grid:touching(self.hero.x, self.hero.y, RANGE)
  if #near == 0 then return false end
  for _ = 1, stats.count do
    local target = near[math.random(#near)].body
    lob(self.world, self.hero, cc.p(target.x, target.y), stats)
  end
end

return Bombs
