-- mvc's AppBase: finds views by name, and shows each in a scene of its own.

local fail = require("lunarcade.bridge.trace").fail

local AppBase = class("AppBase")

---@param settings { viewsRoot: (string|string[])?, modelsRoot: (string|string[])?, defaultSceneName: string? }?
function AppBase:ctor(settings)
  local configs = { viewsRoot = "app.views", modelsRoot = "app.models", defaultSceneName = "MainScene" }
  table.merge(configs, settings or {})
  for _, key in ipairs({ "viewsRoot", "modelsRoot" }) do
    if type(configs[key]) ~= "table" then configs[key] = { configs[key] } end
  end
  self.configs_ = configs
  if rawget(_G, "CC_SHOW_FPS") then cc.Director:getInstance():setDisplayStats(true) end
  self:onCreate()
end

---For a derived class to override.
function AppBase:onCreate() end

---@param name string? the first view, if not the default one
function AppBase:run(name) self:enterScene(name or self.configs_.defaultSceneName) end

---@param name string
---@param ... any a transition, as for display.runScene
---@return cc.Node view
function AppBase:enterScene(name, ...)
  local view = self:createView(name)
  view:showWithScene(...)
  return view
end

---Asks without running the module, so that an error inside a view is never taken for its absence.
---@type fun(module: string): boolean
local function exists(module)
  if package.loaded[module] then return true end
  for _, search in ipairs(package.loaders) do
    if type((search(module))) == "function" then return true end
  end
  return false
end

---@param name string
---@return cc.Node
function AppBase:createView(name)
  for _, root in ipairs(self.configs_.viewsRoot) do
    local module = root .. "." .. name
    if exists(module) then
      local class = _G.require(module)
      if type(class) ~= "table" then fail("the view '" .. module .. "' must end by returning its class") end
      return class:create(self, name)
    end
  end
  fail(("there is no view '%s' in %s"):format(name, table.concat(self.configs_.viewsRoot, " or ")))
end

return AppBase
