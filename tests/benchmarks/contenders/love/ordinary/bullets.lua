local kit = require("kit")

local program, bullets = {}, {}

---@param dt number
function program.update(dt)
  for _ = 1, 30 do
    bullets[#bullets + 1] = { age = 0, dx = math.random() * 800 - 400, dy = math.random() * 600 - 300 }
  end
  kit.age(bullets, dt, 1)
end

function program.draw()
  for _, bullet in ipairs(bullets) do
    love.graphics.draw(kit.image, kit.quads[0], 400 + bullet.dx * bullet.age, 300 + bullet.dy * bullet.age)
  end
end

return program
