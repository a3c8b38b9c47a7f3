-- An overlay: the game stays in sight below, and waits. Closes with "quit" to give the game up.

local ui = require("parts.ui")

---@class Pause: cc.Scene
local Pause = class("Pause", cc.Scene)

function Pause:ctor()
  lunarcade.setOverlay(self, true)
  self:addChild(cc.LayerColor:create(cc.c4b(4, 4, 16, 170)))
  ui.text(self, "PAUSED", 64, 400)
  ui.menu(self, 250, {
    { "RESUME", handler(self, self.carryOn) },
    { "QUIT TO TITLE", function() lunarcade.startTask(self, self.quit) end },
  })
  ui.onKey(self, function(key)
    if key == cc.KeyCode.KEY_P or key == cc.KeyCode.KEY_ESCAPE then self:carryOn() end
  end)
end

function Pause:carryOn()
  lunarcade.close(self, "resume", cc.TransitionCrossFade:create(0.15))
end

function Pause:quit()
  local dialog = lunarcade.scene("confirm", { question = "GIVE UP THIS GAME?" })
  if lunarcade.ask(cc.TransitionSlideInB:create(0.25, dialog)) then lunarcade.close(self, "quit") end
end

return Pause
