-- Change what a plain sprite shows by writing the image column.
--
-- Python says once which image a frame or a name stands for, and keeps that image until it tells
-- Lua to forget. lua/shown_images.py is the other half.

local calls = require("lunarcade.bridge.calls")
local host = require("lunarcade.host")
local store = require("lunarcade.bridge.store")
local wire = require("lunarcade.bridge.wire")
local rows_with = require("lunarcade.bridge.objects").rows_with

local type, rawget, private, write_image, RECIPE = type, rawget, calls.private, store.write_image, wire.RECIPE
local sprite_rows = rows_with(host.PLAIN_SPRITE, host.PLAIN_SPRITE)
local BY_ID = calls.ids[private.imageById]

---@class KnownImage: Recipe a call that gives the image by its id
---@field holds boolean
---@field width number
---@field height number

local known = {} ---@type KnownImage[]
local by_name = { [private.frameId] = {}, [private.textureId] = {} } ---@type table<function, table<string, KnownImage>>
local named_frames, file_frames = {}, {} ---@type table<string, cc.SpriteFrame>, table<string, cc.SpriteFrame>
---By the id of a file or of any part of it, and then by rectangle.
local parts = {} ---@type table<integer, table<number, table>>

function calls.entries.forget_images()
  for _, image in ipairs(known) do
    image.holds = false
  end
  known, named_frames, file_frames, by_name[private.frameId], by_name[private.textureId] = {}, {}, {}, {}, {}
  parts = {}
end

---Return the image that a name or a value stands for, unless only Python can show it.
---@param source any
---@param class table the class of the values
---@param identify function the binding that finds out
---@return KnownImage?
local function image_of(source, class, identify)
  local recipe = type(source) == "table" and getmetatable(source) == class and rawget(source, RECIPE)
  if not recipe and type(source) ~= "string" then return nil end
  local image = recipe and recipe.image or by_name[identify][source]
  if image and image.holds then return image end
  local id, width, height = identify(source)
  if not id then return nil end
  image = { binding = BY_ID, count = 1, holds = true, width = width, height = height, id }
  known[#known + 1] = image
  if not recipe then
    by_name[identify][source] = image
  else
    recipe.image, recipe.quicker = image, class == cc.SpriteFrame and image or nil
  end
  return image
end

---@param class table
---@param identify function
---@return fun(bound: function): function
local function setter(class, identify)
  return function(bound)
    return function(self, source, ...)
      local row = sprite_rows[self]
      local image = row and image_of(source, class, identify)
      if not image or (...) ~= nil then return bound(self, source, ...) end
      write_image(row, image[1], image.width, image.height)
      return self
    end
  end
end

calls.replace(cc.Sprite, "setSpriteFrame", setter(cc.SpriteFrame, private.frameId))
calls.replace(cc.Sprite, "setDisplayFrame", setter(cc.SpriteFrame, private.frameId))
calls.replace(cc.Sprite, "setTexture", setter(cc.Texture2D, private.textureId))

---@type fun(value: any): boolean
local function is_small(value) return type(value) == "number" and value >= 0 and value < 8192 and value % 1 == 0 end

-- The rectangle is one of the file that is shown now, which only LuaJIT can read.
if store.images then
  local images = store.images
  calls.replace(cc.Sprite, "setTextureRect", function(bound)
    return function(self, rect, rotated, size)
      local row = not rotated and not size and type(rect) == "table" and sprite_rows[self]
      if not (row and is_small(rect.x) and is_small(rect.y) and is_small(rect.width) and is_small(rect.height)) then
        return bound(self, rect, rotated, size)
      end
      local key = ((rect.x * 8192 + rect.y) * 8192 + rect.width) * 8192 + rect.height
      local siblings = parts[tonumber(images[row])]
      local part = siblings and siblings[key]
      if part then
        write_image(row, part.id, part.width, part.height)
        return self
      end
      bound(self, rect)
      local file, id, width, height = private.shownId(self)
      if file then
        siblings = parts[file] or {}
        parts[file], parts[id], siblings[key] = siblings, siblings, { id = id, width = width, height = height }
      end
      return self
    end
  end)
end

local get_frame = cc.SpriteFrameCache.getSpriteFrame

---@param name string
---@return cc.SpriteFrame?
function cc.SpriteFrameCache:getSpriteFrame(name)
  local frame = named_frames[name] or get_frame(self, name)
  if not frame or not image_of(frame, cc.SpriteFrame, private.frameId) then return frame end
  named_frames[name] = frame
  return wire.twin(frame)
end

cc.SpriteFrameCache.getSpriteFrameByName = cc.SpriteFrameCache.getSpriteFrame

local add_file = cc.Animation.addSpriteFrameWithFile

---@param file string
function cc.Animation:addSpriteFrameWithFile(file)
  if file_frames[file] then return self:addSpriteFrame(wire.twin(file_frames[file])) end
  add_file(self, file)
  local frame = self._frames[#self._frames]._frame
  if image_of(frame, cc.SpriteFrame, private.frameId) then file_frames[file] = wire.twin(frame) end
end

return {
  ---Have a frame cross as its image's id from now on, and return whether it does.
  ---@type fun(frame: cc.SpriteFrame): boolean
  learn = function(frame) return image_of(frame, cc.SpriteFrame, private.frameId) ~= nil end,
}
