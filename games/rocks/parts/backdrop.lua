-- Nebulae, and stars that slide past at different speeds.

local art = require("parts.art")
local space = require("parts.space")

---@class Backdrop: cc.Node
local Backdrop = class("Backdrop", cc.Node)

local NEBULAE = {
  { x = 0.15, y = 0.85, size = 900, color = cc.c3b(70, 25, 120) },
  { x = 0.85, y = 0.15, size = 1000, color = cc.c3b(10, 60, 115) },
  { x = 0.75, y = 0.95, size = 520, color = cc.c3b(85, 20, 60) },
}

function Backdrop:ctor()
  self:addChild(cc.LayerColor:create(cc.c4b(8, 9, 26, 255)))
  for _, nebula in ipairs(NEBULAE) do
    local glow = art.glow(nebula.color, nebula.size, 170)
    glow:setPosition(nebula.x * space.width, nebula.y * space.height)
    self:addChild(glow)
  end
  self.stars = {}
  for index = 1, 140 do
    local nearness = math.random() ^ 3
    local star = art.glow(index % 5 == 0 and art.blue or art.white, 4 + 6 * nearness, 110 + 145 * nearness)
    star.vx, star.vy, star.radius = 0, -4 - 22 * nearness, 5
    star:setPosition(space.between(0, space.width), space.between(0, space.height))
    self:addChild(star)
    self.stars[index] = star
  end
  self:scheduleUpdate()
end

---@param dt number
function Backdrop:update(dt)
  for _, star in ipairs(self.stars) do
    space.drift(star, dt)
  end
end

return Backdrop
