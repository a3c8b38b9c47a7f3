-- Play a workload on LÖVE: `love . WORKLOAD SPRITES`. ../conversation.py describes the talk.

local STEP = 1 / 60

local graphics, now = love.graphics, love.timer.getTime

---@param numbers number[]
local function answer(numbers)
  io.write(table.concat(numbers, " "), "\n")
  io.flush()
end

function love.run()
  local workload = require("workloads")[arg[2]](tonumber(arg[3]))
  answer({})
  for line in io.lines() do
    local order, argument = line:match("^(%a+) (.*)")
    local numbers = {}
    if order == "frames" then
      for _ = 1, tonumber(argument) do
        local started = now()
        love.event.pump()
        workload.update(STEP)
        local updated = now()
        graphics.clear()
        local cleared = now()
        workload.draw()
        local before = updated - started + (workload.works_in_draw and now() - cleared or 0)
        graphics.present()
        numbers[#numbers + 1] = now() - started
        numbers[#numbers + 1] = before
      end
    else
      graphics.clear()
      workload.draw()
      graphics.captureScreenshot(function(picture)
        local file = assert(io.open(argument, "wb"))
        file:write(picture:encode("png"):getString())
        file:close()
      end)
      graphics.present()
      workload.each_centre(function(x, y)
        numbers[#numbers + 1] = x
        numbers[#numbers + 1] = 600 - y
      end)
    end
    answer(numbers)
  end
  return function() return 0 end
end
