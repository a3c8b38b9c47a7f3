local kit = require("kit")

local program, lamps = {}, {}

for index = 1, 2000 do
  local interval = 0.1 + math.random() * 0.4
  lamps[index] = { x = math.random() * 800, y = math.random() * 600, interval = interval, waited = 0, alpha = 1 }
end

---@param dt number
function program.update(dt)
  for _, lamp in ipairs(lamps) do
    lamp.waited = lamp.waited + dt
    if lamp.waited >= lamp.interval then
      lamp.waited, lamp.alpha = lamp.waited - lamp.interval, math.random(100, 255) / 255
      lamp.x = (lamp.x + 4) % 800
    end
  end
end

function program.draw()
  for _, lamp in ipairs(lamps) do
    love.graphics.setColor(1, 1, 1, lamp.alpha)
    love.graphics.draw(kit.image, kit.quads[0], lamp.x, lamp.y, 0, 1, 1, 2, 2)
  end
end

return program
