-- Every sprite moves in every frame.

local dots = require("dots")

local Moved = class("Moved", cc.Scene)

---@param args { count: integer }
function Moved:ctor(args)
  self.dots = {}
  for index = 1, args.count do
    self.dots[index] = dots.new(self)
  end
end

---@param dt number
function Moved:update(dt) dots.move(self.dots, dt) end

return Moved
