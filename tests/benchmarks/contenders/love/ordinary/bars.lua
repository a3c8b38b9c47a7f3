local graphics = love.graphics

local program, frame = {}, 0

function program.update() frame = frame + 1 end

function program.draw()
  for index = 1, 200 do
    local x, y = index * 37 % 780, (index * 91 + frame) % 590
    graphics.setColor(0.3, 0, 0)
    graphics.rectangle("fill", x, y, 16, 3)
    graphics.setColor(0, 1, 0)
    graphics.rectangle("fill", x, y, (index + frame) % 16, 3)
  end
end

return program
