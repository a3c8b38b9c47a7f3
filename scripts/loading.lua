-- Load images ahead, on another thread.

local calls = require("lunarcade.bridge.calls")

---@class Loading
---@field progress number from 0 to 1
---@field done boolean

---Start loading images. The result's fields are brought up to date in every frame.
---@param names string|string[] files, or folders of them
---@return Loading
function lunarcade.preload(names)
  local loading = { progress = 0, done = false }
  calls.private.preload(type(names) == "string" and { names } or names, function(progress, done)
    loading.progress, loading.done = progress, done
  end)
  return loading
end

---Load an image on another thread, then call a function with it.
---@param file string
---@param callback fun(texture: cc.Texture2D)
function cc.TextureCache:addImageAsync(file, callback)
  if type(callback) ~= "function" then
    calls.fail("cc.TextureCache:addImageAsync: argument 2 (callback) must be a function, got " .. type(callback))
  end
  calls.private.preload({ file }, function(_, done)
    if done then callback(self:addImage(file)) end
  end)
end
