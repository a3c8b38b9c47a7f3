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
  local flight = cc.EaseCubicActionOut:create(cc.MoveBy:create(seconds, cc.p(dx, dy)))
  node:setPosition(x, y)
  node:runAction(cc.Sequence:create(cc.Spawn:create(flight, cc.FadeOut:create(seconds)), cc.RemoveSelf:create()))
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

---Make a node swell and shrink for as long as it runs.
---@param node cc.Node
---@param factor number
---@param seconds number
function effects.pulse(node, factor, seconds)
  local swell = cc.EaseSineInOut:create(cc.ScaleBy:create(seconds / 2, factor))
  node:runAction(cc.RepeatForever:create(cc.Sequence:create(swell, swell:reverse())))
end

---Make a node spring up from nothing to its present size.
---@param node cc.Node
---@return cc.Action
function effects.spring(node)
  local size = node:getScale()
  node:setScale(0)
  return node:runAction(cc.EaseBackOut:create(cc.ScaleTo:create(0.35, size)))
end

return effects
