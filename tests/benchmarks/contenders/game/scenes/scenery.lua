-- 10,000 sprites stand still, while one comes and goes in each frame and a score changes.

local Scenery = class("Scenery", cc.Scene)

function Scenery:ctor()
  for _ = 1, 10000 do
    local sprite = cc.Sprite:create("f1.png")
    sprite:setPosition(math.random() * 800, math.random() * 600)
    self:addChild(sprite)
  end
  self.score, self.frame = cc.Label:createWithSystemFont("0", "Arial", 12), 0
  self.score:setPosition(40, 580)
  self:addChild(self.score)
end

function Scenery:update()
  self.frame = self.frame + 1
  self.score:setString(tostring(self.frame))
  if self.spark then self.spark:removeFromParent() end
  self.spark = cc.Sprite:create("f2.png")
  self.spark:setPosition(self.frame % 800, 300)
  self:addChild(self.spark)
end

return Scenery
