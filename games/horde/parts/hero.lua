-- The heroine: she runs, dashes, gets hurt and gains levels. Her weapons are her children.

local Bar = require("parts.bar")
local art = require("parts.art")
local effects = require("parts.effects")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

---@class Hero: cc.Node
local Hero = class("Hero", cc.Node)

local WALK = art.walk("female_adventurer/femaleAdventurer")
local IDLE = art.kenney("animated_characters/female_adventurer/femaleAdventurer_idle")
local DASH_SPEED, DASH_TIME, DASH_REST, MERCY = 820, 0.2, 2, 0.5

---@param world World
function Hero:ctor(world)
  self.world, self.x, self.y, self.radius = world, 0, 0, 11
  self.facing = cc.p(1, 0)
  self.health, self.maxHealth, self.speed, self.reach, self.might, self.haste = 100, 100, 165, 85, 1, 1
  self.level, self.experience = 1, 0
  self.ranks, self.taken, self.weapons = {}, {}, {} -- by upgrade's name; those names in order; by name
  self.safeFor, self.sinceDash = 0, DASH_REST

  self.sprite = cc.Sprite:create(IDLE)
  self.sprite:setAnchorPoint(0.5, 0.05)
  self.sprite:setScale(0.5)
  art.addShadow(self.sprite, 76)
  self:addChild(self.sprite)

  self.lantern = art.glow(cc.c3b(255, 215, 140), 560, 95)
  world.floor:addChild(self.lantern)
  self.bars, self.healthBar, self.dashBar = cc.Node:create(), Bar.new(44, 6, art.green), Bar.new(44, 2, art.blue)
  self.healthBar:setPositionY(-14)
  self.dashBar:setPositionY(-20)
  self.bars:addChild(self.healthBar)
  self.bars:addChild(self.dashBar)
  world.captions:addChild(self.bars, 1)
end

---Play one frame.
---@param dx number of the step that is asked for, whose length is at most 1
---@param dy number
---@param dt number
function Hero:walk(dx, dy, dt)
  local moving, speed, area = dx ~= 0 or dy ~= 0, self.speed, self.world.area
  if moving then self.facing = cc.pNormalize(cc.p(dx, dy)) end
  if self.sinceDash < DASH_TIME then
    dx, dy, speed = self.facing.x, self.facing.y, DASH_SPEED
    self:leaveGhost()
  end
  self.safeFor, self.sinceDash = self.safeFor - dt, self.sinceDash + dt
  self.x = plane.clamp(self.x + dx * speed * dt, area.x, area.x + area.width)
  self.y = plane.clamp(self.y + dy * speed * dt, area.y, area.y + area.height)
  for _, node in ipairs({ self, self.lantern, self.bars }) do
    node:setPosition(self.x, self.y)
  end
  self:setLocalZOrder(-math.floor(self.y))
  self:animate(moving)
  self.healthBar:setShare(self.health / self.maxHealth)
  self.dashBar:setShare(self.sinceDash / DASH_REST)

  local touched = self.world.grid:touching(self.x, self.y, self.radius)[1]
  if touched then self:hurt(touched.damage) end
end

---@param moving boolean
function Hero:animate(moving)
  if self.facing.x ~= 0 then self.sprite:setFlippedX(self.facing.x < 0) end
  if moving and not self.stride then
    self.stride = self.sprite:runAction(art.loop(WALK, 0.06))
  elseif self.stride and not moving then
    self.sprite:stopAction(self.stride)
    self.sprite:setTexture(IDLE)
    self.stride = nil
  end
end

function Hero:dash()
  if self.sinceDash < DASH_REST or self.health <= 0 then return end
  self.sinceDash, self.safeFor = 0, math.max(self.safeFor, DASH_TIME + 0.2)
  sounds.play("dash")
end

function Hero:leaveGhost()
  local ghost = art.glow(art.blue, 64, 150, WALK[1])
  ghost:setFlippedX(self.facing.x < 0)
  ghost:setPosition(self.x, self.y + 29)
  self.world.air:addChild(ghost)
  effects.vanish(ghost, 0.25, cc.ScaleBy:create(0.25, 0.8))
end

---@param amount number
function Hero:hurt(amount)
  if self.safeFor > 0 or self.health <= 0 then return end
  self.health, self.safeFor = math.max(0, self.health - amount), MERCY
  self.sprite:setColor(art.red)
  self.sprite:runAction(cc.TintTo:create(MERCY, 255, 255, 255))
  self.world:shake(7, 0.25)
  effects.caption(self.world.captions, self, "-" .. amount, art.red, 22)
  sounds.play("hurt")
end

---@param amount number
function Hero:heal(amount)
  if self.health > 0 then self.health = math.min(self.maxHealth, self.health + amount) end
end

function Hero:fall()
  self:animate(false)
  self.bars:setVisible(false)
  self.sprite:runAction(cc.EaseBounceOut:create(cc.RotateTo:create(0.6, -90)))
  for _, name in ipairs(self.taken) do
    if self.weapons[name] then self.weapons[name]:removeFromParent() end
  end
end

---@return number experience that the next level costs
function Hero:nextLevelCost() return math.floor(2 + 3 * self.level + 0.003 * self.level ^ 4) end

function Hero:gainLevel() self.experience, self.level = self.experience - self:nextLevelCost(), self.level + 1 end

return Hero
