-- mvc's ViewBase: a node that knows its app and its name, and whose lifecycle methods are called.

local fail = require("lunarcade.bridge.trace").fail

local ViewBase = class("ViewBase", cc.Node)

---@param app table?
---@param name string?
function ViewBase:ctor(app, name)
  self.app_, self.name_ = app, name
  self:enableNodeEvents()
  local file = rawget(self.class, "RESOURCE_FILENAME")
  if file then self:createResourceNode(file) end
  if self.onCreate then self:onCreate() end
end

---@return table
function ViewBase:getApp() return self.app_ end

---@return string
function ViewBase:getName() return self.name_ end

---@return cc.Node?
function ViewBase:getResourceNode() return self.resourceNode_ end

---@param file string
function ViewBase:createResourceNode(file)
  fail(("the view '%s' needs %s, but Cocos Studio files are not supported"):format(self.class.__cname, file))
end

ViewBase.createResoueceNode = ViewBase.createResourceNode -- as early versions spelt it

---Put the view in a new scene, and run that.
---@param ... any a transition, as for display.runScene
---@return cc.Node self
function ViewBase:showWithScene(...)
  local display = _G.display
  local scene = display.newScene(self.name_)
  self:setVisible(true)
  scene:addChild(self)
  display.runScene(scene, ...)
  return self
end

return ViewBase
