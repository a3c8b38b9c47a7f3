local kit = require("kit")

local program, frame = {}, 0

local scenery = love.graphics.newSpriteBatch(kit.image, 10000, "static")
for _ = 1, 10000 do
  scenery:add(kit.quads[1], math.random() * 800, math.random() * 600)
end

function program.update() frame = frame + 1 end

function program.draw()
  love.graphics.draw(scenery)
  love.graphics.draw(kit.image, kit.quads[2], frame % 800, 300)
  love.graphics.print(tostring(frame), 40, 20)
end

return program
