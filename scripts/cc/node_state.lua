-- The calls that games make on every node in every frame, done on the node table without Python.
--
-- Each handles only its usual arguments. Anything else goes to the binding that it replaces,
-- which knows the other forms and words the errors.

local rows = require("lunarcade.bridge.rows")
local store = require("lunarcade.bridge.store")
local columns = require("lunarcade.bridge.calls").private.columns()

local type, floor = type, math.floor
local Node = cc.Node ---@class cc.Node

local read_position, write_position = store.column(columns.POSITION)
local read_scale, write_scale = store.column(columns.SCALE)
local read_rotation, write_rotation = store.column(columns.ROTATION)
local read_size = store.column(columns.SIZE)
local read_skew = store.column(columns.SKEW)
local read_anchor, write_anchor = store.column(columns.ANCHOR)
local read_color, write_color = store.column(columns.COLOR)
local read_opacity, write_opacity = store.column(columns.OPACITY)
local read_visible, write_visible = store.column(columns.VISIBLE)

local bound = {}
for name, method in pairs(Node) do
  bound[name] = method
end

---@param x number|Point
---@param y number?
function Node:setPosition(x, y)
  local row = rows[self]
  if row and type(y) == "number" and type(x) == "number" then
    write_position(row, x, y)
    return self
  elseif row and y == nil and type(x) == "table" and type(x.x) == "number" and type(x.y) == "number" then
    write_position(row, x.x, x.y)
    return self
  end
  return bound.setPosition(self, x, y)
end

---@return number x, number y
function Node:getPosition()
  local row = rows[self]
  if row then return read_position(row) end
  return bound.getPosition(self)
end

---@param x number
function Node:setPositionX(x)
  local row = rows[self]
  if not row or type(x) ~= "number" then return bound.setPositionX(self, x) end
  local _, y = read_position(row)
  write_position(row, x, y)
  return self
end

---@param y number
function Node:setPositionY(y)
  local row = rows[self]
  if not row or type(y) ~= "number" then return bound.setPositionY(self, y) end
  write_position(row, (read_position(row)), y)
  return self
end

---@return number
function Node:getPositionX()
  local row = rows[self]
  return row and read_position(row) or bound.getPositionX(self)
end

---@return number
function Node:getPositionY()
  local row = rows[self]
  if not row then return bound.getPositionY(self) end
  local _, y = read_position(row)
  return y
end

---@param x number
---@param y number? the same as x if left out
function Node:setScale(x, y)
  local row = rows[self]
  if row and type(x) == "number" and (y == nil or type(y) == "number") then
    write_scale(row, x, y or x)
    return self
  end
  return bound.setScale(self, x, y)
end

---@return number
function Node:getScale()
  local row = rows[self]
  return row and read_scale(row) or bound.getScale(self)
end

---@param x number
function Node:setScaleX(x)
  local row = rows[self]
  if not row or type(x) ~= "number" then return bound.setScaleX(self, x) end
  local _, y = read_scale(row)
  write_scale(row, x, y)
  return self
end

---@param y number
function Node:setScaleY(y)
  local row = rows[self]
  if not row or type(y) ~= "number" then return bound.setScaleY(self, y) end
  write_scale(row, (read_scale(row)), y)
  return self
end

---@return number
function Node:getScaleX()
  local row = rows[self]
  return row and read_scale(row) or bound.getScaleX(self)
end

---@return number
function Node:getScaleY()
  local row = rows[self]
  if not row then return bound.getScaleY(self) end
  local _, y = read_scale(row)
  return y
end

---@param x number|Point
---@param y number?
function Node:setAnchorPoint(x, y)
  local row = rows[self]
  if row and type(y) == "number" and type(x) == "number" then
    write_anchor(row, x, y)
    return self
  elseif row and y == nil and type(x) == "table" and type(x.x) == "number" and type(x.y) == "number" then
    write_anchor(row, x.x, x.y)
    return self
  end
  return bound.setAnchorPoint(self, x, y)
end

---@return Point
function Node:getAnchorPoint()
  local row = rows[self]
  if not row then return bound.getAnchorPoint(self) end
  local x, y = read_anchor(row)
  return { x = x, y = y }
end

---@param degrees number clockwise
function Node:setRotation(degrees)
  local row = rows[self]
  if not row or type(degrees) ~= "number" then return bound.setRotation(self, degrees) end
  write_rotation(row, degrees, degrees)
  return self
end

---@return number
function Node:getRotation()
  local row = rows[self]
  return row and read_rotation(row) or bound.getRotation(self)
end

---@return Size
function Node:getContentSize()
  local row = rows[self]
  if not row then return bound.getContentSize(self) end
  local width, height = read_size(row)
  return { width = width, height = height }
end

---@param value any
---@return boolean
local function is_byte(value)
  return type(value) == "number" and value >= 0 and value <= 255
end

---@param color Color
function Node:setColor(color)
  local row = rows[self]
  if row and type(color) == "table" and is_byte(color.r) and is_byte(color.g) and is_byte(color.b) then
    write_color(row, floor(color.r) * 65536 + floor(color.g) * 256 + floor(color.b), 0)
    return self
  end
  return bound.setColor(self, color)
end

---@return Color
function Node:getColor()
  local row = rows[self]
  if not row then return bound.getColor(self) end
  local packed = read_color(row)
  return { r = floor(packed / 65536), g = floor(packed / 256) % 256, b = packed % 256 }
end

---@param opacity number from 0 (invisible) to 255
function Node:setOpacity(opacity)
  local row = rows[self]
  if not row or not is_byte(opacity) then return bound.setOpacity(self, opacity) end
  write_opacity(row, floor(opacity) / 255, 0)
  return self
end

---@return integer
function Node:getOpacity()
  local row = rows[self]
  return row and floor(read_opacity(row) * 255 + 1e-6) or bound.getOpacity(self)
end

---@param visible boolean
function Node:setVisible(visible)
  local row = rows[self]
  if not row or type(visible) ~= "boolean" then return bound.setVisible(self, visible) end
  write_visible(row, visible and 1 or 0, 0)
  return self
end

---@return boolean
function Node:isVisible()
  local row = rows[self]
  if not row then return bound.isVisible(self) end
  return read_visible(row) ~= 0
end

if not store.flags then return end -- one call to Python is cheaper than reading six columns from it

local flags, IGNORE_ANCHOR, band = store.flags, columns.IGNORE_ANCHOR, require("bit").band
local abs, min, rad, sin, cos = math.abs, math.min, math.rad, math.sin, math.cos

---This has the steps of `Row.bounding_box` in their order, so that both round alike.
---@return Rect
function Node:getBoundingBox()
  local row = rows[self]
  if not row then return bound.getBoundingBox(self) end
  local skew_x, skew_y = read_skew(row)
  if skew_x ~= 0 or skew_y ~= 0 then return bound.getBoundingBox(self) end
  local turn_x, turn_y = read_rotation(row)
  local scale_x, scale_y = read_scale(row)
  local a, b, c, d = scale_x, 0, 0, scale_y
  if turn_x ~= 0 or turn_y ~= 0 then
    a, b = cos(rad(turn_y)) * scale_x, -sin(rad(turn_y)) * scale_x
    c, d = sin(rad(turn_x)) * scale_y, cos(rad(turn_x)) * scale_y
  end
  local x, y = read_position(row)
  local width, height = read_size(row)
  local anchor_x, anchor_y = read_anchor(row)
  local pivot_x, pivot_y = anchor_x * width, anchor_y * height
  if band(flags[row], IGNORE_ANCHOR) ~= 0 then x, y = x + pivot_x, y + pivot_y end
  return {
    x = x - a * pivot_x - c * pivot_y + min(a * width, 0) + min(c * height, 0),
    y = y - b * pivot_x - d * pivot_y + min(b * width, 0) + min(d * height, 0),
    width = abs(a * width) + abs(c * height),
    height = abs(b * width) + abs(d * height),
  }
end
