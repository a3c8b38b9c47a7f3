-- Read and set a node's state in the node table, without Python.
--
-- Each function here and in the files beside it handles only its usual arguments, on a node whose
-- class has no way of its own. Anything else goes to the binding that it replaces, which knows the
-- other forms and words the errors.

local calls = require("lunarcade.bridge.calls")
local host = require("lunarcade.host")
local objects = require("lunarcade.bridge.objects")
local rows = require("lunarcade.bridge.rows")
local store = require("lunarcade.bridge.store")

local type, floor, ceil, max, min = type, math.floor, math.ceil, math.max, math.min
local replace, rows_with, write_flag, write_z = calls.replace, objects.rows_with, store.write_flag, store.write_z
local Node = cc.Node

---@alias Accessors fun(column: integer, part: any, row_of: table): function?, function
---Each of these returns what makes the getter, and what makes the setter, from their bindings.
---@type table<string, Accessors>
local accessors = {}

function accessors.half(column, half, row_of)
  local read, write = store.column(column)
  return function(bound)
    return function(self)
      local row = row_of[self]
      if not row then return bound(self) end
      local first, second = read(row)
      return half == 1 and first or second
    end
  end, function(bound)
    return function(self, value)
      local row = row_of[self]
      if not row or type(value) ~= "number" then return bound(self, value) end
      local first, second = read(row)
      if half == 1 then write(row, value, second) else write(row, first, value) end
      return self
    end
  end
end

---@param write Writer
---@param row_of table
---@param first string the name of a field
---@param second string
---@return fun(bound: function): function
local function pair_setter(write, row_of, first, second)
  return function(bound)
    return function(self, a, b)
      local row = row_of[self]
      if row and type(b) == "number" and type(a) == "number" then
        write(row, a, b)
      elseif row and b == nil and type(a) == "table" and type(a[first]) == "number" and type(a[second]) == "number" then
        write(row, a[first], a[second])
      else
        return bound(self, a, b)
      end
      return self
    end
  end
end

function accessors.pair(column, names, row_of)
  local read, write = store.column(column)
  local first, second = string.match(names, "(%a+) (%a+)")
  return function(bound)
    return function(self)
      local row = row_of[self]
      if not row then return bound(self) end
      local a, b = read(row)
      return first == "x" and { x = a, y = b } or { width = a, height = b }
    end
  end, pair_setter(write, row_of, first, second)
end

function accessors.flag(_, flag, row_of)
  local flags, band = store.flags, jit and require("bit").band
  return flags and function(bound)
    return function(self)
      local row = row_of[self]
      if not row then return bound(self) end
      return band(flags[row], flag) ~= 0
    end
  end, function(bound)
    return function(self, on)
      local row = row_of[self]
      if not row or type(on) ~= "boolean" then return bound(self, on) end
      write_flag(row, flag, on)
      return self
    end
  end
end

for _, cell in ipairs(calls.private.cells()) do
  local kind = cell.column == host.FLAGS and "flag" or type(cell.part) == "string" and "pair" or "half"
  local getter, setter = accessors[kind](cell.column, cell.part, rows_with(cell.traits, cell.needed))
  if getter then replace(objects.classes[cell.class], cell.get, getter) end
  if cell.set then replace(objects.classes[cell.class], cell.set, setter) end
end

-- What follows has more than one form, or is kept in another than the game sees.

local read_position, write_position = store.column(host.POSITION)
local _, write_scale = store.column(host.SCALE)
local read_size, write_size = store.column(host.SIZE)
local _, write_rotation = store.column(host.ROTATION)
local read_color, write_color = store.column(host.COLOR)
local read_opacity, write_opacity = store.column(host.OPACITY)
local read_visible, write_visible = store.column(host.VISIBLE)
local plain_rows = rows_with(host.OWN_STATE, 0)

replace(Node, "setPosition", function(bound)
  return function(self, x, y)
    local row = rows[self]
    if row and type(y) == "number" and type(x) == "number" then
      write_position(row, x, y)
    elseif row and y == nil and type(x) == "table" and type(x.x) == "number" and type(x.y) == "number" then
      write_position(row, x.x, x.y)
    else
      return bound(self, x, y)
    end
    return self
  end
end)

replace(Node, "getPosition", function(bound)
  return function(self)
    local row = rows[self]
    if row then return read_position(row) end
    return bound(self)
  end
end)

replace(Node, "getContentSize", function(bound)
  return function(self)
    local row = rows[self]
    if not row then return bound(self) end
    local width, height = read_size(row)
    return { width = width, height = height }
  end
end)

replace(Node, "setScale", function(bound)
  return function(self, x, y)
    local row = rows[self]
    if not row or type(x) ~= "number" or (y ~= nil and type(y) ~= "number") then return bound(self, x, y) end
    write_scale(row, x, y or x)
    return self
  end
end)

replace(Node, "setRotation", function(bound)
  return function(self, degrees)
    local row = rows[self]
    if not row or type(degrees) ~= "number" then return bound(self, degrees) end
    write_rotation(row, degrees, degrees)
    return self
  end
end)

---@param value any
---@return boolean
local function is_byte(value) return type(value) == "number" and value >= 0 and value <= 255 end

replace(Node, "setColor", function(bound)
  return function(self, color)
    local row = rows[self]
    if not (row and type(color) == "table" and is_byte(color.r) and is_byte(color.g) and is_byte(color.b)) then
      return bound(self, color)
    end
    write_color(row, floor(color.r) * 65536 + floor(color.g) * 256 + floor(color.b), 0)
    return self
  end
end)

replace(Node, "getColor", function(bound)
  return function(self)
    local row = rows[self]
    if not row then return bound(self) end
    local packed = read_color(row)
    return { r = floor(packed / 65536), g = floor(packed / 256) % 256, b = packed % 256 }
  end
end)

replace(Node, "setOpacity", function(bound)
  return function(self, opacity)
    local row = rows[self]
    if not row or type(opacity) ~= "number" then return bound(self, opacity) end
    write_opacity(row, opacity > 255 and 1 or opacity > 0 and floor(opacity) / 255 or 0, 0)
    return self
  end
end)

replace(Node, "getOpacity", function(bound)
  return function(self)
    local row = rows[self]
    return row and floor(read_opacity(row) * 255 + 1e-6) or bound(self)
  end
end)

replace(Node, "setVisible", function(bound)
  return function(self, visible)
    local row = rows[self]
    if not row or type(visible) ~= "boolean" then return bound(self, visible) end
    write_visible(row, visible and 1 or 0, 0)
    return self
  end
end)

replace(Node, "isVisible", function(bound)
  return function(self)
    local row = rows[self]
    if not row then return bound(self) end
    return read_visible(row) ~= 0
  end
end)

replace(Node, "setLocalZOrder", function(bound)
  return function(self, z)
    local row = plain_rows[self]
    if not row or type(z) ~= "number" or z - z ~= 0 then return bound(self, z) end
    write_z(row, z % 1 == 0 and z + 0 or max(floor(z), 0) + min(ceil(z), 0)) -- towards 0, and never -0
    return self
  end
end)

replace(Node, "reorderChild", function(bound)
  return function(self, child, z)
    local row = rows[self] and plain_rows[child]
    if not row or type(z) ~= "number" or z % 1 ~= 0 then return bound(self, child, z) end
    write_z(row, z + 0.5) -- so that it goes in front of its equals even if it has that z order
    write_z(row, z + 0)
    return self
  end
end)

local sized_rows = rows_with(host.OWN_SIZE, 0)

---@param name string
---@param size_of fun(row: integer, a: any, b: any): any, any
local function define_resize(name, size_of)
  replace(cc.LayerColor, name, function(bound)
    return function(self, a, b)
      local row = sized_rows[self]
      if not row then return bound(self, a, b) end
      local width, height = size_of(row, a, b)
      if type(width) ~= "number" or type(height) ~= "number" then return bound(self, a, b) end
      write_size(row, width, height)
      return self
    end
  end)
end

define_resize("changeWidthAndHeight", function(_, width, height) return width, height end)
define_resize("changeWidth", function(row, width) return width, select(2, read_size(row)) end)
define_resize("changeHeight", function(row, height) return read_size(row), height end)
