-- Short-lived things that only look good.

local art = require("parts.art")
local space = require("parts.space")
local ui = require("parts.ui")

local effects = {}

---Send a node flying while it fades, then remove it.
---@param node cc.Node
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param seconds number
local function fling(node, x, y, dx, dy, seconds)
  local age = 0
  node:setPosition(x, y)
  node:scheduleUpdate(function(dt)
    age = math.min(1, age + dt / seconds)
    local travelled = 1 - (1 - age) ^ 3
    node:setPosition(x + dx * travelled, y + dy * travelled)
    node:setOpacity(255 * (1 - age))
    if age == 1 then node:removeFromParent() end
  end)
end

---@param parent cc.Node
---@param x number
---@param y number
---@param radius number of the thing that blew up
---@param color Color
function effects.explosion(parent, x, y, radius, color)
  local flash = art.glow(color, radius * 6)
  parent:addChild(flash, 2)
  fling(flash, x, y, 0, 0, 0.35)
  for index = 1, 8 + radius / 2 do
    local bit = index % 4 == 0 and cc.Sprite:create(art.meteor("tiny"))
      or art.glow(index % 2 == 0 and art.gold or color, space.between(8, 20))
    local dx, dy = space.heading(space.between(0, 360), radius * space.between(0.8, 3.2))
    parent:addChild(bit, 2)
    fling(bit, x, y, dx, dy, space.between(0.4, 0.9))
  end
end

---Let a few words float up.
---@param parent cc.Node
---@param x number
---@param y number
---@param text string
function effects.caption(parent, x, y, text)
  local label = ui.text(parent, text, 16, y, art.gold)
  label:setLocalZOrder(3)
  fling(label, x, y, 0, 36, 0.9)
end

return effects
