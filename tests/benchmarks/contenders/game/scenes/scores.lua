-- 100 labels, all of which change in every frame.

local Scores = class("Scores", cc.Scene)

function Scores:ctor()
  self.labels, self.frame = {}, 0
  for index = 0, 99 do
    local label = cc.Label:createWithSystemFont("", "Arial", 12)
    label:setPosition(80 + index % 5 * 156, 20 + math.floor(index / 5) * 29)
    self:addChild(label)
    self.labels[index + 1] = label
  end
end

function Scores:update()
  self.frame = self.frame + 1
  for index, label in ipairs(self.labels) do
    label:setString("Score " .. self.frame * 7919 + index)
  end
end

return Scores
