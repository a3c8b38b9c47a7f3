-- The rarer functions on points and colours, and the makers of other plain values.

local fail = require("lunarcade.bridge.trace").fail
local provide = require("lunarcade.cocos.provide")

local values = {}

for name, fields in pairs({
  vertex2F = { "x", "y" },
  Vertex3F = { "x", "y", "z" },
  vec3 = { "x", "y", "z" },
  vec4 = { "x", "y", "z", "w" },
  quaternion = { "x", "y", "z", "w" },
  tex2F = { "u", "v" },
  PhysicsMaterial = { "density", "restitution", "friction" },
}) do
  values[name] = function(...)
    local made = {}
    for index, field in ipairs(fields) do
      made[field] = (select(index, ...))
    end
    return made
  end
end

values.random, values.pIsLineIntersect = cc_mathutils_random, vec2_isLineIntersect

---@type fun(a: Point, b: Point, c: Point, d: Point): boolean
function values.pIsSegmentIntersect(a, b, c, d)
  local cross, s, t = values.pIsLineIntersect(a, b, c, d)
  return cross and math.min(s, t) >= 0 and math.max(s, t) <= 1
end

---Return where two lines cross, or (0, 0) if they do not.
---@type fun(a: Point, b: Point, c: Point, d: Point): Point
function values.pGetIntersectPoint(a, b, c, d)
  local cross, s = values.pIsLineIntersect(a, b, c, d)
  return cross and cc.pLerp(a, b, s) or cc.p(0, 0)
end

---Convert a colour. It counts as running from 0 to 1 if no channel is above 1 and one is a
---fraction. Its alpha is judged by itself, and there 1 means opaque.
---@param color Color
---@param kind "3b"|"4b"|"4f"
---@return Color
function values.convertColor(color, kind)
  if type(color) ~= "table" or not (color.r and color.g and color.b) then
    fail("cc.convertColor: argument 1 must be a colour with r, g and b, got " .. type(color))
  end
  local r, g, b, a = color.r, color.g, color.b, color.a or 255
  local fractions = math.max(r, g, b) <= 1 and r % 1 + g % 1 + b % 1 > 0
  local alpha_is_fraction = a <= 1 or a % 1 > 0
  if kind == "4f" then
    local full = fractions and 1 or 255
    return cc.c4f(r / full, g / full, b / full, alpha_is_fraction and a or a / 255)
  elseif kind ~= "3b" and kind ~= "4b" then
    fail('cc.convertColor: argument 2 must be "3b", "4b" or "4f", got ' .. tostring(kind))
  end
  if fractions then r, g, b = math.ceil(r * 255), math.ceil(g * 255), math.ceil(b * 255) end
  return kind == "3b" and cc.c3b(r, g, b) or cc.c4b(r, g, b, alpha_is_fraction and a * 255 or a)
end

provide(cc, values)
