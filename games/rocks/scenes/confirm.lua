-- A question in a box, over whatever asked it. Closes with true or false.

local art = require("parts.art")
local space = require("parts.space")
local ui = require("parts.ui")

---@class Confirm: cc.Scene
local Confirm = class("Confirm", cc.Scene)

---@param args { question: string }
function Confirm:ctor(args)
  lunarcade.setOverlay(self, true)
  local frame = cc.LayerColor:create(cc.c4b(90, 200, 255, 255), 544, 204)
  frame:setPosition(space.width / 2 - 272, 138)
  local panel = cc.LayerColor:create(cc.c4b(16, 20, 50, 255), 540, 200)
  panel:setPosition(2, 2)
  frame:addChild(panel)
  self:addChild(frame)

  local function no() lunarcade.close(self, false, cc.TransitionSlideInT:create(0.2)) end
  ui.text(self, args.question, 30, 295, art.blue)
  ui.menu(self, 205, { { "NO", no }, { "YES", function() lunarcade.close(self, true) end } })
  ui.onKey(self, function(key)
    if key == cc.KeyCode.KEY_ESCAPE then no() end
  end)
end

return Confirm
