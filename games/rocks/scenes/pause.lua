-- Pushed over the game, which keeps its state and waits below.

local Backdrop = require("parts.backdrop")
local ui = require("parts.ui")

local director = cc.Director:getInstance()

---@class Pause: cc.Scene
local Pause = class("Pause", cc.Scene)

function Pause:ctor()
  local function resume() director:popScene(cc.TransitionSlideInB:create(0.25)) end
  self:addChild(Backdrop.new())
  ui.text(self, "PAUSED", 64, 360)
  ui.menu(self, 220, {
    { "RESUME", resume },
    { "QUIT TO TITLE", function()
      director:popScene()
      director:replaceScene(cc.TransitionFade:create(0.5, lunarcade.scene("title")))
    end },
  })
  ui.onKey(self, function(key)
    if key == cc.KeyCode.KEY_P or key == cc.KeyCode.KEY_ESCAPE then resume() end
  end)
end

return Pause
