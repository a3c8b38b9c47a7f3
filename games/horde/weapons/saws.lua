-- Saws circle the hero, and keep the nearest enemies off.

local Weapon = require("weapons.weapon")
local art = require("parts.art")
local plane = require("parts.plane")

---@class Saws: Weapon
local Saws = class("Saws", Weapon)
Saws.title, Saws.icon, Saws.color = "SAWS", art.kenney("enemies/saw"), art.white
Saws.levels = {
  { text = "Two saws circle you", reload = 0.4, damage = 10, count = 2, size = 34, orbit = 75 },
  { text = "A third saw", reload = 0.4, damage = 13, count = 3, size = 34, orbit = 80 },
  { text = "Four larger saws", reload = 0.4, damage = 16, count = 4, size = 42, orbit = 88 },
  { text = "Five sharper saws", reload = 0.35, damage = 21, count = 5, size = 42, orbit = 95 },
  { text = "Six saws sweep in and out", reload = 0.3, damage = 26, count = 6, size = 50, orbit = 120, sweep = 55 },
}

local TURN = 3.2 -- radians a second

function Saws:setLevel(level)
  Weapon.setLevel(self, level)
  self.angle, self.cut = self.angle or 0, {}
  self:removeAllChildren()
  for _ = 1, self.stats.count do
    local saw = art.icon(self.icon, self.stats.size)
    saw:runAction(cc.RepeatForever:create(cc.RotateBy:create(0.5, -360)))
    self:addChild(saw)
  end
end

---Let every enemy be cut again.
function Saws:fire() self.cut = {} end

function Saws:update(dt)
  Weapon.update(self, dt)
  local hero, stats = self.hero, self.stats
  self.angle = self.angle + TURN * hero.haste * dt
  local orbit = stats.orbit + (stats.sweep or 0) * math.sin(self.angle * 0.7)
  for index, saw in ipairs(self:getChildren()) do
    local x, y = plane.polar(self.angle + index / stats.count * 2 * math.pi, orbit)
    saw:setPosition(x, y + 16)
    for _, enemy in ipairs(self.world.grid:touching(hero.x + x, hero.y + y, stats.size / 2)) do
      if not self.cut[enemy] then
        self.cut[enemy] = true
        enemy:hit(stats.damage, hero, 260)
      end
    end
  end
end

return Saws
