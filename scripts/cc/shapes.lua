-- Draw on a cc.DrawNode without Python, by writing the numbers that drawing/figures.py describes.
--
-- All nodes' shapes go into one buffer, which is handed over before Python next runs. Each function
-- here handles only its usual arguments. Anything else goes to the binding that it replaces, which
-- knows the other forms and words the errors.

local calls = require("lunarcade.bridge.calls")
local handles = require("lunarcade.bridge.objects").handles
local store = require("lunarcade.bridge.store")

local type, cos, sin, sqrt, floor, pi = type, math.cos, math.sin, math.sqrt, math.floor, math.pi
local private, DrawNode, get_width = calls.private, cc.DrawNode, cc.DrawNode.getLineWidth

local format = private.shapeFormat()
local MARK, SAFE_CORNERS, MAX_SEGMENTS = format.MARK, format.SAFE_CORNERS, format.MAX_SEGMENTS
local BOX, POLYGON, LINE, LOOP = format.BOX, format.POLYGON, format.LINE, format.LOOP
local DISC, RING = format.DISC, format.RING

local FULL = 2 ^ 15 -- numbers, at which the buffer does not wait any longer
local WHOLE = 2 ^ 52 -- a sum with it is rounded as Python rounds

local buffer, count = {}, 0
-- Four numbers for each turn that a node has had: its handle, where in the buffer its shapes start,
-- whether it was cleared first, and its line width by the end.
local turns, last = {}, 0
local current ---@type cc.DrawNode? whose turn it is
local widths = setmetatable({}, { __mode = "k" }) ---@type table<cc.DrawNode, number>

local function hand_over()
  local length, total = count, count + last
  if last == 0 then return end
  for index = 1, last do
    buffer[length + index] = turns[index]
  end
  count, last, current = 0, 0, nil
  private.drawShapes(store.packed(buffer, total), length)
end

---Give a node its turn, and return whether it is a DrawNode whose line width is known.
---@param node any
---@return boolean
local function takes_turn(node)
  if count + last > FULL then hand_over() end
  if node == current then return last > 0 end
  local handle, width = handles[node], widths[node]
  if not handle or not width then return false end
  if last == 0 then store.before_python(hand_over) end
  turns[last + 1], turns[last + 2], turns[last + 3], turns[last + 4] = handle, count, 0, width
  current, last = node, last + 4
  return true
end

---@param value any
---@return boolean
local function is_finite(value) return type(value) == "number" and value - value == 0 end

---@param point any
---@return number? x, number? y
local function coordinates(point)
  if type(point) ~= "table" then return nil end
  local x, y = point.x, point.y
  if type(x) == "number" and type(y) == "number" and x - x == y - y then return x, y end
end

---@param value number
---@return integer
local function byte(value) return value >= 1 and 255 or value > 0 and value * 255 + WHOLE - WHOLE or 0 end

---Start a shape, which counts only once `count` is moved past it.
---@param at integer how many numbers come before it
---@param kind integer
---@param color any
---@param width number? by default the line width
---@return integer? at unless the colour is no cc.c4f
local function head(at, kind, color, width)
  if type(color) ~= "table" then return nil end
  local r, g, b, a = color.r, color.g, color.b, color.a
  if a == nil then a = 1 end
  if type(r) ~= "number" or type(g) ~= "number" or type(b) ~= "number" or type(a) ~= "number" then return nil end
  buffer[at + 1], buffer[at + 2] = MARK, kind
  buffer[at + 3], buffer[at + 4] = ((byte(r) * 256 + byte(g)) * 256 + byte(b)) * 256 + byte(a), width or turns[last]
  return at + 4
end

---Write two pairs. Like the two functions below, it takes and returns nil once anything is amiss.
---@type fun(at: integer?, x: number?, y: number?, u: number?, v: number?): integer?
local function pairs_of(at, x, y, u, v)
  if not (at and x and u) then return nil end
  buffer[at + 1], buffer[at + 2], buffer[at + 3], buffer[at + 4] = x, y, u, v
  return at + 4
end

---@type fun(at: integer?, from: any, to: any): integer?
local function two_points(at, from, to)
  local x, y = coordinates(from)
  return pairs_of(at, x, y, coordinates(to))
end

---@type fun(at: integer?, points: any, length: any, most: number): integer?
local function list_of(at, points, length, most)
  if not at or type(points) ~= "table" or length ~= #points or length > most then return nil end
  for index = 1, length do
    local x, y = coordinates(points[index])
    if not x then return nil end
    buffer[at + 1], buffer[at + 2], at = x, y, at + 2
  end
  return at
end

---Each writes its shapes after `count`, and returns where they end, or nil to leave it to Python.
---@type table<string, fun(...: any): integer?>
local draw = {}

function draw.drawSolidRect(corner, opposite, color) return two_points(head(count, BOX, color), corner, opposite) end

function draw.drawLine(from, to, color) return two_points(head(count, LINE, color), from, to) end

function draw.drawPoint(point, size, color)
  local x, y = coordinates(point)
  if not x or not is_finite(size) then return nil end
  x, y = x - size / 2, y - size / 2
  return is_finite(x + y + size) and pairs_of(head(count, BOX, color), x, y, x + size, y + size)
end

function draw.drawRect(corner, opposite, color)
  local x, y = coordinates(corner)
  local u, v = coordinates(opposite)
  return pairs_of(pairs_of(head(count, LOOP, color), x, y, u, y), u, v, x, v)
end

function draw.drawTriangle(a, b, c, color) return two_points(two_points(head(count, POLYGON, color), a, b), c, c) end

function draw.drawPoly(points, length, closed, color)
  return type(closed) == "boolean" and list_of(head(count, closed and LOOP or LINE, color), points, length, FULL)
end

function draw.drawSolidPoly(points, length, color)
  return list_of(head(count, POLYGON, color), points, length, SAFE_CORNERS)
end

function draw.drawPolygon(points, length, fill, border, outline)
  local filled = type(border) == "number" and draw.drawSolidPoly(points, length, fill)
  local edge = filled and head(filled, LOOP, outline, 2 * border)
  return edge and (border > 0 and list_of(edge, points, length, FULL) or filled)
end

function draw.drawDot(center, radius, color)
  local x, y = coordinates(center)
  return is_finite(radius) and pairs_of(pairs_of(head(count, DISC, color), x, y, radius, radius), 1, 0, 2 * pi, 0)
end

function draw.drawSegment(from, to, radius, color)
  local x, y = coordinates(from)
  local u, v = coordinates(to)
  if not (x and u and is_finite(radius) and radius >= 0) then return nil end
  local length = sqrt((u - x) * (u - x) + (v - y) * (v - y))
  if length == 0 or not is_finite(length) then return nil end
  local across, up = (v - y) / length, (x - u) / length
  local at = pairs_of(pairs_of(head(count, DISC, color), u, v, radius, radius), across, up, pi, 0)
  return pairs_of(pairs_of(at, x, y, radius, radius), -across, -up, pi, 0)
end

---@return integer? at
local function oval(kind, center, radius, angle, segments, scale_x, scale_y, color)
  if scale_y == nil and color == nil then scale_x, scale_y, color = 1, 1, scale_x end
  local x, y = coordinates(center)
  if not (is_finite(radius) and is_finite(angle) and is_finite(segments)) then return nil end
  if not (is_finite(scale_x) and is_finite(scale_y) and is_finite(radius * scale_x + radius * scale_y)) then
    return nil
  end
  if segments < 1 or segments > MAX_SEGMENTS then return nil end
  local at = pairs_of(head(count, kind, color), x, y, radius * scale_x, radius * scale_y)
  return pairs_of(at, cos(angle), sin(angle), 2 * pi, floor(segments))
end

function draw.drawSolidCircle(center, radius, angle, segments, scale_x, scale_y, color)
  return oval(DISC, center, radius, angle, segments, scale_x, scale_y, color)
end

function draw.drawCircle(center, radius, angle, segments, spoke, scale_x, scale_y, color)
  return spoke == false and oval(RING, center, radius, angle, segments, scale_x, scale_y, color)
end

function draw.clear()
  turns[last - 1] = 1
  return turns[last - 2]
end

function draw.setLineWidth(width)
  if type(width) ~= "number" then return nil end
  widths[current], turns[last] = width, width
  return count
end

for name, write in pairs(draw) do
  calls.replace(DrawNode, name, function(bound)
    return function(self, ...)
      local at = takes_turn(self) and write(...)
      if at then
        count = at
      else
        bound(self, ...)
        widths[self] = get_width(self)
      end
      return self
    end
  end)
end
