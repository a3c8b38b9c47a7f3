-- 5 damage numbers a frame, which rise and fade for a second.

local Numbers = class("Numbers", cc.Scene)

function Numbers:update()
  for _ = 1, 5 do
    local number = cc.Label:createWithSystemFont(tostring(math.random(10, 999)), "Arial", 12)
    number:setPosition(math.random() * 800, math.random() * 560)
    self:addChild(number)
    local drift = cc.Spawn:create(cc.MoveBy:create(1, cc.p(0, 40)), cc.FadeOut:create(1))
    number:runAction(cc.Sequence:create(drift, cc.RemoveSelf:create()))
  end
end

return Numbers
