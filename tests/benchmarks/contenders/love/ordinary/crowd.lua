local kit = require("kit")

local program, walkers = {}, {}

for index = 1, 2000 do
  walkers[index] = kit.walker()
  walkers[index].delay = 0.08 + math.random() * 0.04
end

---@type fun(a: table, b: table): boolean
local function is_behind(a, b) return a.y < b.y end

---@param dt number
function program.update(dt)
  for _, walker in ipairs(walkers) do
    kit.walk(walker, dt)
  end
  table.sort(walkers, is_behind)
end

function program.draw()
  for _, walker in ipairs(walkers) do
    local quad = kit.quads[math.floor(walker.age / walker.delay) % 4]
    love.graphics.draw(kit.image, quad, walker.x, walker.y, 0, walker.vx < 0 and -1 or 1, 1, 2, 2)
  end
end

return program
