-- A game has one window, which is open before it starts. Making a view only adjusts that one.

local view = cc.Director:getInstance():getOpenGLView()
local Maker = cc.GLViewImpl ---@class cc.GLViewImpl

---@return cc.GLView
function Maker.create() return view end

---@param _ string a title. The game's name is used instead
---@param rect Rect gives the window's size
---@return cc.GLView
function Maker:createWithRect(_, rect)
  view:setFrameSize(rect.width, rect.height)
  return view
end

---@return cc.GLView
function Maker.createWithFullScreen()
  lunarcade.setFullscreen(true)
  return view
end
