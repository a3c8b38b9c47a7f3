-- About 100 shots, each of whose bounding box is tested against those of 150 ships in every frame.

local Shooter = class("Shooter", cc.Scene)

function Shooter:ctor()
  self.ships, self.shots = cc.Node:create(), cc.Node:create()
  self:addChild(self.ships)
  self:addChild(self.shots)
end

function Shooter:spawn()
  while self.ships:getChildrenCount() < 150 do
    local ship = cc.Sprite:create("f1.png")
    ship:setScale(3)
    ship:setPosition(math.random() * 800, 300 + math.random() * 300)
    self.ships:addChild(ship)
  end
  for _ = 1, 2 do
    local shot = cc.Sprite:create("f0.png")
    shot:setPosition(math.random() * 800, 0)
    self.shots:addChild(shot)
  end
end

---@param dt number
function Shooter:update(dt)
  self:spawn()
  for _, ship in ipairs(self.ships:getChildren()) do
    ship:setPositionX((ship:getPositionX() + 40 * dt) % 800)
  end
  for _, shot in ipairs(self.shots:getChildren()) do
    shot:setPositionY(shot:getPositionY() + 600 * dt)
    local box, spent = shot:getBoundingBox(), shot:getPositionY() > 600
    for _, ship in ipairs(self.ships:getChildren()) do
      if cc.rectIntersectsRect(box, ship:getBoundingBox()) then
        ship:removeFromParent()
        spent = true
        break
      end
    end
    if spent then shot:removeFromParent() end
  end
end

return Shooter
