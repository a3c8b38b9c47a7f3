-- What all enemies do: walk at the hero, take hits and die. A kind sets the fields below on its class.

local Bar = require("parts.bar")
local art = require("parts.art")
local effects = require("parts.effects")
local pickups = require("parts.pickups")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

---@class Enemy: cc.Sprite
---@field frames string[]
---@field facesLeft boolean? whether the frames look to the left
---@field size number its scale
---@field radius number
---@field vigour number its health early in the night
---@field pace number
---@field damage integer
---@field worth number the experience that it drops
---@field color Color of its remains
local Enemy = class("Enemy", function() return cc.Sprite:create() end)

Enemy.weight, Enemy.frameTime, Enemy.stature = 1, 0.09, 112 -- the last in the pixels of its frames

local LEFT_BEHIND, CRITICAL_CHANCE = 1150, 0.1
local SORE = cc.c3b(255, 135, 135)

---@param world World
---@param place Place
---@param toughness number
function Enemy:ctor(world, place, toughness)
  self.world, self.gone, self.age = world, false, math.random()
  self.body = { x = place.x, y = place.y, radius = self.radius, weight = self.weight, owner = self }
  self.maxHealth = self.vigour * toughness
  self.health, self.speed = self.maxHealth, self.pace * plane.between(0.85, 1.15)
  self.pushX, self.pushY = 0, 0
  self:setTexture(self.frames[1])
  self:setAnchorPoint(0.5, 0.08)
  self:setScale(self.size)
  self:stand()
  self:setCascadeOpacityEnabled(true)
  self:dress()
  self:scheduleUpdate()
end

function Enemy:dress()
  art.addShadow(self, 90)
  self:runAction(art.loop(self.frames, self.frameTime * plane.between(0.85, 1.15)))
end

---Decide how to move in this frame.
---@param dx number of a step of length 1 towards the hero
---@param dy number
---@param _distance number
---@return number vx
---@return number vy
function Enemy:steer(dx, dy, _distance) return dx * self.speed, dy * self.speed end

---@param dt number
function Enemy:update(dt)
  local body = self.body
  local dx, dy, distance = plane.towards(body, self.world.hero)
  if distance > LEFT_BEHIND then return self:catchUp() end
  self.age = self.age + dt
  local vx, vy = self:steer(dx, dy, distance)
  local drag = math.max(0, 1 - 9 * dt)
  self.pushX, self.pushY = self.pushX * drag, self.pushY * drag
  body.x, body.y = body.x + (vx + self.pushX) * dt, body.y + (vy + self.pushY) * dt
  self:stand()
  if vx ~= 0 then self:setFlippedX((vx < 0) ~= (self.facesLeft or false)) end
end

---Appear where the body is, in front of those further up.
function Enemy:stand()
  self:setPosition(self.body.x, self.body.y)
  self:setLocalZOrder(-math.floor(self.body.y))
end

---Come back from the far side, so that running away is no answer.
function Enemy:catchUp()
  local place = self.world:outskirts(plane.angle(self.body, self.world.hero) + plane.between(-0.8, 0.8))
  self.body.x, self.body.y = place.x, place.y
end

---@param from Place
---@param force number
function Enemy:shove(from, force)
  local dx, dy = plane.towards(from, self.body)
  self.pushX, self.pushY = dx * force / self.weight, dy * force / self.weight
end

---@param damage number before the hero's might
---@param from Place what it is knocked away from
---@param force number
function Enemy:hit(damage, from, force)
  if self.gone then return end
  local world, critical = self.world, math.random() < CRITICAL_CHANCE
  damage = math.floor(damage * world.hero.might * (critical and 2 or 1) * plane.between(0.9, 1.1) + 0.5)
  local color, size = critical and art.gold or art.white, critical and 22 or 15
  effects.caption(world.captions, self.body, tostring(damage), color, size)
  self:shove(from, force)
  self.health = self.health - damage
  if self.health <= 0 then return self:die() end
  self:setColor(SORE)
  self:runAction(cc.TintTo:create(0.2, 255, 255, 255))
  self:showHealth()
end

function Enemy:showHealth()
  if not self.bar then
    self.bar = Bar.new(self.radius * 2, 3, art.red)
    self.bar:setScale(1 / self.size)
    self.bar:setPosition(self:getContentSize().width / 2, self.stature)
    self:addChild(self.bar)
  end
  self.bar:setShare(self.health / self.maxHealth)
end

function Enemy:die()
  self.world.kills = self.world.kills + 1
  self:reward()
  effects.burst(self.world.air, self.body, self.color, 7, 110)
  sounds.play("kill")
  self:leave()
end

function Enemy:reward() pickups.drop(self.world, self.body, self.worth) end

function Enemy:leave()
  self.gone = true
  self:unscheduleUpdate()
  self:stopAllActions()
  if self.bar then self.bar:setVisible(false) end
  effects.vanish(self, 0.25, cc.ScaleBy:create(0.25, 1.4, 0.2))
end

return Enemy
