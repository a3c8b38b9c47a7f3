-- An overlay that offers a few upgrades as cards, and closes with the one that is chosen.

local art = require("parts.art")
local effects = require("parts.effects")
local sounds = require("parts.sounds")
local ui = require("parts.ui")
local upgrades = require("parts.upgrades")

---@class LevelUp: cc.Scene
local LevelUp = class("LevelUp", cc.Scene)

local WIDTH, HEIGHT, GAP = 270, 350, 40
local DEAF_FOR = 0.4 -- so that a press meant as a dash chooses nothing

---@param args { level: integer, offers: { name: string, rank: integer }[] }
function LevelUp:ctor(args)
  ui.overlay(self)
  effects.spring(ui.text(self, "LEVEL " .. args.level, 60, 610, art.gold))
  ui.text(self, "ARROWS AND ENTER, OR A NUMBER", 16, 100, art.dim)
  local cards = {}
  for index, offer in ipairs(args.offers) do
    local function choose()
      if self.listening then lunarcade.close(self, { upgrade = offer.name }) end
    end
    cards[index] = self:makeCard(index, upgrades.named[offer.name], offer.rank)
    cards[index]:setPosition((index - (#args.offers + 1) / 2) * (WIDTH + GAP), 0)
    cards[index]:registerScriptTapHandler(choose)
    ui.onPress(self, { cc.KeyCode["KEY_" .. index] }, {}, choose)
  end
  ui.choices(self, cards, 345)
  lunarcade.after(self, DEAF_FOR, function() self.listening = true end)
  sounds.play("level")
end

---@param number integer
---@param upgrade Upgrade
---@param rank integer
---@return cc.MenuItem
function LevelUp:makeCard(number, upgrade, rank)
  local card, face, rim = cc.MenuItem:create(), cc.DrawNode:create(), cc.DrawNode:create()
  card:setContentSize(WIDTH, HEIGHT)
  face:setPosition(WIDTH / 2, HEIGHT / 2)
  card:addChild(face)
  local x, y = WIDTH / 2, HEIGHT / 2
  face:drawSolidRect(cc.p(-x, -y), cc.p(x, y), art.paint(cc.c3b(24, 33, 60)))
  face:drawSolidRect(cc.p(-x, y - 8), cc.p(x, y), art.paint(upgrade.color))
  for pip = 1, #upgrade.levels do
    local color = pip <= rank and art.paint(pip == rank and art.white or art.gold) or art.paint(art.dim, 0.25)
    local left = (pip - 1 - #upgrade.levels / 2) * 28 + 3
    face:drawSolidRect(cc.p(left, -148), cc.p(left + 22, -138), color)
  end
  rim:drawSolidRect(cc.p(-x - 5, -y - 5), cc.p(x + 5, y + 5), art.paint(art.gold))
  rim:setVisible(false)
  face:addChild(rim, -1)

  for _, part in ipairs({ art.glow(upgrade.color, 220, 130), art.icon(upgrade.icon, 96) }) do
    part:setPositionY(78)
    face:addChild(part)
  end
  ui.text(face, tostring(number), 18, y - 28, art.dim, 22 - x)
  local badge = rank == 1 and "NEW" or rank == #upgrade.levels and "FINAL" or ""
  ui.text(face, badge, 16, y - 28, art.gold, x - 14):setAnchorPoint(1, 0.5)
  ui.text(face, upgrade.title, 30, -10, upgrade.color, 0)
  local text = ui.text(face, upgrade.levels[rank].text, 18, -78, art.white, 0)
  text:setMaxLineWidth(WIDTH - 36)
  text:setAlignment(cc.TEXT_ALIGNMENT_CENTER)

  effects.spring(face, 0.05 * number)
  lunarcade.setFocusColor(card, nil)
  lunarcade.onFocusChange(card, function(focused)
    rim:setVisible(focused)
    face:runAction(cc.MoveTo:create(0.08, cc.p(x, focused and y + 12 or y)))
  end)
  return card
end

return LevelUp
