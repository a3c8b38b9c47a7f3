-- Bounding boxes, and converting points. On PUC Lua one call is cheaper than reading six columns.
--
-- The steps are those of core/row.py and core/node.py, in their order, so that both round alike.

local store = require("lunarcade.bridge.store")
if not store.links then return end

local calls = require("lunarcade.bridge.calls")
local host = require("lunarcade.host")
local by_row = require("lunarcade.bridge.objects").by_row
local rows = require("lunarcade.bridge.rows")
local rows_with = require("lunarcade.bridge.objects").rows_with

local type, band, replace = type, require("bit").band, calls.replace
local abs, min, rad, sin, cos, tan = math.abs, math.min, math.rad, math.sin, math.cos, math.tan
local positions, scales, rotations = store.cells(host.POSITION), store.cells(host.SCALE), store.cells(host.ROTATION)
local skews, anchors, sizes = store.cells(host.SKEW), store.cells(host.ANCHOR), store.cells(host.SIZE)
local flags, traits, counters, parents = store.flags, store.traits, store.counters, store.links(host.PARENT)
local NO_ROW, OWN_SPACE, IGNORE_ANCHOR = host.NO_ROW, host.OWN_SPACE, host.IGNORE_ANCHOR
local IN_INPUT, AIMS = host.IN_INPUT, host.AIMS
local Node = cc.Node

---@param row integer
---@return number a, number b, number c, number d, number tx, number ty
local function to_parent(row)
  local cell, other = 2 * row, 2 * row + 1
  local a, b, c, d = scales[cell], 0, 0, scales[other]
  if rotations[cell] ~= 0 or rotations[other] ~= 0 then
    local turn_x, turn_y = rad(rotations[cell]), rad(rotations[other])
    a, b, c, d = cos(turn_y) * a, -sin(turn_y) * a, sin(turn_x) * d, cos(turn_x) * d
  end
  if skews[cell] ~= 0 or skews[other] ~= 0 then
    local skew_x, skew_y = tan(rad(skews[cell])), tan(rad(skews[other]))
    a, b, c, d = a + c * skew_y, b + d * skew_y, c + a * skew_x, d + b * skew_x
  end
  local x, y = positions[cell], positions[other]
  local pivot_x, pivot_y = anchors[cell] * sizes[cell], anchors[other] * sizes[other]
  if band(flags[row], IGNORE_ANCHOR) ~= 0 then x, y = x + pivot_x, y + pivot_y end
  return a, b, c, d, x - a * pivot_x - c * pivot_y, y - b * pivot_x - d * pivot_y
end

replace(Node, "getBoundingBox", function(bound)
  return function(self)
    local row = rows[self]
    if not row then return bound(self) end
    local a, b, c, d, x, y = to_parent(row)
    local width, height = sizes[2 * row], sizes[2 * row + 1]
    return {
      x = x + min(a * width, 0) + min(c * height, 0),
      y = y + min(b * width, 0) + min(d * height, 0),
      width = abs(a * width) + abs(c * height),
      height = abs(b * width) + abs(d * height),
    }
  end
end)

local sized_rows = rows_with(host.OWN_SIZE, 0)

replace(Node, "getAnchorPointInPoints", function(bound)
  return function(self)
    local row = sized_rows[self]
    if not row then return bound(self) end
    return { x = anchors[2 * row] * sizes[2 * row], y = anchors[2 * row + 1] * sizes[2 * row + 1] }
  end
end)

---Return where a node's anchor is inside an ancestor, or 0, 0 if it is not in that.
---@type fun(row: integer, ancestor: integer): number, number
local function place_in(row, ancestor)
  if row == NO_ROW then return 0, 0 end
  local x, y = anchors[2 * row] * sizes[2 * row], anchors[2 * row + 1] * sizes[2 * row + 1]
  while row ~= ancestor do
    if row == NO_ROW then return 0, 0 end
    local a, b, c, d, tx, ty = to_parent(row)
    x, y, row = a * x + c * y + tx, b * x + d * y + ty, parents[row]
  end
  return x, y
end

-- Where a camera will be drawn is Python's to say. Its answer holds until the camera is aimed anew,
-- is turned or scaled, or its target moves.
local aims = setmetatable({}, { __mode = "k" }) ---@type table<cc.Node, table>

---@type fun(row: integer, a: number, b: number, c: number, d: number): table?
local function aim_of(row, a, b, c, d)
  local camera = by_row[row]
  local aim = aims[camera]
  if aim and aim.revision == counters[AIMS] and aim.a == a and aim.b == b and aim.c == c and aim.d == d then
    local x, y = place_in(aim.target, row)
    if not aim.x or x == aim.target_x and y == aim.target_y then return aim end
  end
  if not camera then return nil end
  aim = { a = a, b = b, c = c, d = d, revision = tonumber(counters[AIMS]) }
  aim.target, aim.x, aim.y = calls.private.aimAhead(camera)
  aim.target_x, aim.target_y = place_in(aim.target, row)
  aims[camera] = aim
  return aim
end

---@param row integer
---@return number? a, number b, number c, number d, number tx, number ty nil if Python must work it out
local function to_world(row)
  local a, b, c, d, x, y = 1, 0, 0, 1, 0, 0
  repeat
    local e, f, g, h, tx, ty = to_parent(row)
    if band(traits[row], OWN_SPACE) ~= 0 then
      local aim = aim_of(row, e, f, g, h)
      if not (aim and aim.x) then return nil end
      tx, ty = tx + (aim.x - positions[2 * row]), ty + (aim.y - positions[2 * row + 1])
    end
    a, b, c, d = e * a + g * b, f * a + h * b, e * c + g * d, f * c + h * d
    x, y, row = e * x + g * y + tx, f * x + h * y + ty, parents[row]
  until row == NO_ROW
  return a, b, c, d, x, y
end

---@param name string
---@param inverse boolean
---@param from_anchor boolean
local function define(name, inverse, from_anchor)
  replace(Node, name, function(bound)
    return function(self, point)
      local row = rows[self]
      -- While input is delivered, a touch converts by what the player saw.
      if not (row and type(point) == "table" and type(point.x) == "number" and type(point.y) == "number")
        or counters[IN_INPUT] ~= 0 then
        return bound(self, point)
      end
      local a, b, c, d, tx, ty = to_world(row)
      if not a then return bound(self, point) end
      local x, y, pivot_x, pivot_y = point.x, point.y, 0, 0
      if from_anchor then
        pivot_x, pivot_y = anchors[2 * row] * sizes[2 * row], anchors[2 * row + 1] * sizes[2 * row + 1]
      end
      if not inverse then
        x, y = x + pivot_x, y + pivot_y
        return { x = a * x + c * y + tx, y = b * x + d * y + ty }
      end
      local det = a * d - b * c
      if det == 0 then det = 0 / 0 end
      return {
        x = d / det * x + -c / det * y + (c * ty - d * tx) / det - pivot_x,
        y = -b / det * x + a / det * y + (b * tx - a * ty) / det - pivot_y,
      }
    end
  end)
end

define("convertToWorldSpace", false, false)
define("convertToWorldSpaceAR", false, true)
define("convertToNodeSpace", true, false)
define("convertToNodeSpaceAR", true, true)
