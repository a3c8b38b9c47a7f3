-- run.rec is a recording of this game, with a save from one earlier run. Neither may change.
local Main = class("Main", cc.Scene)

function Main:ctor()
  local runs = (lunarcade.saves.get("runs") or 0) + 1
  lunarcade.saves.set("runs", runs)
  local log = cc.Label:createWithCharMap("cells.png", 2, 2, 32) -- its size is the same on every system
  log:setString("run " .. runs)
  self:addChild(log, 1, "log")

  for name in pairs({ one = true, two = true, three = true }) do
    local sprite = cc.Sprite:create("cells.png")
    sprite:setPosition(math.random(200), #name * 10)
    sprite:runAction(cc.Spawn:create(
      cc.EaseSineOut:create(cc.MoveBy:create(0.5, cc.p(40, os.time() % 30))),
      cc.RotateBy:create(0.4, 90), cc.FadeTo:create(0.3, 100)
    ))
    self:addChild(sprite)
  end
  local marks = cc.DrawNode:create()
  self:addChild(marks, -1)

  local keys, touches = cc.EventListenerKeyboard:create(), cc.EventListenerTouchOneByOne:create()
  keys:registerScriptHandler(function()
    log:setString(log:getString() .. " key")
  end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  touches:registerScriptHandler(function(touch)
    log:setString(log:getString() .. " click")
    marks:drawSolidRect(cc.p(0, 0), touch:getLocation(), cc.c4f(1, 0, 0, 1))
  end, cc.Handler.EVENT_TOUCH_BEGAN)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(touches, self)
end

return Main
