-- 8 parents hold 32, which hold 160, which hold the sprites. All 200 turn.

local dots = require("dots")

local uniform = dots.uniform

local Nested = class("Nested", cc.Scene)

---@param args { count: integer }
function Nested:ctor(args)
  self.parents = {}
  for _ = 1, 8 do
    local top = self:addParent(self, uniform(180, 620), uniform(180, 420))
    for _ = 1, 4 do
      local middle = self:addParent(top, uniform(-40, 40), uniform(-40, 40))
      for _ = 1, 5 do
        local bottom = self:addParent(middle, uniform(-40, 40), uniform(-40, 40))
        for _ = 1, args.count / 160 do
          dots.scatter(bottom):setPosition(uniform(-40, 40), uniform(-40, 40))
        end
      end
    end
  end
end

---@type fun(self: table, above: cc.Node, x: number, y: number): cc.Node
function Nested:addParent(above, x, y)
  local node = cc.Node:create()
  node:setPosition(x, y)
  above:addChild(node)
  table.insert(self.parents, { node = node, speed = uniform(-90, 90) })
  return node
end

---@param dt number
function Nested:update(dt)
  for _, parent in ipairs(self.parents) do
    parent.node:setRotation(parent.node:getRotation() + parent.speed * dt)
  end
end

return Nested
