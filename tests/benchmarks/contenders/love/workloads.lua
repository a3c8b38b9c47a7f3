-- The workloads, each written as LÖVE's users would for speed.

local graphics = love.graphics

---@class Workload
---@field update fun(dt: number)
---@field draw fun()
---@field each_centre fun(visit: fun(x: number, y: number))
---@field works_in_draw boolean? whether `draw` is more than one call to the driver

local workloads = {} ---@type table<string, fun(count: integer): Workload>

local pixels = love.image.newImageData(2, 2)
pixels:mapPixel(function() return 1, 1, 1, 1 end)
local image = graphics.newImage(pixels)

---@type fun(low: number, high: number): number
local function uniform(low, high) return low + (high - low) * math.random() end

---@param count integer
---@param usage "static"|"stream"
---@param step fun(batch: table, dots: table[], dt: number)
---@return Workload
local function batched(count, usage, step)
  local batch, dots = graphics.newSpriteBatch(image, count, usage), {}
  for index = 1, count do
    local x, y = uniform(20, 780), uniform(20, 580)
    dots[index] = {
      x = x, y = y, vx = uniform(-90, 90), vy = uniform(-90, 90),
      x0 = x, y0 = y, length = uniform(0.3, 1.3), now = 0,
    }
    batch:add(x, y, 0, 1, 1, 1, 1)
  end
  return {
    update = function(dt) step(batch, dots, dt) end,
    draw = function() graphics.draw(batch) end,
    each_centre = function(visit)
      for _, dot in ipairs(dots) do
        visit(dot.x, dot.y)
      end
    end,
  }
end

function workloads.still(count) return batched(count, "static", function() end) end

function workloads.moved(count)
  return batched(count, "stream", function(batch, dots, dt)
    for index = 1, #dots do
      local dot = dots[index]
      local x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
      if x < 5 or x > 795 then dot.vx = -dot.vx end
      if y < 5 or y > 595 then dot.vy = -dot.vy end
      dot.x, dot.y = x, y
      batch:set(index, x, y, 0, 1, 1, 1, 1)
    end
  end)
end

function workloads.eased(count)
  return batched(count, "stream", function(batch, dots, dt)
    for index = 1, #dots do
      local dot = dots[index]
      dot.now = (dot.now + dt / dot.length) % 2
      local part = (0.5 - 0.5 * math.cos(math.pi * dot.now)) / 9
      dot.x, dot.y = dot.x0 + dot.vx * part, dot.y0 + dot.vy * part
      batch:set(index, dot.x, dot.y, 0, 1, 1, 1, 1)
    end
  end)
end

function workloads.churned(count)
  local oldest = 1
  return batched(count, "stream", function(batch, dots)
    for _ = 1, count / 50 do
      dots[oldest] = { x = uniform(20, 780), y = uniform(20, 580) }
      batch:set(oldest, dots[oldest].x, dots[oldest].y, 0, 1, 1, 1, 1)
      oldest = oldest % count + 1
    end
  end)
end

function workloads.nested(count)
  local parents = {}
  local function grow(width, ...)
    local children = {}
    for index = 1, width do
      local child = { x = uniform(-40, 40), y = uniform(-40, 40) }
      if ... then
        child.angle, child.speed, child.children = 0, math.rad(uniform(-90, 90)), grow(...)
        parents[#parents + 1] = child
      end
      children[index] = child
    end
    return children
  end
  local tops = grow(8, 4, 5, count / 160)
  for _, top in ipairs(tops) do
    top.x, top.y = uniform(180, 620), uniform(180, 420)
  end
  local function walk(nodes, leaf)
    for index = 1, #nodes do
      local node = nodes[index]
      if node.children then
        graphics.push()
        graphics.translate(node.x, node.y)
        graphics.rotate(node.angle)
        walk(node.children, leaf)
        graphics.pop()
      else
        leaf(node.x, node.y)
      end
    end
  end
  local function draw_dot(x, y) graphics.draw(image, x, y, 0, 1, 1, 1, 1) end
  return {
    update = function(dt)
      for _, parent in ipairs(parents) do
        parent.angle = parent.angle + parent.speed * dt
      end
    end,
    draw = function() walk(tops, draw_dot) end,
    each_centre = function(visit) walk(tops, function(x, y) visit(graphics.transformPoint(x, y)) end) end,
    works_in_draw = true,
  }
end

return workloads
