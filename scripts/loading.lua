-- Load images ahead, on another thread.

local calls = require("lunarcade.bridge.calls")

---@class lunarcade.Loading
---@field progress number from 0 to 1
---@field done boolean

---Start loading images. The result's fields are brought up to date in every frame.
---@param names string|string[] files, or folders of them
---@return lunarcade.Loading
function lunarcade.preload(names)
  local loading = { progress = 0, done = false }
  calls.private.preload(type(names) == "string" and { names } or names, function(progress, done)
    loading.progress, loading.done = progress, done
  end)
  return loading
end

local awaited = {} ---@type table<table, string> a key for each callback that is still wanted, and its file

---Load an image on another thread, then call a function with it.
---@param file string
---@param callback fun(texture: cc.Texture2D)
function cc.TextureCache:addImageAsync(file, callback)
  if type(callback) ~= "function" then
    calls.fail("cc.TextureCache:addImageAsync: argument 2 (callback) must be a function, got " .. type(callback))
  end
  local key = {}
  calls.private.preload({ file }, function(_, done)
    if not done or not awaited[key] then return end
    awaited[key] = nil
    callback(self:addImage(file))
  end)
  awaited[key] = file
end

---Drop the callbacks that wait for an image or, with no file given, for any.
---@param file string?
function cc.TextureCache:unbindImageAsync(file)
  for key, name in pairs(awaited) do
    if name == (file or name) then awaited[key] = nil end
  end
end

cc.TextureCache.unbindAllImageAsync = cc.TextureCache.unbindImageAsync
