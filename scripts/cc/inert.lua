-- The calls that do nothing here, and those whose answer never varies. The API page lists each, with why.

local inert = {}

---@alias Group { why: string, calls: string, answers: table<string, any>? }

---In `calls`, each class is followed by its methods. One that is in `answers` returns that value.
---@type Group[]
inert.groups = {
  {
    why = "A desktop has no such hardware",
    calls = [[
      cc.Device setAccelerometerEnabled setAccelerometerInterval setKeepScreenOn vibrate getDPI
      cc.Layer setAccelerometerEnabled isAccelerometerEnabled setAccelerometerInterval
        registerScriptAccelerateHandler unregisterScriptAccelerateHandler
      cc.GLView setIMEKeyboardState
      cc.Touch getCurrentForce getMaxForce
    ]],
    answers = { getDPI = 96, isAccelerometerEnabled = false, getCurrentForce = 0, getMaxForce = 0 },
  },
  {
    why = "Drawing is flat, in the order of the tree, and the engine keeps the GL state",
    calls = [[
      cc.Director setProjection setDepthTest setAlphaBlending setViewport setDefaultValues setGLDefaultValues
      cc.GLView setGLContextAttrs isOpenGLReady
      cc.Node getPositionZ getScaleZ updateTransform updateOrderOfArrival
    ]],
    answers = { isOpenGLReady = true, getPositionZ = 0, getScaleZ = 1 },
  },
  {
    why = "Every image is kept as premultiplied 8-bit RGBA, without mipmaps",
    calls = [[
      cc.Texture2D setDefaultAlphaPixelFormat getDefaultAlphaPixelFormat getPixelFormat getStringForFormat
        getBitsPerPixelForFormat PVRImagesHavePremultipliedAlpha generateMipmap hasMipmaps getMaxS getMaxT
      cc.Node setOpacityModifyRGB isOpacityModifyRGB
    ]],
    answers = {
      getDefaultAlphaPixelFormat = 2, getPixelFormat = 2, getStringForFormat = "RGBA8888",
      getBitsPerPixelForFormat = 32, hasMipmaps = false, getMaxS = 1, getMaxT = 1, isOpacityModifyRGB = true,
    },
  },
  {
    why = "Sprites and tiles are always batched",
    calls = [[
      cc.SpriteBatchNode reserveCapacity increaseAtlasCapacity reorderBatch
      cc.Sprite setDirty
      cc.TMXLayer releaseMap
      cc.MotionStreak setFastMode isFastMode
    ]],
    answers = { isFastMode = false },
  },
  {
    why = "There is one window, named after the game and sized by the player; `--report` has the frame times",
    calls = [[
      cc.Director setOpenGLView setDisplayStats isDisplayStats
      cc.GLView setViewName setFrameZoomFactor getFrameZoomFactor getRetinaFactor isRetinaDisplay
    ]],
    answers = { isDisplayStats = false, getFrameZoomFactor = 1, getRetinaFactor = 1, isRetinaDisplay = false },
  },
  {
    why = "Only nodes are counted",
    calls = "cc.Ref getReferenceCount",
    answers = { getReferenceCount = 1 },
  },
  {
    why = "A layer's place in the scene decides who gets a touch",
    calls = "cc.Layer setTouchPriority getTouchPriority",
    answers = { getTouchPriority = 0 },
  },
}

local classes = require("lunarcade.bridge.objects").classes

for _, group in ipairs(inert.groups) do
  local class
  for word in string.gmatch(group.calls, "%S+") do
    if classes[word] then
      class = classes[word]
    else
      local answer = group.answers[word]
      class[word] = function() return answer end
    end
  end
end

return inert
