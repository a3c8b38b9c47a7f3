-- What cocos2d-x's nodes, sprites and frames have beyond the everyday calls.

local calls = require("lunarcade.bridge.calls")
local wire = require("lunarcade.bridge.wire")

local private, fail = calls.private, calls.fail
local Node, Sprite, Frame = cc.Node, cc.Sprite, cc.SpriteFrame

---Call a function with each node below this one that a path leads to, until it returns true.
---@param path string names joined by "/", as regular expressions. "//" first searches all levels
---@param callback fun(node: cc.Node): boolean?
---@return cc.Node self
function Node:enumerateChildren(path, callback)
  for _, node in ipairs(private.nodesAt(self, path)) do
    if callback(node) then break end
  end
  return self
end

---@type fun(self: table, node: cc.Node, name: string): cc.Node[]
function cc.utils:findChildren(node, name) return private.nodesAt(node, "//" .. name) end

---@type fun(self: table, node: cc.Node, name: string): cc.Node?
function cc.utils:findChild(node, name)
  local found = node:getChildByName(name)
  for _, child in ipairs(found and {} or node:getChildren()) do
    found = found or cc.utils:findChild(child, name)
  end
  return found
end

---@return string
function Node:getDescription() return "<" .. string.sub(tolua.type(self), 4) .. " | Tag = " .. self:getTag() .. ">" end

Node.setZOrder, Node.getZOrder = Node.setLocalZOrder, Node.getLocalZOrder
Sprite.getDisplayFrame = Sprite.getSpriteFrame

---Show a frame of an animation in cc.AnimationCache.
---@param name string
---@param index integer from 0
function Sprite:setDisplayFrameWithAnimationName(name, index)
  local animation = cc.AnimationCache:getInstance():getAnimation(name)
  local frame = animation and animation._frames[index + 1]
  if not frame then
    fail("cc.Sprite:setDisplayFrameWithAnimationName: no animation '" .. name .. "' has a frame " .. index)
  end
  self:setSpriteFrame(frame:getSpriteFrame())
end

---@return boolean
function Sprite:isTextureRectRotated()
  local frame = self:getSpriteFrame()
  return frame ~= nil and frame:isRotated()
end

---@return Point # where the trimmed picture's bottom left lies in the sprite
function Sprite:getOffsetPosition()
  local frame = self:getSpriteFrame()
  if not frame then return cc.p(0, 0) end
  local offset, size, rect = frame:getOffset(), frame:getOriginalSize(), frame:getRect()
  return cc.p(
    (self:isFlippedX() and -offset.x or offset.x) + (size.width - rect.width) / 2,
    (self:isFlippedY() and -offset.y or offset.y) + (size.height - rect.height) / 2
  )
end

---@return string # the name of the image file
function Sprite:getResourceName()
  local texture = self:getTexture()
  return texture and texture:getPath() or ""
end

---@return cc.SpriteBatchNode?
function Sprite:getBatchNode()
  local node = self:getParent()
  while node and not tolua.iskindof(node, "cc.SpriteBatchNode") do
    node = node:getParent()
  end
  return node
end

---Change one of the arguments of createWithTexture that a frame stands for.
---@param frame cc.SpriteFrame
---@param index integer
---@param value any
local function change_frame(frame, index, value)
  local texture = private.texture(private.frameRecipe(frame)[1]) -- one that does not refer back to the frame
  local parts = { texture, frame:getRect(), frame:isRotated(), frame:getOffset(), frame:getOriginalSize() }
  local rect, size = parts[2], parts[5]
  if index == 2 and rect.width == size.width and rect.height == size.height then parts[5] = nil end
  parts[index] = value
  wire.become(frame, Frame:createWithTexture(parts[1], parts[2], parts[3], parts[4], parts[5]))
end

for index, name in ipairs({ "Texture", "Rect", "Rotated", "Offset", "OriginalSize" }) do
  Frame["set" .. name] = function(self, value) change_frame(self, index, value) end
end

---Two values for one image are equal, as they would be one object in cocos2d-x.
---@type fun(a: cc.Texture2D, b: cc.Texture2D): boolean
function cc.Texture2D.__eq(a, b) return private.sameTexture(a, b) end

---@return cc.AnimationFrame
function cc.AnimationFrame:clone() return cc.AnimationFrame:create(self._frame, self._units) end

---@param frame cc.SpriteFrame
function cc.AnimationFrame:setSpriteFrame(frame) self._frame = cc.AnimationFrame:create(frame, 1)._frame end

---@param frames cc.AnimationFrame[]
function cc.Animation:setFrames(frames) self._frames = cc.Animation:create(frames)._frames end

---Load the animations in a property list, and the sheets that it names. A frame that is missing is left out.
---@param file string
function cc.AnimationCache:addAnimations(file)
  local sheets, animations = private.readAnimations(file)
  local frames = cc.SpriteFrameCache:getInstance()
  for _, sheet in ipairs(sheets) do
    frames:addSpriteFrames(sheet)
  end
  for _, entry in ipairs(animations) do
    local list = {}
    for index, name in ipairs(entry.frames) do
      local frame = frames:getSpriteFrame(name)
      list[#list + 1] = frame and cc.AnimationFrame:create(frame, entry.units[index])
    end
    local animation = cc.Animation:create(list, entry.delay, entry.loops)
    animation:setRestoreOriginalFrame(entry.restore)
    if list[1] then self:addAnimation(animation, entry.name) end
  end
end

cc.AnimationCache.addAnimationsWithFile = cc.AnimationCache.addAnimations

for _, state in ipairs({ "Normal", "Selected", "Disabled" }) do
  cc.MenuItemImage["set" .. state .. "SpriteFrame"] = function(self, frame)
    self["set" .. state .. "Image"](self, cc.Sprite:createWithSpriteFrame(frame))
  end
end

---Return whether the lines through a and b and through c and d cross, and how far along each pair.
---@type fun(a: Point, b: Point, c: Point, d: Point): boolean, number, number
function vec2_isLineIntersect(a, b, c, d)
  local first, second, apart = cc.pSub(b, a), cc.pSub(d, c), cc.pSub(c, a)
  local slant = cc.pCross(first, second)
  if slant == 0 then return false, 0, 0 end
  return true, cc.pCross(apart, second) / slant, cc.pCross(apart, first) / slant
end

---@return number # from 0 to 1
function cc_mathutils_random() return math.random() end
