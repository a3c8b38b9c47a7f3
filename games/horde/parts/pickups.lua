-- What enemies leave behind. It lies still until the hero is near, and then flies to her.

local art = require("parts.art")
local effects = require("parts.effects")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

local pickups = {}

local MOST = 250 -- beyond that, gems on the ground grow in worth and not in number
local HEART_CHANCE, MAGNET_CHANCE = 0.006, 0.0015

---@class Pickup: cc.Sprite
---@field collect fun(self: Pickup, hero: Hero)
local Pickup = class("Pickup", function() return cc.Sprite:create() end)

---@param world World
---@param place Place
function Pickup:ctor(world, place)
  local area = world.area -- enemies also die beyond the hedge
  self.world = world
  self.x = plane.clamp(place.x, area.x, area.x + area.width)
  self.y = plane.clamp(place.y, area.y, area.y + area.height)
  self.speed = nil ---@type number? set once it flies
  self:setPosition(self.x, self.y)
  self:scheduleUpdate()
  world.pickups:addChild(self)
end

function Pickup:attract() self.speed = self.speed or -140 end

---@param dt number
function Pickup:update(dt)
  local hero = self.world.hero
  local dx, dy, distance = plane.towards(self, hero)
  if distance < hero.reach then self:attract() end
  if not self.speed then return end
  self.speed = self.speed + 1100 * dt
  if distance < 14 + self.speed * dt then
    self:collect(hero)
    self:removeFromParent()
  else
    self.x, self.y = self.x + dx * self.speed * dt, self.y + dy * self.speed * dt
    self:setPosition(self.x, self.y)
  end
end

---Look like something worth a detour.
---@param image string
---@param size number
---@param color Color
function Pickup:shine(image, size, color)
  local halo = art.glow(color, size * 3.5)
  effects.pulse(halo, 1.3, 0.8)
  self:addChild(halo)
  self:addChild(art.icon(image, size))
  self:setLocalZOrder(1)
  effects.spring(self)
end

---@class Gem: Pickup
local Gem = class("Gem", Pickup)

---@param value number
function Gem:setValue(value)
  self.value = value
  self:setTexture(art.kenney(value < 3 and "items/gemYellow" or value < 10 and "items/gemGreen" or "items/gemRed"))
  self:setScale(value < 3 and 0.22 or value < 10 and 0.28 or 0.36)
end

---@param hero Hero
function Gem:collect(hero)
  hero.experience = hero.experience + self.value
  sounds.play("gem")
end

---@class Heart: Pickup
local Heart = class("Heart", Pickup)

---@param hero Hero
function Heart:collect(hero)
  hero:heal(25)
  effects.caption(self.world.captions, hero, "+25", art.green, 24)
  sounds.play("gift")
end

---@class Magnet: Pickup
local Magnet = class("Magnet", Pickup)

---@param hero Hero
function Magnet:collect(hero)
  for _, pickup in ipairs(self.world.pickups:getChildren()) do
    if pickup.value then pickup:attract() end
  end
  effects.blast(self.world.air, hero, art.blue, 260)
  sounds.play("gift")
end

---@class Crate: Pickup
local Crate = class("Crate", Pickup)

---@param hero Hero
function Crate:collect(hero)
  hero.experience = hero.experience + hero:nextLevelCost()
  hero:heal(25)
  Magnet.collect(self, hero)
end

---Leave experience behind, or now and then something better.
---@param world World
---@param place Place
---@param value number
function pickups.drop(world, place, value)
  local luck = math.random() * math.max(1, #world.bodies / 150) -- or a crowd would rain hearts
  if luck < MAGNET_CHANCE then
    Magnet.new(world, place):shine("magnet.png", 28, art.blue)
  elseif luck < MAGNET_CHANCE + HEART_CHANCE then
    Heart.new(world, place):shine("heart.png", 28, art.red)
  else
    if world.pickups:getChildrenCount() >= MOST then
      local oldest = world.pickups:getChildren()[1]
      if oldest.value then
        value = value + oldest.value
        oldest:removeFromParent()
      end
    end
    Gem.new(world, place):setValue(value)
  end
end

---Leave a crate, which is worth a whole level.
---@param world World
---@param place Place
function pickups.dropCrate(world, place)
  Crate.new(world, place):shine(art.kenney("tiles/boxCrate_double"), 38, art.gold)
end

return pickups
