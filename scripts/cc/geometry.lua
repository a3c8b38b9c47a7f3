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

---@type fun(a: Point, onto: Point): Point
function cc.pProject(a, onto) return cc.pMul(onto, cc.pDot(a, onto) / cc.pLengthSQ(onto)) end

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

---@type fun(r: Rect): number
function cc.rectGetMinX(r) return r.x end

---@type fun(r: Rect): number
function cc.rectGetMidX(r) return r.x + r.width / 2 end

---@type fun(r: Rect): number
function cc.rectGetMaxX(r) return r.x + r.width end

---@type fun(r: Rect): number
function cc.rectGetMinY(r) return r.y end

---@type fun(r: Rect): number
function cc.rectGetMidY(r) return r.y + r.height / 2 end

---@type fun(r: Rect): number
function cc.rectGetMaxY(r) return r.y + r.height end

---@type fun(a: Rect, b: Rect): boolean
function cc.rectEqualToRect(a, b)
  return a.x == b.x and a.y == b.y and a.width == b.width and a.height == b.height
end

---@type fun(r: Rect, p: Point): boolean
function cc.rectContainsPoint(r, p)
  return r.x <= p.x and p.x <= r.x + r.width and r.y <= p.y and p.y <= r.y + r.height
end

---@type fun(a: Rect, b: Rect): boolean
function cc.rectIntersectsRect(a, b)
  return a.x <= b.x + b.width and b.x <= a.x + a.width and a.y <= b.y + b.height and b.y <= a.y + a.height
end

---@param a Rect
---@param b Rect
---@param near function picks the left and bottom edges
---@param far function picks the right and top edges
---@return Rect
local function combine(a, b, near, far)
  local x, y = near(a.x, b.x), near(a.y, b.y)
  return cc.rect(x, y, far(a.x + a.width, b.x + b.width) - x, far(a.y + a.height, b.y + b.height) - y)
end

---@type fun(a: Rect, b: Rect): Rect
function cc.rectUnion(a, b) return combine(a, b, min, max) end

---@type fun(a: Rect, b: Rect): Rect
function cc.rectIntersection(a, b) return combine(a, b, max, min) end
