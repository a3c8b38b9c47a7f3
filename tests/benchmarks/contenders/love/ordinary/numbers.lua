local kit = require("kit")

local program, numbers = {}, {}

---@param dt number
function program.update(dt)
  for _ = 1, 5 do
    local text = tostring(math.random(10, 999))
    numbers[#numbers + 1] = { age = 0, x = math.random() * 800, y = 40 + math.random() * 560, text = text }
  end
  kit.age(numbers, dt, 1)
end

function program.draw()
  for _, number in ipairs(numbers) do
    love.graphics.setColor(1, 1, 1, 1 - number.age)
    love.graphics.print(number.text, number.x, number.y - 40 * number.age)
  end
end

return program
