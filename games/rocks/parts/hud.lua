-- The score, the lives and announcements.

local art = require("parts.art")
local effects = require("parts.effects")
local space = require("parts.space")
local ui = require("parts.ui")

---@class Hud: cc.Node
local Hud = class("Hud", cc.Node)

---@param lives integer
function Hud:ctor(lives)
  self.score = ui.text(self, "", 28, space.height - 30)
  self.score:setAnchorPoint(0, 0.5)
  self.score:setPositionX(22)
  self.combo = ui.text(self, "", 20, space.height - 30, art.gold)
  self.lives = {}
  for index = 1, lives do
    self.lives[index] = cc.Sprite:create(art.life)
    self.lives[index]:setPosition(space.width + 4 - 42 * index, space.height - 30)
    self:addChild(self.lives[index])
  end
end

---@param score integer
---@param multiplier integer
---@param lives integer
function Hud:display(score, multiplier, lives)
  self.score:setString(("%06d"):format(score))
  self.combo:setString(multiplier > 1 and "COMBO " .. multiplier or "")
  for index, icon in ipairs(self.lives) do
    icon:setOpacity(index <= lives and 255 or 45)
  end
end

---@param text string
function Hud:announce(text)
  local label = ui.text(self, text, 44, space.height * 0.72, art.blue)
  effects.spring(label)
  label:runAction(cc.Sequence:create(cc.DelayTime:create(1.2), cc.FadeOut:create(0.4), cc.RemoveSelf:create()))
end

return Hud
