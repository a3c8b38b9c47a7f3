-- Every sprite runs an eased move there and back. Their times differ, so some turn in every frame.

local dots = require("dots")

local Eased = class("Eased", cc.Scene)

---@param args { count: integer }
function Eased:ctor(args)
  for _ = 1, args.count do
    local move = cc.MoveBy:create(dots.uniform(0.3, 1.3), cc.p(dots.uniform(-10, 10), dots.uniform(-10, 10)))
    local there = cc.EaseSineInOut:create(move)
    dots.scatter(self):runAction(cc.RepeatForever:create(cc.Sequence:create(there, there:reverse())))
  end
end

return Eased
