-- The calls that games make on every node in every frame, done on the node table without Python.
--
-- Each handles only its usual arguments. Anything else goes to the binding that it replaces,
-- which knows the other forms and words the errors.

local rows = require("lunarcade.bridge.objects").rows
local store = require("lunarcade.bridge.store")
local columns = require("lunarcade.bridge.calls").private.columns()

local type, floor = type, math.floor
local Node = cc.Node ---@class cc.Node

local read_position, write_position = store.column(columns.POSITION)
local read_scale, write_scale = store.column(columns.SCALE)
local read_rotation, write_rotation = store.column(columns.ROTATION)
local read_size = store.column(columns.SIZE)
local _, write_color = store.column(columns.COLOR)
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
