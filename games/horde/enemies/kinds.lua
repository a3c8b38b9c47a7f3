-- The kinds of enemy, but for the Warden.

local Enemy = require("enemies.enemy")
local Shot = require("enemies.shot")
local art = require("parts.art")
local effects = require("parts.effects")
local pickups = require("parts.pickups")
local plane = require("parts.plane")

---Slow and weak.
---@class Slime: Enemy
local Slime = class("Slime", Enemy)
Slime.frames = { art.kenney("enemies/slimeBlue"), art.kenney("enemies/slimeBlue_move") }
Slime.facesLeft, Slime.frameTime, Slime.size, Slime.stature, Slime.color = true, 0.25, 0.33, 80, art.blue
Slime.radius, Slime.vigour, Slime.pace, Slime.damage, Slime.worth = 13, 8, 64, 8, 1

---The bulk of the horde.
---@class Zombie: Enemy
local Zombie = class("Zombie", Enemy)
Zombie.frames, Zombie.size, Zombie.color = art.walk("zombie/zombie"), 0.44, art.green
Zombie.radius, Zombie.vigour, Zombie.pace, Zombie.damage, Zombie.worth = 14, 18, 82, 12, 1

---Sits, and then leaps.
---@class Frog: Enemy
local Frog = class("Frog", Enemy)
Frog.frames = { art.kenney("enemies/frog"), art.kenney("enemies/frog_move") }
Frog.facesLeft, Frog.size, Frog.stature, Frog.color = true, 0.32, 100, art.green
Frog.radius, Frog.vigour, Frog.pace, Frog.damage, Frog.worth = 13, 13, 310, 10, 2

function Frog:dress()
  art.addShadow(self, 100)
  self.vx, self.vy = 0, 0
  local sit, fly = cc.DelayTime:create(plane.between(0.7, 1.1)), cc.DelayTime:create(0.45)
  local leap, land = cc.CallFunc:create(handler(self, self.leap)), cc.CallFunc:create(handler(self, self.land))
  self:runAction(cc.RepeatForever:create(cc.Sequence:create(sit, leap, fly, land)))
end

function Frog:leap()
  self.vx, self.vy = plane.polar(plane.angle(self.body, self.world.hero), self.speed)
  self:setTexture(self.frames[2])
end

function Frog:land()
  self.vx, self.vy = 0, 0
  self:setTexture(self.frames[1])
end

function Frog:steer() return self.vx, self.vy end

---Crosses the screen in a swarm, and does not turn back.
---@class Bee: Enemy
local Bee = class("Bee", Enemy)
Bee.frames, Bee.facesLeft, Bee.size, Bee.color = { art.kenney("enemies/bee") }, true, 0.27, art.gold
Bee.radius, Bee.vigour, Bee.pace, Bee.damage, Bee.worth, Bee.weight = 11, 7, 235, 9, 1, 2

function Bee:dress()
  art.addShadow(self, 70, -24)
  effects.pulse(self, 1.15, plane.between(0.15, 0.25))
end

function Bee:steer(dx, dy)
  self.course = self.course or cc.p(dx * self.speed, dy * self.speed)
  return self.course.x, self.course.y + 50 * math.sin(self.age * 7)
end

function Bee:catchUp() self:leave() end

---Keeps its distance, and fires.
---@class Robot: Enemy
local Robot = class("Robot", Enemy)
Robot.frames, Robot.size, Robot.color, Robot.weight = art.walk("robot/robot"), 0.54, art.blue, 3
Robot.radius, Robot.vigour, Robot.pace, Robot.damage, Robot.worth = 17, 42, 90, 10, 4

function Robot:steer(dx, dy, distance)
  if distance > 340 then return dx * self.speed, dy * self.speed end
  if self.age > 4 then
    self.age = math.random()
    Shot.new(self.world, self.body, math.atan2(dy, dx), 170)
  end
  return -dy * self.speed / 2, dx * self.speed / 2
end

---A giant that carries a crate.
---@class Brute: Zombie
local Brute = class("Brute", Zombie)
Brute.size, Brute.frameTime, Brute.color, Brute.weight = 1.05, 0.12, art.gold, 25
Brute.radius, Brute.vigour, Brute.pace, Brute.damage = 30, 280, 112, 22

function Brute:dress()
  Zombie.dress(self)
  local halo = art.glow(art.gold, 210, 190)
  halo:setPosition(48, 45)
  self:addChild(halo, -1)
  self:showHealth()
end

function Brute:reward() pickups.dropCrate(self.world, self.body) end

return { Slime = Slime, Zombie = Zombie, Frog = Frog, Bee = Bee, Robot = Robot, Brute = Brute }
