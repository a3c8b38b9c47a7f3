-- The first screen. Enter, Space or a click starts the game.

local look = require("look")

---@class Title: cc.Scene
local Title = class("Title", cc.Scene)

function Title:ctor()
  local middle = look.width / 2
  look.addSky(self)

  local star = cc.Sprite:create(":resources:images/items/star.png")
  star:setPosition(middle, 420)
  star:runAction(cc.RepeatForever:create(cc.RotateBy:create(8, 360)))
  self:addChild(star)

  local text = cc.FileUtils:getInstance():getStringFromFile("title.txt"):match("[^\r\n]*")
  local name = look.addText(self, text, 72, middle, 320)
  name:setScale(math.min(1, 880 / name:getContentSize().width))
  name:setColor(look.gold)
  look.addText(self, "Best " .. lunarcade.saves.get("best", 0), 22, middle, 245)
  look.addText(self, "Arrows: catch the stars     P: pause", 16, middle, 50)

  local play = cc.MenuItemLabel:create(cc.Label:createWithTTF("Play", look.font, 36))
  play:registerScriptTapHandler(function() self:start() end)
  play:runAction(cc.RepeatForever:create(cc.Sequence:create(cc.ScaleTo:create(0.6, 1.1), cc.ScaleTo:create(0.6, 1))))
  local menu = cc.Menu:create(play)
  menu:setPosition(middle, 160)
  self:addChild(menu)
  lunarcade.focus(menu)
  lunarcade.setFocusColor(play, nil)
end

function Title:start()
  cc.Director:getInstance():replaceScene(cc.TransitionFade:create(0.5, lunarcade.scene("play")))
end

return Title
