-- The game's pictures, font and colours. Those named by ":resources:" are Kenney's, and come with Arcade.

local art = {}

art.width, art.height = 1280, 720
art.font = ":resources:fonts/ttf/Kenney/Kenney_Future.ttf"

art.white = cc.c3b(240, 244, 255)
art.dim = cc.c3b(150, 170, 195)
art.ink = cc.c3b(8, 12, 26)
art.blue = cc.c3b(90, 200, 255)
art.green = cc.c3b(130, 225, 100)
art.gold = cc.c3b(255, 205, 70)
art.fire = cc.c3b(255, 130, 50)
art.red = cc.c3b(250, 70, 85)
art.violet = cc.c3b(215, 140, 255)

---@param name string such as "items/star"
---@return string
function art.kenney(name) return ":resources:images/" .. name .. ".png" end

---Return the eight frames in which a character walks.
---@param stem string such as "zombie/zombie"
---@return string[]
function art.walk(stem)
  local frames = {}
  for index = 1, 8 do
    frames[index] = art.kenney("animated_characters/" .. stem .. "_walk" .. index - 1)
  end
  return frames
end

---Make an action that shows some frames for ever.
---@param frames string[]
---@param delay number
---@return cc.Action
function art.loop(frames, delay)
  local animation = cc.Animation:create()
  for _, frame in ipairs(frames) do
    animation:addSpriteFrameWithFile(frame)
  end
  animation:setDelayPerUnit(delay)
  return cc.RepeatForever:create(cc.Animate:create(animation))
end

---@param color Color
---@param alpha number? from 0 to 1
---@return table color as shapes and particles take it
function art.paint(color, alpha) return cc.c4f(color.r / 255, color.g / 255, color.b / 255, alpha or 1) end

---Make a sprite whose longer side is `size`.
---@param image string
---@param size number
---@return cc.Sprite
function art.icon(image, size)
  local icon = cc.Sprite:create(image)
  local whole = icon:getContentSize()
  icon:setScale(size / math.max(whole.width, whole.height))
  return icon
end

---Make a patch of light.
---@param color Color
---@param diameter number
---@param opacity number?
---@param image string? by default a soft dot
---@return cc.Sprite
function art.glow(color, diameter, opacity, image)
  local glow = art.icon(image or "glow.png", diameter)
  glow:setBlendFunc(cc.blendFunc(gl.SRC_ALPHA, gl.ONE))
  glow:setColor(color)
  glow:setOpacity(opacity or 255)
  return glow
end

---Put a shadow under a sprite's feet.
---@param sprite cc.Sprite
---@param width number in the sprite's own pixels
---@param y number?
function art.addShadow(sprite, width, y)
  local shadow = cc.Sprite:create("disc.png")
  shadow:setScale(width / 32, width / 90)
  shadow:setColor(art.ink)
  shadow:setOpacity(95)
  shadow:setPosition(sprite:getContentSize().width / 2, y or 2)
  sprite:addChild(shadow, -1)
end

---Make what tints the edges of the screen.
---@param color Color
---@param opacity number
---@return cc.Sprite
function art.vignette(color, opacity)
  local vignette = cc.Sprite:create("vignette.png")
  vignette:setContentSize(art.width, art.height)
  vignette:setPosition(art.width / 2, art.height / 2)
  vignette:setColor(color)
  vignette:setOpacity(opacity)
  return vignette
end

return art
