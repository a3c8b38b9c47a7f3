-- `device`: what the game runs on.

require("lunarcade.cocos.basics")

local application = cc.Application:getInstance()

-- cocos2d-x has no word for Linux here, and its codes for languages are its own.
local PLATFORMS = { [cc.PLATFORM_OS_WINDOWS] = "windows", [cc.PLATFORM_OS_MAC] = "mac" }
local LANGUAGES = {
  CHINESE = "cn", FRENCH = "fr", ITALIAN = "it", GERMAN = "gr", SPANISH = "sp", RUSSIAN = "ru",
  KOREAN = "kr", JAPANESE = "jp", HUNGARIAN = "hu", PORTUGUESE = "pt", ARABIC = "ar",
}

local platform = PLATFORMS[application:getTargetPlatform()] or "unknown"

local device = {
  platform = platform,
  model = "unknown",
  language = "en",
  writablePath = cc.FileUtils:getInstance():getWritablePath(),
  directorySeparator = platform == "windows" and "\\" or "/",
  pathSeparator = platform == "windows" and ";" or ":",
}

for name, code in pairs(LANGUAGES) do
  if application:getCurrentLanguage() == cc["LANGUAGE_" .. name] then device.language = code end
end

return device
