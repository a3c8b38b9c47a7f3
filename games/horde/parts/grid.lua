-- Sorts round things into square cells, so that finding what is near costs little in a crowd.

local floor, sqrt = math.floor, math.sqrt

local CELL = 40 -- wider than all but the few giants
local ROW = 4096 -- what a cell's key grows by from one row to the next
local ONWARD = { 1, ROW - 1, ROW, ROW + 1 } -- half of the neighbours, so that each pair meets once

---Where something stands, and how much room it takes.
---@alias Body { x: number, y: number, radius: number, weight: number, owner: Enemy }

---@class Grid
local Grid = class("Grid")

---@param bodies Body[]
function Grid:ctor(bodies)
  self.cells, self.keys, self.giants = {}, {}, {}
  for _, body in ipairs(bodies) do
    local key = floor(body.y / CELL) * ROW + floor(body.x / CELL)
    local cell = body.radius > CELL / 2 and self.giants or self.cells[key]
    if cell then
      cell[#cell + 1] = body
    else
      self.cells[key], self.keys[#self.keys + 1] = { body }, key
    end
  end
end

---@type fun(found: Enemy[], cell: Body[], x: number, y: number, radius: number)
local function gather(found, cell, x, y, radius)
  for _, body in ipairs(cell) do
    local dx, dy, reach = body.x - x, body.y - y, body.radius + radius
    if dx * dx + dy * dy < reach * reach and not body.owner.gone then found[#found + 1] = body.owner end
  end
end

---Return the living enemies that touch a circle.
---@param x number
---@param y number
---@param radius number
---@return Enemy[]
function Grid:touching(x, y, radius)
  local found, reach = {}, radius + CELL / 2
  for row = floor((y - reach) / CELL), floor((y + reach) / CELL) do
    for column = floor((x - reach) / CELL), floor((x + reach) / CELL) do
      local cell = self.cells[row * ROW + column]
      if cell then gather(found, cell, x, y, radius) end
    end
  end
  gather(found, self.giants, x, y, radius)
  return found
end

---Return the living enemy nearest to a place, if one is in range.
---@param place Place
---@param range number
---@param except table<Enemy, any>?
---@return Enemy?
function Grid:nearest(place, range, except)
  local best, least = nil, math.huge
  for step = 1, 3 do
    for _, enemy in ipairs(self:touching(place.x, place.y, range * step / 3)) do
      local distance = (enemy.body.x - place.x) ^ 2 + (enemy.body.y - place.y) ^ 2
      if distance < least and not (except and except[enemy]) then best, least = enemy, distance end
    end
    if best then return best end
  end
end

---@type fun(body: Body, others: Body[], first: integer, firmness: number)
local function shove(body, others, first, firmness)
  for index = first, #others do
    local other = others[index]
    local dx, dy, reach = other.x - body.x, other.y - body.y, body.radius + other.radius
    local square = dx * dx + dy * dy
    if square < reach * reach then
      local push = firmness * (reach / (sqrt(square) + 0.01) - 1) / (body.weight + other.weight)
      body.x, body.y = body.x - dx * push * other.weight, body.y - dy * push * other.weight
      other.x, other.y = other.x + dx * push * body.weight, other.y + dy * push * body.weight
    end
  end
end

---Push apart the bodies that overlap.
---@param firmness number the share of an overlap that is undone
function Grid:separate(firmness)
  for _, key in ipairs(self.keys) do
    local cell = self.cells[key]
    for index, body in ipairs(cell) do
      shove(body, cell, index + 1, firmness)
      shove(body, self.giants, 1, firmness)
    end
    for _, offset in ipairs(ONWARD) do
      local neighbours = self.cells[key + offset]
      if neighbours then
        for _, body in ipairs(cell) do
          shove(body, neighbours, 1, firmness)
        end
      end
    end
  end
end

return Grid
