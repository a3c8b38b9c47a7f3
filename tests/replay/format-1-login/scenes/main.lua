local Login = class("Login", cc.Scene)

function Login:ctor()
  local field = lunarcade.textField("", function(sender)
    print(sender:getString())
    cc.Director:getInstance():replaceScene(cc.Scene:create())
  end)
  field:setPasswordEnabled(true)
  field:setPosition(480, 270)
  self:addChild(field)

  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(function() print("login hears a key") end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self)
end

return Login
