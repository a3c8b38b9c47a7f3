local S = class("S", cc.Scene)
function S:ctor()
  for i = 1, 12 do
    local s = cc.Sprite:create("f0.png") s:setPosition(20 * i, 40) self:addChild(s)
    local an = cc.Animation:create()
    for k = 0, 2 do an:addSpriteFrameWithFile("f" .. k .. ".png") end
    an:setDelayPerUnit(0.05 + i / 100)
    performWithDelay(s, function() s:stopActionByTag(4) end, 0.1 * i)
    s:runAction(cc.RepeatForever:create(cc.Animate:create(an)))
    s:runAction(cc.JumpBy:create(2, cc.p(10, 0), 30, 3)):setTag(4)
    s:runAction(cc.EaseExponentialIn:create(cc.MoveBy:create(0.5, cc.p(0, 60))))
    s:runAction(cc.Blink:create(0.4, 2))
  end
end
return S
