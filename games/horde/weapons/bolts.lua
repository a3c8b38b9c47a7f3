-- Bolts fly at the nearest enemy.

local Weapon = require("weapons.weapon")
local art = require("parts.art")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

local SPEED, LIFE, RANGE, SPREAD = 620, 0.7, 300, 0.13

---@class Bolt: cc.Node
local Bolt = class("Bolt", cc.Node)

---@param world World
---@param angle number
---@param stats table
function Bolt:ctor(world, angle, stats)
  local dx, dy = plane.polar(angle, 16)
  self.world, self.stats, self.x, self.y = world, stats, world.hero.x + dx, world.hero.y + dy
  self.hitsLeft, self.struck = stats.hits, {}
  self:addChild(art.glow(art.blue, 48, 130))
  self:addChild(art.icon(art.kenney("space_shooter/laserBlue01"), 36))
  self:aim(angle)
  self:setPosition(self.x, self.y + 16)
  self:runAction(cc.Sequence:create(cc.DelayTime:create(LIFE), cc.RemoveSelf:create()))
  self:scheduleUpdate()
end

---@param angle number
function Bolt:aim(angle)
  self.vx, self.vy = plane.polar(angle, SPEED)
  self:setRotation(-math.deg(angle))
end

---@param dt number
function Bolt:update(dt)
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
  self:setPosition(self.x, self.y + 16)
  for _, enemy in ipairs(self.world.grid:touching(self.x, self.y, 9)) do
    if not self.struck[enemy] then return self:strike(enemy) end
  end
end

---@param enemy Enemy
function Bolt:strike(enemy)
  self.struck[enemy], self.hitsLeft = true, self.hitsLeft - 1
  enemy:hit(self.stats.damage, self.world.hero, 160)
  if self.hitsLeft == 0 then return self:removeFromParent() end
  local another = self.stats.bounces and self.world.grid:nearest(self, 180, self.struck)
  if another then self:aim(plane.angle(self, another.body)) end
end

---@class Bolts: Weapon
local Bolts = class("Bolts", Weapon)
Bolts.title, Bolts.icon, Bolts.color = "BOLTS", "bolt.png", art.blue
Bolts.levels = {
  { text = "Fires at the nearest enemy", reload = 0.55, damage = 11, count = 1, hits = 1 },
  { text = "Two bolts at a time", reload = 0.55, damage = 12, count = 2, hits = 1 },
  { text = "Three bolts, which pierce an enemy", reload = 0.55, damage = 14, count = 3, hits = 2 },
  { text = "Four heavier bolts, fired faster", reload = 0.45, damage = 18, count = 4, hits = 2 },
  { text = "Bolts bounce from enemy to enemy", reload = 0.45, damage = 22, count = 5, hits = 4, bounces = true },
}

function Bolts:fire(stats)
  local target = self.world.grid:nearest(self.hero, RANGE)
  if not target then return false end
  local angle = plane.angle(self.hero, target.body)
  for index = 1, stats.count do
    local side = math.floor(index / 2) * (-1) ^ index -- 0, 1, -1, 2, -2
    self.world.air:addChild(Bolt.new(self.world, angle + side * SPREAD, stats))
  end
  sounds.play("shot")
end

return Bolts
