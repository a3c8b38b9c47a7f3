local kit = require("kit")

local graphics = love.graphics

local program, turrets, time = {}, {}, 0

local deck = love.math.newTransform()
for index = 1, 300 do
  turrets[index] = { x = math.random() * 400 - 200, y = math.random() * 400 - 200, angle = 0 }
end

---@param dt number
function program.update(dt)
  time = time + dt
  deck:setTransformation(400, 300, math.rad(10 * time))
  local target_x, target_y = 400 + 300 * math.cos(time), 300 + 200 * math.sin(time)
  for _, turret in ipairs(turrets) do
    local x, y = deck:inverseTransformPoint(target_x, target_y)
    turret.angle = math.atan2(y - turret.y, x - turret.x)
    local world_x, world_y = deck:transformPoint(turret.x, turret.y)
    turret.in_range = (world_x - target_x) ^ 2 + (world_y - target_y) ^ 2 < 200 ^ 2
  end
end

function program.draw()
  graphics.push()
  graphics.applyTransform(deck)
  for _, turret in ipairs(turrets) do
    graphics.setColor(1, 1, 1)
    graphics.draw(kit.image, kit.quads[1], turret.x, turret.y, 0, 1, 1, 2, 2)
    graphics.setColor(1, 1, 1, turret.in_range and 1 or 0.8)
    graphics.draw(kit.image, kit.quads[2], turret.x, turret.y, turret.angle, 3, 0.5, 0, 2)
  end
  graphics.pop()
end

return program
