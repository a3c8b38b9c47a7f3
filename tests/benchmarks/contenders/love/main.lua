-- Play a workload on LÖVE: `love . WORKLOAD COUNT`. ../conversation.py describes the talk.

local ffi = require("ffi")

local STEP = 1 / 60
local CLOCK_THREAD_CPUTIME_ID = 3

ffi.cdef("int clock_gettime(int clock, long *time);")

local graphics, time = love.graphics, ffi.new("long[2]")

---@return number seconds of this thread's processor time
local function now()
  ffi.C.clock_gettime(CLOCK_THREAD_CPUTIME_ID, time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

---@param numbers number[]
local function answer(numbers)
  io.write(table.concat(numbers, " "), "\n")
  io.flush()
end

function love.run()
  local make = require("workloads")[arg[2]]
  local workload = make and make(tonumber(arg[3])) or require("ordinary." .. arg[2]) ---@type Workload
  answer({})
  for line in io.lines() do
    local order, argument = line:match("^(%a+) ?(.*)")
    local numbers = {}
    if order == "frames" then
      for frame = 1, tonumber(argument) do
        local started = now()
        love.event.pump()
        workload.update(STEP)
        local updated = now()
        graphics.clear()
        local cleared = now()
        workload.draw()
        numbers[frame] = updated - started + (workload.works_in_draw and now() - cleared or 0)
        graphics.present()
      end
    elseif order == "picture" then
      graphics.clear()
      workload.draw()
      graphics.captureScreenshot(function(picture)
        local file = assert(io.open(argument, "wb"))
        file:write(picture:encode("png"):getString())
        file:close()
      end)
      graphics.present()
    else
      workload.each_centre(function(x, y)
        numbers[#numbers + 1] = x
        numbers[#numbers + 1] = 600 - y
      end)
    end
    answer(numbers)
  end
  return function() return 0 end
end
