-- 200 health bars, cleared and drawn again in each frame.

local Bars = class("Bars", cc.Scene)

function Bars:ctor()
  self.bars, self.frame = cc.DrawNode:create(), 0
  self:addChild(self.bars)
end

function Bars:update()
  self.frame = self.frame + 1
  self.bars:clear()
  for index = 1, 200 do
    local x, y = index * 37 % 780, (index * 91 + self.frame) % 590
    self.bars:drawSolidRect(cc.p(x, y), cc.p(x + 16, y + 3), cc.c4f(0.3, 0, 0, 1))
    self.bars:drawSolidRect(cc.p(x, y), cc.p(x + (index + self.frame) % 16, y + 3), cc.c4f(0, 1, 0, 1))
  end
end

return Bars
