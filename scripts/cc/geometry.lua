-- Points, sizes, rectangles and colours. They are plain tables.

local abs, min, max, sqrt = math.abs, math.min, math.max, math.sqrt
local atan2 = math.atan2 or math.atan

---@alias Point { x: number, y: number }
---@alias Size { width: number, height: number }
---@alias Rect { x: number, y: number, width: number, height: number }
---@alias Color { r: number, g: number, b: number, a: number? }

---Make a point, or copy one.
---@param x number|Point
---@param y number?
---@return Point
local function point(x, y)
  if y == nil then return { x = x.x, y = x.y } end
  return { x = x, y = y }
end
cc.p = point

---@type fun(width: number, height: number): Size
function cc.size(width, height) return { width = width, height = height } end

---@type fun(x: number, y: number, width: number, height: number): Rect
function cc.rect(x, y, width, height) return { x = x, y = y, width = width, height = height } end

---@type fun(r: number, g: number, b: number): Color
function cc.c3b(r, g, b) return { r = r, g = g, b = b } end

---@type fun(r: number, g: number, b: number, a: number): Color
function cc.c4b(r, g, b, a) return { r = r, g = g, b = b, a = a } end

---A colour whose channels run from 0 to 1.
cc.c4f = cc.c4b

---@type fun(source: integer, destination: integer): { src: integer, dst: integer }
function cc.blendFunc(source, destination) return { src = source, dst = destination } end

---Limit a value to the range between two others, given in either order.
---@type fun(value: number, a: number, b: number): number
function cc.clampf(value, a, b) return min(max(value, min(a, b)), max(a, b)) end

---@type fun(a: Point, b: Point): Point
function cc.pAdd(a, b) return point(a.x + b.x, a.y + b.y) end

---@type fun(a: Point, b: Point): Point
function cc.pSub(a, b) return point(a.x - b.x, a.y - b.y) end

---@type fun(a: Point, factor: number): Point
function cc.pMul(a, factor) return point(a.x * factor, a.y * factor) end

---@type fun(a: Point, b: Point, fraction: number): Point
function cc.pLerp(a, b, fraction) return point(a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction) end

---@type fun(a: Point, b: Point): Point
function cc.pMidpoint(a, b) return cc.pLerp(a, b, 0.5) end

---@type fun(a: Point, b: Point): number
function cc.pDot(a, b) return a.x * b.x + a.y * b.y end

---@type fun(a: Point, b: Point): number
function cc.pCross(a, b) return a.x * b.y - a.y * b.x end

---@type fun(a: Point): number
function cc.pLengthSQ(a) return a.x * a.x + a.y * a.y end

---@type fun(a: Point): number
function cc.pGetLength(a) return sqrt(a.x * a.x + a.y * a.y) end

---@type fun(a: Point, b: Point): number
function cc.pDistanceSQ(a, b) return (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 end

---@type fun(a: Point, b: Point): number
function cc.pGetDistance(a, b) return sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

---Scale to length 1. The zero vector gives (1, 0).
---@type fun(a: Point): Point
function cc.pNormalize(a)
  local length = cc.pGetLength(a)
  return length == 0 and point(1, 0) or point(a.x / length, a.y / length)
end

---Return the unit vector at an angle in radians, anticlockwise from the x axis.
---@type fun(radians: number): Point
function cc.pForAngle(radians) return point(math.cos(radians), math.sin(radians)) end

---@type fun(a: Point): number
function cc.pToAngleSelf(a) return atan2(a.y, a.x) end

---Return the radians from one direction to another.
---@type fun(a: Point, b: Point): number
function cc.pGetAngle(a, b) return atan2(cc.pCross(a, b), cc.pDot(a, b)) end

---Turn a quarter anticlockwise.
---@type fun(a: Point): Point
function cc.pPerp(a) return point(-a.y, a.x) end

---Turn a quarter clockwise.
---@type fun(a: Point): Point
function cc.RPerp(a) return point(a.y, -a.x) end

---Return the part of a vector that lies along another. Along the zero vector there is none.
---@type fun(a: Point, onto: Point): Point
function cc.pProject(a, onto)
  local square = cc.pLengthSQ(onto)
  return square == 0 and point(0, 0) or cc.pMul(onto, cc.pDot(a, onto) / square)
end

---Bounce off a surface that faces along a normal of any length.
---@type fun(a: Point, normal: Point): Point
function cc.pReflect(a, normal) return cc.pSub(a, cc.pMul(cc.pProject(a, normal), 2)) end

---Shorten a vector that is longer than a limit. The zero vector stays zero.
---@type fun(a: Point, longest: number): Point
function cc.pLimitLength(a, longest)
  local length, limit = cc.pGetLength(a), max(longest, 0)
  return cc.pMul(a, length > limit and limit / length or 1)
end

---Step towards a target, and stop on it.
---@type fun(a: Point, target: Point, distance: number): Point
function cc.pMoveTowards(a, target, distance)
  local gap = cc.pGetDistance(a, target)
  if gap <= distance or gap == 0 then return point(target) end
  return cc.pLerp(a, target, distance / gap)
end

---Turn about the origin as a node does, by degrees clockwise.
---@type fun(a: Point, degrees: number): Point
function cc.pRotateByDegrees(a, degrees) return cc.pRotate(a, cc.pForAngle(-math.rad(degrees))) end

---Return the degrees clockwise from the x axis, from -180 to 180, as setRotation takes them.
---@type fun(a: Point): number
function cc.pToDegrees(a) return math.deg(atan2(0 - a.y, a.x)) end

---Multiply as complex numbers.
---@type fun(a: Point, by: Point): Point
function cc.pRotate(a, by) return point(a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x) end

---@type fun(a: Point, by: Point): Point
function cc.pUnrotate(a, by) return point(cc.pDot(a, by), cc.pCross(by, a)) end

---@type fun(a: Point, pivot: Point, radians: number): Point
function cc.pRotateByAngle(a, pivot, radians)
  return cc.pAdd(pivot, cc.pRotate(cc.pSub(a, pivot), cc.pForAngle(radians)))
end

---@type fun(a: Point, low: Point, high: Point): Point
function cc.pGetClampPoint(a, low, high)
  return point(cc.clampf(a.x, low.x, high.x), cc.clampf(a.y, low.y, high.y))
end

---@type fun(size: Size): Point
function cc.pFromSize(size) return point(size.width, size.height) end

---@type fun(a: Point, b: Point, tolerance: number): boolean
function cc.pFuzzyEqual(a, b, tolerance) return abs(a.x - b.x) <= tolerance and abs(a.y - b.y) <= tolerance end

---A negative width or height reaches left or down from (x, y), as a drag may.
---@param r Rect
---@return number left, number bottom, number right, number top
local function edges(r)
  local x, y, far_x, far_y = r.x, r.y, r.x + r.width, r.y + r.height
  if far_x < x then x, far_x = far_x, x end
  if far_y < y then y, far_y = far_y, y end
  return x, y, far_x, far_y
end

---@type fun(r: Rect): number
function cc.rectGetMinX(r) return min(r.x, r.x + r.width) end

---@type fun(r: Rect): number
function cc.rectGetMidX(r) return r.x + r.width / 2 end

---@type fun(r: Rect): number
function cc.rectGetMaxX(r) return max(r.x, r.x + r.width) end

---@type fun(r: Rect): number
function cc.rectGetMinY(r) return min(r.y, r.y + r.height) end

---@type fun(r: Rect): number
function cc.rectGetMidY(r) return r.y + r.height / 2 end

---@type fun(r: Rect): number
function cc.rectGetMaxY(r) return max(r.y, r.y + r.height) end

---@type fun(a: Rect, b: Rect): boolean
function cc.rectEqualToRect(a, b)
  return a.x == b.x and a.y == b.y and a.width == b.width and a.height == b.height
end

---@type fun(r: Rect, p: Point): boolean
function cc.rectContainsPoint(r, p)
  local left, bottom, right, top = edges(r)
  return left <= p.x and p.x <= right and bottom <= p.y and p.y <= top
end

---Return whether the whole of the second rectangle is inside the first.
---@type fun(r: Rect, inner: Rect): boolean
function cc.rectContainsRect(r, inner)
  local left, bottom, right, top = edges(r)
  local x, y, far_x, far_y = edges(inner)
  return left <= x and far_x <= right and bottom <= y and far_y <= top
end

---@type fun(a: Rect, b: Rect): boolean
function cc.rectIntersectsRect(a, b)
  local left, bottom, right, top = edges(a)
  local x, y, far_x, far_y = edges(b)
  return left <= far_x and x <= right and bottom <= far_y and y <= top
end

---@param a Rect
---@param b Rect
---@param near function picks the left and bottom edges
---@param far function picks the right and top edges
---@return Rect
local function combine(a, b, near, far)
  local left, bottom, right, top = edges(a)
  local x, y, far_x, far_y = edges(b)
  x, y = near(left, x), near(bottom, y)
  return cc.rect(x, y, max(far(right, far_x) - x, 0), max(far(top, far_y) - y, 0))
end

---@type fun(a: Rect, b: Rect): Rect
function cc.rectUnion(a, b) return combine(a, b, min, max) end

---Return the part that both cover. If they do not meet, its width or its height is 0.
---@type fun(a: Rect, b: Rect): Rect
function cc.rectIntersection(a, b) return combine(a, b, max, min) end

---@type fun(r: Rect, x: number, y: number): Rect
function cc.rectMove(r, x, y) return cc.rect(r.x + x, r.y + y, r.width, r.height) end

---Add to the width and the height, about the centre. One number does for both.
---@type fun(r: Rect, x: number, y: number?): Rect
function cc.rectInflate(r, x, y)
  local width, height = max(abs(r.width) + x, 0), max(abs(r.height) + (y or x), 0)
  return cc.rect(cc.rectGetMidX(r) - width / 2, cc.rectGetMidY(r) - height / 2, width, height)
end

---@type fun(start: number, length: number, low: number, high: number): number
local function fit(start, length, low, high)
  return length > high - low and (low + high - length) / 2 or cc.clampf(start, low, high - length)
end

---Move a rectangle inside bounds, or to their middle where they are too small.
---@type fun(r: Rect, bounds: Rect): Rect
function cc.rectClamp(r, bounds)
  local left, bottom, right, top = edges(bounds)
  local x, y = edges(r)
  local width, height = abs(r.width), abs(r.height)
  return cc.rect(fit(x, width, left, right), fit(y, height, bottom, top), width, height)
end

---Return the point in a rectangle that is nearest to another.
---@type fun(r: Rect, p: Point): Point
function cc.rectClampPoint(r, p) return cc.pGetClampPoint(p, r, point(r.x + r.width, r.y + r.height)) end
