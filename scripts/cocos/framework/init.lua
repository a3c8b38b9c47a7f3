-- The framework: `display`, `transition`, `audio`, `device`, helpers on nodes, and packages.

require("lunarcade.cocos.basics")

local fail = require("lunarcade.bridge.trace").fail
local provide = require("lunarcade.cocos.provide")

provide(_G, { DEBUG = 0 })

-- Each part is asked for by cocos2d-x's name, so that a project's own copy of it wins.
for _, name in ipairs({ "device", "display", "audio", "transition" }) do
  provide(_G, { [name] = require("cocos.framework." .. name) })
end

require("lunarcade.cocos.framework.nodes")
require("lunarcade.cocos.framework.widgets")
for name in string.gmatch([[NodeEx SpriteEx LayerEx MenuEx UIWidget UICheckBox UIEditBox UIListView UIPageView
  UIScrollView UISlider UITextField]], "%S+") do
  require("cocos.framework.extends." .. name)
end

require("cocos.framework.package_support")
cc.register("event", require("cocos.framework.components.event"))

---Globals that are read and set here pass by `cc.disable_global`.
cc.exports = setmetatable({}, {
  __index = function(_, name) return rawget(_G, name) end,
  __newindex = function(_, name, value) rawset(_G, name, value) end,
})

---From now on, make it an error to set a global that does not exist.
function cc.disable_global()
  setmetatable(_G, {
    __newindex = function(_, name)
      fail(("new globals are forbidden; make '%s' a local, or set cc.exports.%s"):format(name, name))
    end,
  })
end

if cc.exports.CC_DISABLE_GLOBAL then cc.disable_global() end
