-- 1,500 walkers, whose frames are looked up in the cache and set by hand.

local Walkers = class("Walkers", cc.Scene)

function Walkers:ctor()
  for frame = 0, 3 do
    local image = cc.SpriteFrame:create("f" .. frame .. ".png", cc.rect(0, 0, 4, 4))
    cc.SpriteFrameCache:getInstance():addSpriteFrame(image, "walk" .. frame)
  end
  self.walkers = {}
  for index = 1, 1500 do
    local walker = cc.Sprite:createWithSpriteFrameName("walk0")
    walker.vx, walker.vy, walker.age = math.random() * 200 - 100, math.random() * 200 - 100, math.random()
    walker:setPosition(math.random() * 800, math.random() * 600)
    self:addChild(walker)
    self.walkers[index] = walker
  end
end

---@param dt number
function Walkers:update(dt)
  local cache = cc.SpriteFrameCache:getInstance()
  for _, walker in ipairs(self.walkers) do
    local x, y = walker:getPosition()
    x, y, walker.age = x + walker.vx * dt, y + walker.vy * dt, walker.age + dt
    if x < 0 or x > 800 then walker.vx = -walker.vx end
    if y < 0 or y > 600 then walker.vy = -walker.vy end
    walker:setPosition(cc.p(x, y))
    walker:setScaleX(walker.vx < 0 and -1 or 1)
    walker:setSpriteFrame(cache:getSpriteFrame("walk" .. math.floor(walker.age * 10) % 4))
  end
end

return Walkers
