-- A bar that shows how full something is. It is centred on its position.

local art = require("parts.art")

---@class Bar: cc.Node
local Bar = class("Bar", cc.Node)

---@type fun(color: Color, alpha: number, width: number, height: number): cc.LayerColor
local function block(color, alpha, width, height)
  local layer = cc.LayerColor:create(cc.c4b(color.r, color.g, color.b, alpha), width, height)
  layer:setAnchorPoint(0, 0)
  layer:setPosition(-width / 2, -height / 2)
  return layer
end

---@param width number
---@param height number
---@param color Color
function Bar:ctor(width, height, color)
  local border = math.ceil(height / 6)
  self.fill = block(color, 255, width, height)
  self:addChild(block(art.ink, 210, width + 2 * border, height + 2 * border))
  self:addChild(self.fill)
end

---@param share number from 0 to 1
function Bar:setShare(share) self.fill:setScaleX(math.max(0, math.min(share, 1))) end

return Bar
