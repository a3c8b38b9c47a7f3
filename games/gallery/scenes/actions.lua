-- Every action. The chosen one plays over and over on a fresh ship.

local demonstrations = require("demonstrations")
local page = require("page")

---@class Actions: cc.Scene
local Actions = class("Actions", cc.Scene)

function Actions:ctor()
  page.dress(self, "Actions")
  local panel = cc.LayerColor:create(cc.c4b(34, 40, 68, 255), 400, 450)
  panel:setPosition(540, 20)
  self:addChild(panel)
  self.caption = page.text(self, "", 22, 740, 445)

  local names = {}
  for name in pairs(demonstrations) do
    names[#names + 1] = name
  end
  table.sort(names)
  page.grid(self, names, { x = 100, y = 455, rows = 16, dx = 170, dy = 28, size = 18 }, handler(self, self.play))
  self:play("CatmullRomBy")
end

---@param name string
function Actions:play(name)
  self:removeChildByName("stage") -- which also ends the task and the actions of the last one
  self.caption:setString(name)
  local stage, ship = cc.Node:create(), cc.Sprite:create(":resources:images/space_shooter/playerShip1_blue.png")
  stage:setPosition(740, 235)
  stage:addChild(ship)
  self:addChild(stage, 0, "stage")
  lunarcade.startTask(stage, function()
    lunarcade.waitForAction(ship:runAction(demonstrations[name](ship, stage)))
    lunarcade.wait(0.7)
    self:play(name)
  end)
end

return Actions
