-- Stars fly the way that the hero faces, through everything, and come back. They cut a path.

local Weapon = require("weapons.weapon")
local art = require("parts.art")
local plane = require("parts.plane")

local SPEED, TURN_TIME = 620, 0.9

---@class Star: cc.Node
local Star = class("Star", cc.Node)

---@param world World
---@param angle number
---@param stats table
function Star:ctor(world, angle, stats)
  self.world, self.stats, self.x, self.y = world, stats, world.hero.x, world.hero.y
  self.dx, self.dy = plane.polar(angle, 1)
  self.age, self.struck = 0, {}
  self:addChild(art.glow(art.gold, stats.radius * 5, 190))
  self:addChild(art.icon(art.kenney("items/star"), stats.radius * 4.4))
  self:setPosition(self.x, self.y + 16)
  self:runAction(cc.RepeatForever:create(cc.RotateBy:create(0.4, 360)))
  self:scheduleUpdate()
end

---@param dt number
function Star:update(dt)
  local hero = self.world.hero
  if self.age < TURN_TIME and self.age + dt >= TURN_TIME then self.struck = {} end
  self.age = self.age + dt
  local step = SPEED * math.abs(1 - self.age / TURN_TIME) * dt
  if self.age >= TURN_TIME then
    local dx, dy, distance = plane.towards(self, hero)
    if distance < 20 + step then return self:removeFromParent() end
    self.dx, self.dy = dx, dy
  end
  self.x, self.y = self.x + self.dx * step, self.y + self.dy * step
  self:setPosition(self.x, self.y + 16)
  for _, enemy in ipairs(self.world.grid:touching(self.x, self.y, self.stats.radius)) do
    if not self.struck[enemy] then
      self.struck[enemy] = true
      enemy:hit(self.stats.damage, self, 140)
    end
  end
end

---@class Stars: Weapon
local Stars = class("Stars", Weapon)
Stars.title, Stars.icon, Stars.color = "STARS", art.kenney("items/star"), art.gold
Stars.levels = {
  { text = "Cuts a path ahead, and comes back", reload = 1.8, damage = 14, radius = 14, angles = { 0 } },
  { text = "Another flies behind you", reload = 1.8, damage = 17, radius = 14, angles = { 0, 180 } },
  { text = "Larger, heavier stars", reload = 1.7, damage = 24, radius = 20, angles = { 0, 180 } },
  { text = "Two ahead and one behind", reload = 1.6, damage = 28, radius = 20, angles = { -12, 12, 180 } },
  { text = "Five stars, all round", reload = 1.6, damage = 34, radius = 22, angles = { 0, 72, 144, 216, 288 } },
}

function Stars:fire(stats)
  local ahead = cc.pToAngleSelf(self.hero.facing)
  for _, degrees in ipairs(stats.angles) do
    self.world.air:addChild(Star.new(self.world, ahead + math.rad(degrees), stats))
  end
end

return Stars
