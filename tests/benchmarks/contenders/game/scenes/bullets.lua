-- 30 shots a frame, each flying for a second under an action that then removes it.

local Bullets = class("Bullets", cc.Scene)

function Bullets:update()
  for _ = 1, 30 do
    local bullet = cc.Sprite:create("f0.png")
    bullet:setPosition(400, 300)
    self:addChild(bullet)
    local flight = cc.MoveTo:create(1, cc.p(math.random() * 800, math.random() * 600))
    bullet:runAction(cc.Sequence:create(flight, cc.RemoveSelf:create()))
  end
end

return Bullets
