-- What stays put on the screen: experience, the clock, counts, upgrades and announcements.

local Bar = require("parts.bar")
local Kit = require("parts.kit")
local art = require("parts.art")
local effects = require("parts.effects")
local ui = require("parts.ui")

---@class Hud: cc.Node
local Hud = class("Hud", cc.Node)

local TOP = art.height - 46

function Hud:ctor()
  self.edges = art.vignette(art.ink, 200)
  self:addChild(self.edges)
  self.experience = self:addBar(art.width - 32, art.height - 14, art.gold)
  self.level = ui.text(self, "", 24, TOP, art.gold, 18)
  self.level:setAnchorPoint(0, 0.5)
  self.clock = ui.text(self, "", 36, TOP - 4)
  self.kills = ui.text(self, "", 24, TOP, art.white, art.width - 18)
  self.kills:setAnchorPoint(1, 0.5)
  self.crowd = ui.text(self, "", 16, TOP - 28, art.dim, art.width - 18)
  self.crowd:setAnchorPoint(1, 0.5)
  self.boss = self:addBar(640, 30, art.red)
  ui.text(self.boss, "THE WARDEN", 20, 26, art.white, 0)
  self.kit = Kit.new()
  self.kit:setPosition(14, TOP - 46)
  self:addChild(self.kit)
end

---@param width number
---@param y number
---@param color Color
---@return Bar
function Hud:addBar(width, y, color)
  local bar = Bar.new(width, 12, color)
  bar:setPosition(art.width / 2, y)
  self:addChild(bar)
  return bar
end

---@param world World
---@param seconds number
function Hud:display(world, seconds)
  local hero, boss = world.hero, world.boss
  self.experience:setShare(hero.experience / hero:nextLevelCost())
  self.level:setString("LEVEL " .. hero.level)
  self.clock:setString(ui.clock(seconds))
  self.kills:setString(world.kills .. " SLAIN")
  self.crowd:setString(#world.bodies .. " ON THE FIELD")
  self.boss:setVisible(boss ~= nil)
  if boss then self.boss:setShare(boss.health / boss.maxHealth) end
  local peril = hero.health < hero.maxHealth * 0.3 and 110 + 50 * math.sin(seconds * 6) or 0
  self.edges:setColor(cc.c3b(art.ink.r + peril, art.ink.g, art.ink.b))
end

---@param text string
function Hud:announce(text)
  local label = ui.text(self, text, 40, art.height * 0.74, art.gold)
  effects.spring(label)
  label:runAction(cc.Sequence:create(cc.DelayTime:create(2), cc.FadeOut:create(0.4), cc.RemoveSelf:create()))
end

return Hud
