-- What `require "cocos.init"` loads.

require("lunarcade.cocos.basics")

-- A project's own copies of single files go over ours.
for _, name in ipairs({ "Cocos2d", "Cocos2dConstants", "functions" }) do
  require("cocos.cocos2d." .. name)
end

if rawget(_G, "CC_USE_FRAMEWORK") ~= false then require("cocos.framework.init") end
