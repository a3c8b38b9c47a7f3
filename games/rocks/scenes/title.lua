local Backdrop = require("parts.backdrop")
local Rock = require("parts.rock")
local art = require("parts.art")
local effects = require("parts.effects")
local record = require("parts.record")
local space = require("parts.space")
local ui = require("parts.ui")

local director = cc.Director:getInstance()

---@class Title: cc.Scene
local Title = class("Title", cc.Scene)

function Title:ctor()
  self:addChild(Backdrop.new())
  for index, size in ipairs({ "big", "small", "medium", "big", "small", "medium", "big" }) do
    local rock = Rock.new(size, space.width * (index - 0.5) / 7, space.between(0, space.height), 0.4)
    rock:setColor(cc.c3b(95, 100, 140))
    self:addChild(rock)
  end

  local halo = art.glow(art.blue, 620, 80)
  halo:setScaleY(0.4)
  halo:setPosition(space.width / 2, 380)
  self:addChild(halo)
  effects.pulse(halo, 1.25, 3)
  local name = ui.text(self, "ROCKS", 120, 620)
  name:runAction(cc.EaseBounceOut:create(cc.MoveBy:create(0.9, cc.p(0, -240))))
  if record.best() > 0 then ui.text(self, "BEST " .. record.best(), 20, 296, art.blue) end
  ui.text(self, "ARROWS: FLY     SPACE: FIRE     P: PAUSE     F11: FULL SCREEN", 15, 44, art.dim)
end

---The menu is made anew each time, since the mod list may have changed what modes there are.
function Title:onEnter()
  local entries = { { "PLAY", handler(self, self.start) } }
  for _, mode in ipairs(lunarcade.mods.entries("modes")) do
    entries[#entries + 1] = { mode.title:sub(1, 40), function()
      director:pushScene(cc.TransitionFade:create(0.5, lunarcade.scene(mode.scene)))
    end }
  end
  entries[#entries + 1] = { "MODS", function()
    director:pushScene(cc.TransitionCrossFade:create(0.2, lunarcade.mods.listScene()))
  end }
  entries[#entries + 1] = { "QUIT", function() director:endToLua() end }
  if self.menu then self.menu:removeFromParent() end
  self.menu = ui.menu(self, 178, entries)
end

function Title:start()
  director:replaceScene(cc.TransitionFade:create(0.5, lunarcade.scene("play")))
end

return Title
