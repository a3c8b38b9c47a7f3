local Backdrop = require("parts.backdrop")
local art = require("parts.art")
local effects = require("parts.effects")
local ui = require("parts.ui")

---@class GameOver: cc.Scene
local GameOver = class("GameOver", cc.Scene)

---@param name string
---@return function
local function goTo(name)
  return function()
    cc.Director:getInstance():replaceScene(cc.TransitionSlideInR:create(0.4, lunarcade.scene(name)))
  end
end

---@param args { score: integer, wave: integer, best: integer } `best` is from before this game
function GameOver:ctor(args)
  local verdict = args.score > args.best and "A NEW BEST" or "BEST " .. args.best
  effects.sound(args.score > args.best and "secret4" or "gameover3")
  self:addChild(Backdrop.new())
  ui.text(self, "GAME OVER", 72, 420, art.fire)
  local score = ui.text(self, "0", 56, 325)
  lunarcade.startTask(self, function()
    local count = cc.ActionFloat:create(1.6, 0, args.score, function(value) score:setString(math.floor(value)) end)
    lunarcade.waitForAction(score:runAction(cc.EaseSineOut:create(count)))
    effects.spring(ui.text(self, "WAVE " .. args.wave .. "     " .. verdict, 20, 270, art.blue))
  end)
  ui.menu(self, 150, { { "PLAY AGAIN", goTo("play") }, { "TITLE", goTo("title") } })
end

return GameOver
