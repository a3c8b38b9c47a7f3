-- The boss. It fires rings, and charges along a lane that it shows first. Hurt, it does more of both.

local Enemy = require("enemies.enemy")
local Shot = require("enemies.shot")
local art = require("parts.art")
local effects = require("parts.effects")
local plane = require("parts.plane")
local sounds = require("parts.sounds")

---@class Warden: Enemy
local Warden = class("Warden", Enemy)
Warden.frames, Warden.size, Warden.color, Warden.weight = art.walk("robot/robot"), 2, art.fire, 400
Warden.radius, Warden.vigour, Warden.pace, Warden.damage = 52, 20000, 120, 25

local CHARGE_SPEED, CHARGE_TIME = 680, 0.9

function Warden:dress()
  Enemy.dress(self)
  local halo = art.glow(art.red, 220, 230)
  halo:setPosition(48, 45)
  effects.pulse(halo, 1.2, 0.7)
  self:addChild(halo, -1)
  self.course = nil ---@type Place? its velocity, while it does not simply follow the hero
  lunarcade.startTask(self, self.fight)
end

function Warden:fight()
  while not self.gone do
    local angry = self.health < self.maxHealth / 2
    lunarcade.wait(angry and 1.4 or 2.4)
    for ring = 1, angry and 3 or 2 do
      self:fireRing(angry and 20 or 16, ring / 2)
      lunarcade.wait(0.6)
    end
    self:charge()
  end
end

---@param count integer
---@param offset number as a share of the gap between two shots
function Warden:fireRing(count, offset)
  if self.gone then return end
  for index = 1, count do
    Shot.new(self.world, self.body, (index + offset) / count * 2 * math.pi, 190)
  end
  sounds.play("thunder")
end

function Warden:charge()
  if self.gone then return end
  local angle, lane = plane.angle(self.body, self.world.hero), cc.DrawNode:create()
  lane:drawSolidRect(cc.p(0, -self.radius), cc.p(CHARGE_SPEED * CHARGE_TIME, self.radius), art.paint(art.red, 0.35))
  lane:setPosition(self.body.x, self.body.y)
  lane:setRotation(-math.deg(angle))
  lane:runAction(cc.Sequence:create(cc.Blink:create(0.45, 3), cc.DelayTime:create(0.6), cc.RemoveSelf:create()))
  self.world.air:addChild(lane)
  self.course = cc.p(0, 0)
  lunarcade.wait(0.9)
  self.course = cc.p(plane.polar(angle, CHARGE_SPEED))
  sounds.play("blast")
  lunarcade.wait(CHARGE_TIME)
  self.course = nil
  self.world:shake(10, 0.3)
end

function Warden:steer(dx, dy, distance)
  if self.course then return self.course.x, self.course.y end
  local speed = distance > 500 and 2 * self.speed or self.speed
  return dx * speed, dy * speed
end

function Warden:showHealth() end -- the top of the screen does

function Warden:reward() effects.blast(self.world.air, self.body, art.gold, 600) end

---Stay where it fell, unlike the others.
function Warden:leave()
  self.gone = true
  self:unscheduleUpdate()
  self:stopAllActions()
  self:removeAllChildren()
  self:runAction(cc.Spawn:create(cc.EaseBounceOut:create(cc.RotateTo:create(1, 90)), cc.TintTo:create(1, 90, 90, 110)))
  self.world:shake(18, 1.2)
  sounds.play("blast")
end

return Warden
