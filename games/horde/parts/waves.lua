-- The course of the night: how many enemies there are, of which kinds, and what happens when.

local Warden = require("enemies.warden")
local kinds = require("enemies.kinds")
local plane = require("parts.plane")

---@class Waves
local Waves = class("Waves")

Waves.PEAK, Waves.FINALE = 225, 240 -- in seconds

---From each time on, the crowd grows evenly towards that of the next. `rate` is the most that come in
---a second, and `mix` the chances of a slime, a zombie, a frog and a robot.
local STAGES = {
  { time = 0, crowd = 16, rate = 3, mix = { 1, 0, 0, 0 } },
  { time = 25, crowd = 45, rate = 5, mix = { 0.7, 0.3, 0, 0 } },
  { time = 60, crowd = 110, rate = 10, mix = { 0.45, 0.4, 0.15, 0 } },
  { time = 110, crowd = 240, rate = 26, mix = { 0.35, 0.5, 0.13, 0.02 } },
  { time = 160, crowd = 450, rate = 52, mix = { 0.35, 0.55, 0.09, 0.01 } },
  { time = 195, crowd = 700, rate = 150, mix = { 0.35, 0.58, 0.065, 0.005 } },
  { time = 215, crowd = 1020, rate = 200, mix = { 0.35, 0.58, 0.065, 0.005 } },
  { time = 239, crowd = 1020, rate = 10, mix = { 0.5, 0.5, 0, 0 } },
  { time = 240, crowd = 300, rate = 22, mix = { 0.5, 0.45, 0.05, 0 } },
  { time = math.huge, crowd = 300 },
}
local MIXED = { kinds.Slime, kinds.Zombie, kinds.Frog, kinds.Robot }

---Each names a method, and may be announced.
local EVENTS = {
  { time = 40, name = "swarm", text = "A SWARM" },
  { time = 60, name = "brute", text = "A BRUTE, WITH A CRATE" },
  { time = 85, name = "ring", text = "SURROUNDED" },
  { time = 105, name = "swarm" },
  { time = 120, name = "brute", text = "ANOTHER BRUTE" },
  { time = 140, name = "swarm" },
  { time = 143, name = "swarm" },
  { time = 155, name = "ring", text = "SURROUNDED" },
  { time = 175, name = "brute" },
  { time = 200, name = "brute", text = "HERE COMES THE HORDE" },
  { time = Waves.FINALE, name = "warden", text = "THE WARDEN" },
}

---@param world World
---@param announce fun(text: string)
function Waves:ctor(world, announce)
  self.world, self.announce, self.time, self.owed = world, announce, 0, 0
end

---@return number factor of the health of enemies that come now
function Waves:toughness() return 1 + (self.time / 135) ^ 2 end

---@param dt number
function Waves:advance(dt)
  for _, event in ipairs(EVENTS) do
    if self.time < event.time and event.time <= self.time + dt then
      self[event.name](self)
      if event.text then self.announce(event.text) end
    end
  end
  self.time = self.time + dt
  self:replenish(dt)
end

---Bring the crowd towards the size that is due.
---@param dt number
---@param where (fun(): Place)? by default just out of sight
function Waves:replenish(dt, where)
  local index = 1
  while STAGES[index + 1].time <= self.time do
    index = index + 1
  end
  local stage, following = STAGES[index], STAGES[index + 1]
  local due = stage.crowd + (following.crowd - stage.crowd) * (self.time - stage.time) / (following.time - stage.time)
  self.owed = math.min(self.owed + stage.rate * dt, math.max(0, due - #self.world.bodies))
  while self.owed >= 1 do
    local luck, kind = math.random(), 1
    while kind < #MIXED and luck >= stage.mix[kind] do
      luck, kind = luck - stage.mix[kind], kind + 1
    end
    self.world:spawn(MIXED[kind], where and where() or self.world:outskirts(), self:toughness())
    self.owed = self.owed - 1
  end
end

function Waves:swarm()
  local hive = self.world:outskirts()
  local course = cc.p(plane.polar(plane.angle(hive, self.world.hero), kinds.Bee.pace))
  for _ = 1, 20 + self.time / 5 do
    local place = cc.pAdd(hive, cc.p(plane.polar(plane.between(0, 2 * math.pi), plane.between(0, 90))))
    self.world:spawn(kinds.Bee, place, self:toughness()).course = course
  end
end

function Waves:ring()
  local count = math.floor(self.time * 0.7)
  for index = 1, count do
    self.world:spawn(kinds.Zombie, self.world:outskirts(index / count * 2 * math.pi), self:toughness())
  end
end

function Waves:brute() self.world:spawn(kinds.Brute, self.world:outskirts(), self:toughness() ^ 1.5) end

function Waves:warden() self.world.boss = self.world:spawn(Warden, self.world:outskirts(math.pi / 2), 1) end

return Waves
