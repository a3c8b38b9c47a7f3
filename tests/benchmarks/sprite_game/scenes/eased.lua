-- Every sprite runs an eased move there and back. Their times differ, so some turn in every frame.

local Eased = class("Eased", cc.Scene)

---@param args { starts: number[][] }
function Eased:ctor(args)
  for _, start in ipairs(args.starts) do
    local sprite = cc.Sprite:create("dot.png")
    sprite:setPosition(start[1], start[2])
    self:addChild(sprite)
    local move = cc.MoveBy:create(0.3 + math.random(), cc.p(start[3] / 9, start[4] / 9))
    local there = cc.EaseSineInOut:create(move)
    sprite:runAction(cc.RepeatForever:create(cc.Sequence:create(there, there:reverse())))
  end
end

return Eased
