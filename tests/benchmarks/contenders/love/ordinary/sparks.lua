local kit = require("kit")

local program, bursts = {}, {}

---@param dt number
function program.update(dt)
  local sparks = love.graphics.newParticleSystem(kit.image, 60)
  sparks:setQuads(kit.quads[0])
  sparks:setParticleLifetime(0.5)
  sparks:setSpeed(60, 140)
  sparks:setSpread(2 * math.pi)
  sparks:setLinearAcceleration(0, 100)
  sparks:setColors(1, 1, 1, 1, 1, 1, 1, 0)
  sparks:emit(60)
  bursts[#bursts + 1] = { age = 0, sparks = sparks, x = 80 + math.random() * 640, y = 80 + math.random() * 440 }
  for _, burst in ipairs(bursts) do
    burst.sparks:update(dt)
  end
  kit.age(bursts, dt, 0.5)
end

function program.draw()
  for _, burst in ipairs(bursts) do
    love.graphics.draw(burst.sparks, burst.x, burst.y)
  end
end

return program
