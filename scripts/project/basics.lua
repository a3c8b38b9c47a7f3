-- Early versions of cocos2d-x ran their constants and older names before a project's first line,
-- so a project that brings no framework may use them without requiring anything.

if not cc.FileUtils:getInstance():isFileExist("cocos/init.lua") then
  require("lunarcade.cocos.basics")
end
