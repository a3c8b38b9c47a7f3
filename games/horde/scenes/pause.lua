-- An overlay: the game stays in sight below, and waits. It may close with a scene to go to.

local ui = require("parts.ui")

---@class Pause: cc.Scene
local Pause = class("Pause", cc.Scene)

function Pause:ctor()
  local function resume() lunarcade.close(self) end
  ui.overlay(self)
  ui.text(self, "PAUSED", 72, 490)
  ui.menu(self, 310, {
    { "RESUME", resume },
    { "START AGAIN", function() lunarcade.close(self, { scene = "play" }) end },
    { "QUIT TO TITLE", function() lunarcade.close(self, { scene = "title" }) end },
  })
  ui.onPause(self, resume)
end

return Pause
