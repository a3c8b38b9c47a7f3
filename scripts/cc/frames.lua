-- Textures and frames as plain values, which stay good whatever is freed or forgotten later.

local private = require("lunarcade.bridge.calls").private
local wire = require("lunarcade.bridge.wire")
local unpack = unpack or table.unpack

local frames = setmetatable({}, cc.SpriteFrameCache)

---@return cc.SpriteFrameCache
function cc.SpriteFrameCache.getInstance() return frames end

---@param name string
---@return cc.SpriteFrame?
function cc.SpriteFrameCache:getSpriteFrame(name)
  local recipe = private.namedFrame(name)
  return recipe and private.frame(unpack(recipe))
end

cc.SpriteFrameCache.getSpriteFrameByName = cc.SpriteFrameCache.getSpriteFrame

---@return cc.SpriteFrame?
function cc.Sprite:getSpriteFrame()
  local recipe = private.shownFrame(self)
  return recipe and private.frame(unpack(recipe))
end

---@return cc.Texture2D?
function cc.Sprite:getTexture()
  local recipe = private.shownFrame(self)
  return recipe and private.texture(recipe[1])
end

---@return cc.Texture2D
function cc.SpriteBatchNode:getTexture() return private.texture(private.batchFrame(self)[1]) end

---@return cc.SpriteFrame
function cc.SpriteFrame:clone() return wire.twin(self) end

cc.TextureCache.getInstance = cc.Director.getTextureCache

---@param file string
---@return cc.Texture2D? # nil unless the image is loaded
function cc.TextureCache:getTextureForKey(file)
  return private.isLoaded(file) and self:addImage(file) or nil
end
