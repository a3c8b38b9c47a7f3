-- An overlay that closes with true or false.

local page = require("page")

---@class Question: cc.Scene
local Question = class("Question", cc.Scene)

---@param args { text: string }
function Question:ctor(args)
  lunarcade.setOverlay(self, true)
  self:addChild(cc.LayerColor:create(cc.c4b(8, 10, 22, 230)))
  page.text(self, args.text, 40, 480, 320)
  page.grid(self, { "Yes", "No" }, { x = 400, y = 230, rows = 1, dx = 160, dy = 0, size = 32 }, function(answer)
    lunarcade.close(self, answer == "Yes", cc.TransitionCrossFade:create(0.2))
  end)
end

return Question
