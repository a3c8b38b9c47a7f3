local kit = require("kit")

local graphics = love.graphics

local program, enemies, time = {}, {}, 0

---@param dt number
function program.update(dt)
  time = time + dt
  for _ = 1, 4 do
    enemies[#enemies + 1] = { age = 0, x = 60 + math.random() * 600, y = 60 + math.random() * 480 }
  end
  for _, enemy in ipairs(enemies) do
    enemy.x = enemy.x + 30 * dt
  end
  kit.age(enemies, dt, 2)
end

function program.draw()
  graphics.push()
  graphics.translate(40 * math.sin(time), 40 * math.cos(time))
  for _, enemy in ipairs(enemies) do
    graphics.setColor(0.25, 0.25, 0.25, 0.5)
    graphics.draw(kit.image, kit.quads[0], enemy.x, enemy.y + 3, 0, 2, 1, 2, 2)
    graphics.setColor(1, 1, 1)
    graphics.draw(kit.image, kit.quads[1], enemy.x, enemy.y, 0, 1, 1, 2, 2)
    graphics.setColor(0, 1, 0)
    graphics.draw(kit.image, kit.quads[2], enemy.x, enemy.y - 5, 0, 3 * (1 - enemy.age / 2), 0.5, 2, 2)
  end
  graphics.pop()
end

return program
