-- Lightning leaps from enemy to enemy.

local Weapon = require("weapons.weapon")
local art = require("parts.art")
local effects = require("parts.effects")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

---@class Lightning: Weapon
local Lightning = class("Lightning", Weapon)
Lightning.title, Lightning.icon, Lightning.color = "LIGHTNING", "spark.png", art.violet
Lightning.levels = {
  { text = "Leaps through four enemies", reload = 1.7, damage = 16, leaps = 4, forks = 1 },
  { text = "Leaps through seven", reload = 1.6, damage = 20, leaps = 7, forks = 1 },
  { text = "Strikes harder and more often", reload = 1.2, damage = 28, leaps = 8, forks = 1 },
  { text = "Forks in two", reload = 1.2, damage = 34, leaps = 8, forks = 2 },
  { text = "A storm of three long forks", reload = 1.1, damage = 44, leaps = 11, forks = 3 },
}

local RANGE, LEAP = 280, 120

---Draw a crooked line.
---@param flash cc.DrawNode
---@param from Place
---@param to Place
local function arc(flash, from, to)
  local start, finish = cc.p(from.x, from.y + 18), cc.p(to.x, to.y + 18)
  local kink = cc.pAdd(cc.pMidpoint(start, finish), cc.p(plane.between(-16, 16), plane.between(-16, 16)))
  for _, tip in ipairs({ start, finish }) do
    flash:drawSegment(tip, kink, 5, art.paint(art.violet, 0.45))
    flash:drawSegment(tip, kink, 1.5, art.paint(art.white))
  end
end

function Lightning:fire(stats)
  local grid, struck = self.world.grid, {}
  if not grid:nearest(self.hero, RANGE) then return false end
  local flash = cc.DrawNode:create()
  for _ = 1, stats.forks do
    local from = self.hero
    for leap = 1, stats.leaps do
      local enemy = grid:nearest(from, leap == 1 and RANGE or LEAP, struck)
      if not enemy then break end
      struck[enemy] = true
      arc(flash, from, enemy.body)
      enemy:hit(stats.damage, from, 60)
      from = enemy.body
    end
  end
  self.world.air:addChild(flash)
  effects.vanish(flash, 0.3, cc.MoveBy:create(0.3, cc.p(0, 4)))
  sounds.play("thunder")
end

return Lightning
