-- `display`: short ways to make scenes, layers, sprites and animations.

require("lunarcade.cocos.basics")

local display = require("lunarcade.cocos.framework.screen")
local enum = require("lunarcade.cocos.enum")
local fail = require("lunarcade.bridge.trace").fail

local director = cc.Director:getInstance()
local textures, frames = director:getTextureCache(), cc.SpriteFrameCache:getInstance()

for _, name in ipairs({ "WHITE", "BLACK", "RED", "GREEN", "BLUE" }) do
  display["COLOR_" .. name] = cc.c3b(cc[name].r, cc[name].g, cc[name].b)
end
enum.prefixed(display, "", enum.counted("AUTO_SIZE FIXED_SIZE"))
enum.prefixed(display, "", enum.counted("LEFT_TO_RIGHT RIGHT_TO_LEFT TOP_TO_BOTTOM BOTTOM_TO_TOP"))
display.DEFAULT_TTF_FONT, display.DEFAULT_TTF_FONT_SIZE = "Arial", 32

---By name in capitals: a transition's class, and its usual third argument.
display.SCENE_TRANSITIONS = {}
for name in string.gmatch([[CrossFade Fade FadeBL FadeDown FadeTR FadeUp FlipAngular FlipX FlipY JumpZoom MoveInB
  MoveInL MoveInR MoveInT PageTurn RotoZoom ShrinkGrow SlideInB SlideInL SlideInR SlideInT SplitCols SplitRows
  TurnOffTiles ZoomFlipAngular ZoomFlipX ZoomFlipY]], "%S+") do
  display.SCENE_TRANSITIONS[string.upper(name)] = { cc["Transition" .. name] }
end
for name, usual in pairs({
  PAGETURN = false,
  FLIPANGULAR = cc.TRANSITION_ORIENTATION_LEFT_OVER,
  FLIPX = cc.TRANSITION_ORIENTATION_LEFT_OVER,
  ZOOMFLIPX = cc.TRANSITION_ORIENTATION_LEFT_OVER,
  FLIPY = cc.TRANSITION_ORIENTATION_UP_OVER,
  ZOOMFLIPY = cc.TRANSITION_ORIENTATION_UP_OVER,
}) do
  display.SCENE_TRANSITIONS[name][2] = usual
end

---Return a scene inside a transition.
---@param scene cc.Scene
---@param name string such as "fade" or "slideInL", in any letter case, or "random"
---@param seconds number? 0.2 if left out
---@param more any the transition's third argument
---@return cc.Scene
function display.wrapScene(scene, name, seconds, more)
  local key, known = string.upper(tostring(name)), table.keys(display.SCENE_TRANSITIONS)
  table.sort(known)
  local entry = display.SCENE_TRANSITIONS[key == "RANDOM" and known[math.random(#known)] or key]
  if not entry then
    fail(("display.wrapScene: there is no transition '%s'; use one of %s")
      :format(tostring(name), table.concat(known, ", ")))
  end
  return entry[1]:create(seconds or 0.2, scene, more or entry[2])
end

local scenes_made = 0

---@param name string?
---@param options { physics: boolean?, transition: string?, time: number?, more: any }?
---@return cc.Scene
function display.newScene(name, options)
  options = options or {}
  local scene = options.physics and cc.Scene:createWithPhysics() or cc.Scene:create()
  scenes_made = scenes_made + 1
  scene.name_ = (name or "<unknown-scene>") .. ":" .. scenes_made
  return options.transition and display.wrapScene(scene, options.transition, options.time, options.more) or scene
end

---Replace the running scene, or start the first. The first has no transition.
---@type fun(scene: cc.Scene, transition: string?, seconds: number?, more: any)
function display.runScene(scene, transition, seconds, more)
  local wrap = transition and director:getRunningScene()
  director:replaceScene(wrap and display.wrapScene(scene, transition, seconds, more) or scene)
end

---@return cc.Scene?
function display.getRunningScene() return director:getRunningScene() end

---@return cc.Node
function display.newNode() return cc.Node:create() end

---Make a plain layer, one of a colour, or with two colours a gradient.
---@overload fun(color: Color?, size: Size?): cc.Layer
---@overload fun(color: Color, width: number, height: number): cc.Layer
---@overload fun(from: Color, to: Color, direction: Point?): cc.Layer
function display.newLayer(color, second, third)
  if not color then return cc.Layer:create() end
  color = cc.convertColor(color, "4b")
  if type(second) ~= "table" then return cc.LayerColor:create(color, second, third) end
  if second.r then return cc.LayerGradient:create(color, cc.convertColor(second, "4b"), third) end
  return cc.LayerColor:create(color, second.width, second.height)
end

---@param source any
---@param options table
---@return cc.Sprite?
local function make_sprite(source, options)
  local sliced = options.scale9 or options.capInsets
  local class, kind = sliced and ccui.Scale9Sprite or cc.Sprite, tolua.type(source)
  local insets = sliced and (options.capInsets or cc.rect(0, 0, 0, 0)) or nil
  if not source then return class:create() end
  if kind == "cc.SpriteFrame" then return class:createWithSpriteFrame(source, insets) end
  if kind == "cc.Texture2D" then return class:createWithTexture(source) end
  if kind ~= "string" then
    fail('display.newSprite: argument 1 must be a file, a "#frame", a frame or a texture, got ' .. kind)
  end
  if string.sub(source, 1, 1) == "#" then return class:createWithSpriteFrameName(string.sub(source, 2), insets) end
  return class:create(source, sliced and (options.rect or cc.rect(0, 0, 0, 0)) or nil, insets)
end

---@param source (string|cc.SpriteFrame|cc.Texture2D)? a name that starts with # is a frame's
---@param x number? the options may come here, in place of a position
---@param y number?
---@param options { scale9: boolean?, capInsets: Rect?, rect: Rect?, size: Size? }?
---@return cc.Sprite
function display.newSprite(source, x, y, options)
  if type(x) == "table" and not x.x then x, options = nil, x end
  options = options or {}
  local sprite = make_sprite(source, options) or fail("display.newSprite: cannot load " .. tostring(source))
  if x and y then sprite:setPosition(x, y) end
  if options.size then sprite:setContentSize(options.size) end
  return sprite
end

---Return a loaded frame by name, with or without its #, or make one from a texture and a rectangle.
---@param source string|cc.Texture2D
---@param ... any
---@return cc.SpriteFrame
function display.newSpriteFrame(source, ...)
  if type(source) ~= "string" then return cc.SpriteFrame:createWithTexture(source, ...) end
  local name = string.match(source, "^#?(.*)")
  return frames:getSpriteFrame(name) or fail("display: no sheet that is loaded has a frame '" .. name .. "'")
end

---Return numbered frames, such as those of "walk%02d.png".
---@type fun(pattern: string, first: integer, count: integer, reversed: boolean?): cc.SpriteFrame[]
function display.newFrames(pattern, first, count, reversed)
  local list = {}
  for index = 1, count do
    list[index] = display.newSpriteFrame(string.format(pattern, first + (reversed and count - index or index - 1)))
  end
  return list
end

---Return an animation, and a sprite that shows its first frame. Without a delay it lasts a second.
---@overload fun(frames: cc.SpriteFrame[], delay: number?): cc.Animation, cc.Sprite
---@overload fun(pattern: string, first: integer, count: integer, delay: number?): cc.Animation, cc.Sprite
---@overload fun(pattern: string, first: integer, count: integer, reversed: boolean, delay: number?)
function display.newAnimation(list, ...)
  local delay = ...
  if type(list) == "string" then
    local first, count, reversed, last = ...
    if select("#", ...) < 4 then reversed, last = false, reversed end
    list, delay = display.newFrames(list, first, count, reversed), last
  end
  if type(list) ~= "table" or not list[1] then fail("display.newAnimation wants at least one frame") end
  return cc.Animation:createWithSpriteFrames(list, delay or 1 / #list), cc.Sprite:createWithSpriteFrame(list[1])
end

---Load an image now, or with a callback over the next frames.
---@type fun(file: string, callback: fun(texture: cc.Texture2D)?): cc.Texture2D?
function display.loadImage(file, callback)
  if not callback then return textures:addImage(file) end
  textures:addImageAsync(file, callback)
end

---@type fun(file: string): cc.Texture2D?
function display.getImage(file) return textures:getTextureForKey(file) end

---@type fun(file: string)
function display.removeImage(file) textures:removeTextureForKey(file) end

---Load a sheet now, or with a callback over the next frames.
---@type fun(sheet: string, image: string?, callback: fun(sheet: string, image: string)?)
function display.loadSpriteFrames(sheet, image, callback)
  if not callback then return frames:addSpriteFrames(sheet, image) end
  textures:addImageAsync(image, function()
    frames:addSpriteFrames(sheet, image)
    callback(sheet, image)
  end)
end

---@type fun(sheet: string, image: string?)
function display.removeSpriteFrames(sheet, image)
  frames:removeSpriteFramesFromFile(sheet)
  if image then display.removeImage(image) end
end

---@type fun(name: string)
function display.removeSpriteFrame(name) frames:removeSpriteFrameByName(name) end

function display.removeUnusedSpriteFrames()
  frames:removeUnusedSpriteFrames()
  textures:removeUnusedTextures()
end

display.TEXTURES_PIXEL_FORMAT = {}

---Only notes the format: every image is kept at eight bits a channel.
---@type fun(file: string, format: integer)
function display.setTexturePixelFormat(file, format) display.TEXTURES_PIXEL_FORMAT[file] = format end

---@type fun(name: string, animation: cc.Animation)
function display.setAnimationCache(name, animation) cc.AnimationCache:getInstance():addAnimation(animation, name) end

---@type fun(name: string): cc.Animation?
function display.getAnimationCache(name) return cc.AnimationCache:getInstance():getAnimation(name) end

---@type fun(name: string)
function display.removeAnimationCache(name) cc.AnimationCache:getInstance():removeAnimation(name) end

return display
