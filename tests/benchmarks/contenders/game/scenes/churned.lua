-- In every frame, the oldest fiftieth of the sprites is removed, and as many are made.

local dots = require("dots")

local Churned = class("Churned", cc.Scene)

---@param args { count: integer }
function Churned:ctor(args)
  self.ring, self.oldest = {}, 1
  for index = 1, args.count do
    self.ring[index] = dots.new(self)
  end
end

function Churned:update()
  local ring, oldest = self.ring, self.oldest
  for _ = 1, #ring / 50 do
    ring[oldest].sprite:removeFromParent()
    ring[oldest] = dots.new(self)
    oldest = oldest % #ring + 1
  end
  self.oldest = oldest
end

return Churned
