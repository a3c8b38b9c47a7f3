-- A row of the upgrades that the hero has taken, each with a pip per rank. It starts at its position.

local art = require("parts.art")
local upgrades = require("parts.upgrades")

---@class Kit: cc.Node
local Kit = class("Kit", cc.Node)

Kit.SLOT = 52

---@param taken string[]
---@param ranks table<string, integer>
function Kit:display(taken, ranks)
  self:removeAllChildren()
  local frames = cc.DrawNode:create()
  self:addChild(frames)
  for index, name in ipairs(taken) do
    local upgrade, x = upgrades.named[name], (index - 0.5) * Kit.SLOT
    frames:drawSolidRect(cc.p(x - 23, -31), cc.p(x + 23, 23), art.paint(art.ink, 0.7))
    for rank = 1, #upgrade.levels do
      local left = x + (rank - 1 - #upgrade.levels / 2) * 8 + 1
      local color = rank <= ranks[name] and art.paint(art.gold) or art.paint(art.dim, 0.3)
      frames:drawSolidRect(cc.p(left, -27), cc.p(left + 6, -22), color)
    end
    local icon = art.icon(upgrade.icon, 36)
    icon:setPosition(x, 1)
    self:addChild(icon)
  end
end

return Kit
