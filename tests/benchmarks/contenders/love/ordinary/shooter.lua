local kit = require("kit")

local program, ships, shots = {}, {}, {}

---@param dt number
function program.update(dt)
  while #ships < 150 do
    ships[#ships + 1] = { x = math.random() * 800, y = 300 + math.random() * 300 }
  end
  for _ = 1, 2 do
    shots[#shots + 1] = { x = math.random() * 800, y = 0 }
  end
  for _, ship in ipairs(ships) do
    ship.x = (ship.x + 40 * dt) % 800
  end
  for index = #shots, 1, -1 do
    local shot = shots[index]
    shot.y = shot.y + 600 * dt
    local spent = shot.y > 600
    for place, ship in ipairs(ships) do
      if math.abs(ship.x - shot.x) <= 8 and math.abs(ship.y - shot.y) <= 8 then
        table.remove(ships, place)
        spent = true
        break
      end
    end
    if spent then table.remove(shots, index) end
  end
end

function program.draw()
  for _, ship in ipairs(ships) do
    love.graphics.draw(kit.image, kit.quads[1], ship.x, ship.y, 0, 3, 3, 2, 2)
  end
  for _, shot in ipairs(shots) do
    love.graphics.draw(kit.image, kit.quads[0], shot.x, shot.y, 0, 1, 1, 2, 2)
  end
end

return program
