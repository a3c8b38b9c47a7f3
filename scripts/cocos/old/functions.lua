-- The global functions of cocos2d-x 2, such as ccp and ccc3, and the bit operations of 3.

local provide = require("lunarcade.cocos.provide")

local old = {}

for name, new in string.gmatch([[
  ccp p  CCPoint p  CCPointMake p  CCSize size  CCSizeMake size  CCRect rect  CCRectMake rect
  ccc3 c3b  ccc4 c4b  ccc4f c4f  vertex2 vertex2F  vertex3 Vertex3F  tex2 tex2F
  ccpAdd pAdd  ccpSub pSub  ccpMult pMul  ccpMidpoint pMidpoint  ccpDot pDot  ccpCross pCross  ccpPerp pPerp
  ccpRPerp RPerp  ccpProject pProject  ccpRotate pRotate  ccpUnrotate pUnrotate  ccpLengthSQ pLengthSQ
  ccpDistanceSQ pDistanceSQ  ccpLength pGetLength  ccpDistance pGetDistance  ccpNormalize pNormalize
  ccpForAngle pForAngle  ccpToAngle pToAngleSelf  ccpClamp pGetClampPoint  ccpFromSize pFromSize  ccpLerp pLerp
  ccpFuzzyEqual pFuzzyEqual  ccpAngleSigned pGetAngle  ccpAngle pGetAngle  ccpRotateByAngle pRotateByAngle
  ccpLineIntersect pIsLineIntersect  ccpSegmentIntersect pIsSegmentIntersect  ccpIntersectPoint pGetIntersectPoint
]], "(%S+)%s+(%S+)") do
  old[name] = cc[new]
end

---@type fun(a: Point): Point
function old.ccpNeg(a) return cc.pMul(a, -1) end

---@type fun(a: Point, b: Point): Point
function old.ccpCompMult(a, b) return cc.p(a.x * b.x, a.y * b.y) end

---@type fun(color: Color): Color
function old.ccc4FFromccc4B(color)
  return cc.c4f(color.r / 255, color.g / 255, color.b / 255, (color.a or 255) / 255)
end
old.ccc4FFromccc3B = old.ccc4FFromccc4B

---@type fun(color: Color): Color
function old.ccc4BFromccc4F(color) return cc.c4b(color.r * 255, color.g * 255, color.b * 255, color.a * 255) end

---@type fun(a: Color, b: Color): boolean
function old.ccc4FEqual(a, b) return a.r == b.r and a.g == b.g and a.b == b.b and a.a == b.a end

provide(_G, old)

local bit = require("lunarcade.cocos.modules").bit

-- These give unsigned results, unlike the operations that they are made from.
for name, signed in pairs({ _and = bit.band, _or = bit.bor, _not = bit.bnot, _rshift = bit.rshift }) do
  provide(bit, { [name] = function(...) return signed(...) % 2 ^ 32 end })
end
