-- Sorts round things into square cells, so that finding what is near costs little in a crowd.

local floor, sqrt = math.floor, math.sqrt

local CELL = 40 -- wider than all but the few giants
local ROW = 4096 -- what a cell's key grows by from one row to the next

---Where an enemy stands, and how much room it takes. `next` is another body in the same cell.
---@alias Body { x: number, y: number, radius: number, weight: number, owner: Enemy, cell: any, next: Body? }

---@class Grid
local Grid = class("Grid")

---@param bodies Body[]
function Grid:ctor(bodies)
  local first = {}
  for _, body in ipairs(bodies) do
    body.cell = body.radius > CELL / 2 and "giants" or floor(body.y / CELL) * ROW + floor(body.x / CELL)
    body.next, first[body.cell] = first[body.cell], body
  end
  self.bodies, self.first = bodies, first
end

---@type fun(found: Enemy[], body: Body?, x: number, y: number, radius: number)
local function gather(found, body, x, y, radius)
  while body do
    local dx, dy, reach = body.x - x, body.y - y, body.radius + radius
    if dx * dx + dy * dy < reach * reach and not body.owner.gone then found[#found + 1] = body.owner end
    body = body.next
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
      gather(found, self.first[row * ROW + column], x, y, radius)
    end
  end
  gather(found, self.first.giants, x, y, radius)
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

---Push a body and all that it overlaps, from `other` on in a cell, away from each other.
---@type fun(body: Body, other: Body?, firmness: number)
local function shove(body, other, firmness)
  while other do
    local dx, dy, reach = other.x - body.x, other.y - body.y, body.radius + other.radius
    local overlap = math.max(0, reach / (sqrt(dx * dx + dy * dy) + 0.01) - 1)
    local push = firmness * overlap / (body.weight + other.weight)
    body.x, body.y = body.x - dx * push * other.weight, body.y - dy * push * other.weight
    other.x, other.y = other.x + dx * push * body.weight, other.y + dy * push * body.weight
    other = other.next
  end
end

---Push apart the bodies that overlap.
---@param firmness number the share of an overlap that is undone
function Grid:separate(firmness)
  local first = self.first
  for _, body in ipairs(self.bodies) do
    local cell = body.cell
    shove(body, body.next, firmness)
    if cell ~= "giants" then
      -- Half of the neighbouring cells, so that each pair meets once.
      shove(body, first[cell + 1], firmness)
      shove(body, first[cell + ROW - 1], firmness)
      shove(body, first[cell + ROW], firmness)
      shove(body, first[cell + ROW + 1], firmness)
      shove(body, first.giants, firmness)
    end
  end
end

return Grid
