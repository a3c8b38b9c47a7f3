-- In every frame, the scene is replaced by a new one.

local dots = require("dots")

local Rebuilt = class("Rebuilt", cc.Scene)

---@param args { count: integer }
function Rebuilt:ctor(args)
  self.count = args.count
  for _ = 1, args.count do
    dots.scatter(self)
  end
end

function Rebuilt:update()
  cc.Director:getInstance():replaceScene(lunarcade.scene("rebuilt", { count = self.count }))
end

return Rebuilt
