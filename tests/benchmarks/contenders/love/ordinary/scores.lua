local program, frame = {}, 0

function program.update() frame = frame + 1 end

function program.draw()
  for index = 0, 99 do
    love.graphics.print("Score " .. frame * 7919 + index, 20 + index % 5 * 156, 20 + math.floor(index / 5) * 29)
  end
end

return program
