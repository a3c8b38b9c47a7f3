-- The objects of which a game has one, and the calls that return them.

local scheduler = setmetatable({}, cc.Scheduler)
local dispatcher = setmetatable({}, cc.EventDispatcher)
local view = setmetatable({}, cc.GLView)
local actions = setmetatable({}, cc.ActionManager)
local textures = setmetatable({}, cc.TextureCache)
local director = setmetatable({}, cc.Director)

---@return cc.Director
function cc.Director.getInstance() return director end

---@return cc.GLView
function cc.Director.getOpenGLView() return view end

---@return cc.Scheduler
function cc.Director.getScheduler() return scheduler end

---@return cc.EventDispatcher
function cc.Director.getEventDispatcher() return dispatcher end

---@return cc.ActionManager
function cc.Director.getActionManager() return actions end

---@return cc.TextureCache
function cc.Director.getTextureCache() return textures end

cc.Node.getActionManager = cc.Director.getActionManager
cc.Node.getScheduler = cc.Director.getScheduler
cc.Node.getEventDispatcher = cc.Director.getEventDispatcher

---Does nothing: only nodes are counted, and other objects live as long as Lua refers to them.
function cc.Ref.retain() end

---Does nothing: only nodes are counted, and other objects live as long as Lua refers to them.
function cc.Ref.release() end
