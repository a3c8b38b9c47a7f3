local kit = require("kit")

local program, walkers = {}, {}

for index = 1, 1500 do
  walkers[index] = kit.walker()
  walkers[index].age = math.random()
end

---@param dt number
function program.update(dt)
  for _, walker in ipairs(walkers) do
    kit.walk(walker, dt)
  end
end

function program.draw()
  for _, walker in ipairs(walkers) do
    local quad = kit.quads[math.floor(walker.age * 10) % 4]
    love.graphics.draw(kit.image, quad, walker.x, walker.y, 0, walker.vx < 0 and -1 or 1, 1, 2, 2)
  end
end

return program
