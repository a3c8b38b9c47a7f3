-- Sprites that do nothing.

local dots = require("dots")

local Still = class("Still", cc.Scene)

---@param args { count: integer }
function Still:ctor(args)
  for _ = 1, args.count do
    dots.scatter(self)
  end
end

return Still
