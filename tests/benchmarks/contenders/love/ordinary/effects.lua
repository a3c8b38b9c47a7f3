-- The programs of ../../../effects.py, in its order. The count says which to play.

local kit = require("kit")

local graphics, frame = love.graphics, 0

graphics.setLineStyle("rough")
graphics.setLineWidth(2)

---@param count integer
---@param draw fun(x: number, y: number, index: integer)
---@param still boolean?
---@return function program
local function each(count, draw, still)
  return function()
    for index = 1, count do
      draw(10 + index * 37 % 780, 10 + (index * 91 + (still and 0 or frame)) % 580, index)
    end
  end
end

---@param draw fun(x: number, y: number)
---@return function program
local function redrawn(draw)
  return each(400, function(x, y)
    graphics.setColor(0, 1, 0)
    draw(x, y)
  end)
end

local part, floor = graphics.newQuad(0, 0, 4, 4, 16, 4), graphics.newCanvas(800, 600)
local stamp = each(50, function(x, y) graphics.draw(kit.image, kit.quads[0], x, y) end)

local PROGRAMS = {
  redrawn(function(x, y) graphics.circle("fill", x, y, 6, 24) end),
  redrawn(function(x, y) graphics.circle("fill", x, y, 5) end),
  redrawn(function(x, y) graphics.line(x, y, x + 14, y + 9) end),
  redrawn(function(x, y) graphics.rectangle("line", x, y, 16, 8) end),
  redrawn(function(x, y) graphics.circle("line", x, y, 6, 24) end),
  redrawn(function(x, y) graphics.polygon("fill", x, y, x + 8, y, x + 11, y + 7, x + 4, y + 12, x - 3, y + 7) end),
  each(500, function(x, y, index)
    graphics.setColor(1, 1, 1)
    graphics.draw(kit.image, kit.quads[0], x, y)
    graphics.setColor(0.3, 0, 0)
    graphics.rectangle("fill", x, y + 6, 16, 3)
    graphics.setColor(0, 1, 0)
    graphics.rectangle("fill", x, y + 6, (index + frame) % 16, 3)
  end),
  each(200, function(x, y, index)
    part:setViewport(0, 0, (index + frame) % 100 / 25, 4)
    graphics.draw(kit.image, part, x, y, 0, 4)
  end, true),
  each(200, function(x, y, index)
    graphics.setColor(0.8, 0.8, 0.4)
    graphics.arc("fill", x, y, 9, 0, (index + frame) % 100 / 50 * math.pi)
  end, true),
  each(50, function(_, _, index)
    local x = 10 + index * 15
    for age = 0, 28 do
      local y, before = 200 * math.sin(index + (frame - age) / 60), 200 * math.sin(index + (frame - age - 1) / 60)
      graphics.setColor(1, 1, 0.5, 0.8 - age / 37)
      graphics.polygon("fill", x - 2, 300 + y, x + 2, 300 + y, x + 2, 300 + before, x - 2, 300 + before)
    end
  end),
  function()
    floor:renderTo(stamp)
    graphics.draw(floor)
  end,
}

return { update = function() frame = frame + 1 end, draw = PROGRAMS[tonumber(arg[3])] }
