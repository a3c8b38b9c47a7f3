-- Sprites come and go, and all of them move.

local Churned = require("scenes.churned")
local dots = require("dots")

local Swarming = class("Swarming", Churned)

---@param dt number
function Swarming:update(dt)
  Churned.update(self)
  dots.move(self.ring, dt)
end

return Swarming
