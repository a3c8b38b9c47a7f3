-- Ships that chase the player. The game has none of its own: mods describe them in a registry.

local space = require("parts.space")

local enemies = {}

---@class Enemy: Body
local Enemy = class("Enemy", function(kind) return cc.Sprite:create(kind.image) end)

local inPlay = {} ---@type table<string, integer>

---@param kind table an entry of the registry "enemies"
---@param play Play
function Enemy:ctor(kind, play)
  self.kind, self.play, self.radius, self.points, self.hits = kind.id, play, kind.radius, kind.points, kind.hits
  self.speed, self.agility = kind.speed, kind.agility
  self:setScale(kind.scale)
  self:setPosition(space.between(0, space.width), -kind.radius)
  self:setRotation(space.between(-60, 60))
  self:enableNodeEvents():scheduleUpdate()
  inPlay[self.kind] = enemies.count(self.kind) + 1
end

function Enemy:onCleanup()
  inPlay[self.kind] = inPlay[self.kind] - 1
end

---@param dt number
function Enemy:update(dt)
  local ship = self.play.ship
  if ship then
    local towards = cc.pSub(cc.p(ship:getPosition()), cc.p(self:getPosition()))
    local off = (90 + cc.pToDegrees(towards) - self:getRotation() + 180) % 360 - 180
    self:setRotation(self:getRotation() + cc.clampf(off, -self.agility * dt, self.agility * dt))
  end
  self.vx, self.vy = space.heading(self:getRotation(), self.speed)
  space.drift(self, dt)
end

---@param id string
---@return integer
function enemies.count(id)
  return inPlay[id] or 0
end

---Return the enemies for a wave: one of a kind at first, and one more every other wave.
---@param wave integer
---@param play Play
---@return Enemy[]
function enemies.forWave(wave, play)
  local made = {}
  for _, kind in ipairs(lunarcade.mods.entries("enemies")) do
    for _ = 0, math.min((wave - kind.firstWave) / 2, 5) do
      made[#made + 1] = Enemy.new(kind, play)
    end
  end
  return made
end

return enemies
