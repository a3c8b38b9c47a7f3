-- The workloads of sprites.py, each written as LÖVE's users would for speed.

local graphics = love.graphics

---@class Workload
---@field update fun(dt: number)
---@field draw fun()
---@field each_centre fun(visit: fun(x: number, y: number))?
---@field works_in_draw boolean? whether `draw` is more than one call to the driver

local workloads = {} ---@type table<string, fun(count: integer, moving: boolean?): Workload>

local pixels = love.image.newImageData(2, 2)
pixels:mapPixel(function() return 1, 1, 1, 0.8 end)
local image = graphics.newImage(pixels)

---@type fun(low: number, high: number): number
local function uniform(low, high) return low + (high - low) * math.random() end

---@return table
local function new_dot()
  return { x = uniform(20, 780), y = uniform(20, 580), vx = uniform(-90, 90), vy = uniform(-90, 90) }
end

---@param count integer
---@param usage "static"|"stream"
---@param make fun(): table
---@param step fun(batch: table, dots: table[], dt: number)
---@return Workload
local function batched(count, usage, make, step)
  local batch, dots = graphics.newSpriteBatch(image, count, usage), {}
  for index = 1, count do
    dots[index] = make()
    batch:add(dots[index].x, dots[index].y, 0, 1, 1, 1, 1)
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

---@type fun(batch: table, dots: table[], dt: number)
local function move(batch, dots, dt)
  for index = 1, #dots do
    local dot = dots[index]
    local x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
    if x < 5 or x > 795 then dot.vx = -dot.vx end
    if y < 5 or y > 595 then dot.vy = -dot.vy end
    dot.x, dot.y = x, y
    batch:set(index, x, y, 0, 1, 1, 1, 1)
  end
end

function workloads.still(count) return batched(count, "static", new_dot, function() end) end

function workloads.moved(count) return batched(count, "stream", new_dot, move) end

function workloads.eased(count)
  local function new_tween()
    local x, y = uniform(20, 780), uniform(20, 580)
    local dx, dy = uniform(-10, 10), uniform(-10, 10)
    return { x = x, y = y, x0 = x, y0 = y, dx = dx, dy = dy, length = uniform(0.3, 1.3), now = 0 }
  end
  return batched(count, "stream", new_tween, function(batch, tweens, dt)
    for index = 1, #tweens do
      local tween = tweens[index]
      tween.now = (tween.now + dt / tween.length) % 2
      local part = 0.5 - 0.5 * math.cos(math.pi * tween.now)
      tween.x, tween.y = tween.x0 + tween.dx * part, tween.y0 + tween.dy * part
      batch:set(index, tween.x, tween.y, 0, 1, 1, 1, 1)
    end
  end)
end

function workloads.churned(count, moving)
  local oldest = 1
  return batched(count, "stream", new_dot, function(batch, dots, dt)
    for _ = 1, count / 50 do
      dots[oldest] = new_dot()
      batch:set(oldest, dots[oldest].x, dots[oldest].y, 0, 1, 1, 1, 1)
      oldest = oldest % count + 1
    end
    if moving then move(batch, dots, dt) end
  end)
end

function workloads.swarming(count) return workloads.churned(count, true) end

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
