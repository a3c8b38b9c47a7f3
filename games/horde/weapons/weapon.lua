-- What all weapons do: fire whenever they have reloaded. A kind sets the fields below on its class.

---@class Weapon: cc.Node
---@field title string
---@field icon string
---@field color Color
---@field levels { text: string, reload: number }[] each with whatever else the kind needs
---@field fire fun(self: Weapon, stats: table): boolean? returns false if it found nothing to fire at
local Weapon = class("Weapon", cc.Node)

---@param world World
function Weapon:ctor(world)
  self.world, self.hero, self.wait = world, world.hero, 0
  self:scheduleUpdate()
end

---@param level integer
function Weapon:setLevel(level) self.stats = self.levels[level] end

---@param dt number
function Weapon:update(dt)
  self.wait = self.wait - dt * self.hero.haste
  if self.wait <= 0 then self.wait = self:fire(self.stats) == false and 0.1 or self.stats.reload end
end

return Weapon
