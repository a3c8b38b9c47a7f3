-- Answer `require` for the modules that come with cocos2d-x, when the game has none of that name.
--
-- This is all of the folder that a game loads without asking.

local files = {} ---@type table<string, string> for each module, the file here that answers

---@param file string
---@param names string
local function answer(file, names)
  for name in string.gmatch(names, "%S+") do
    files[name] = file
  end
end

answer("init", "cocos.init")
answer("framework.init", "cocos.framework.init")
answer("framework.device", "cocos.framework.device")
answer("framework.display", "cocos.framework.display")
answer("framework.audio", "cocos.framework.audio")
answer("framework.transition", "cocos.framework.transition")
answer("framework.packages", "cocos.framework.package_support")
answer("framework.event", "cocos.framework.components.event")
answer("framework.mvc", "packages.mvc.init packages.mvc")
answer("framework.app", "packages.mvc.AppBase")
answer("framework.view", "packages.mvc.ViewBase")
answer("lib.json", "json cocos.cocos2d.json")
answer("lib.cjson", "cjson")
answer("lib.cjson_safe", "cjson.safe")
answer("lib.bit", "bit")
answer("lib.socket", "socket socket.core")
answer("lib.native", "luaj luaoc cocos.cocos2d.luaj cocos.cocos2d.luaoc")

for name in string.gmatch("NodeEx SpriteEx LayerEx MenuEx", "%S+") do
  files["cocos.framework.extends." .. name] = "framework.nodes"
end
for name in string.gmatch("Widget CheckBox EditBox ListView PageView ScrollView Slider TextField", "%S+") do
  files["cocos.framework.extends.UI" .. name] = "framework.widgets"
end

-- What lies below the framework comes in one piece. Early versions had these files in no folder.
for folder, names in pairs({
  cocos2d = [[Cocos2d Cocos2dConstants functions extern bitExtend Opengl OpenglConstants DrawPrimitives
    deprecated Deprecated DeprecatedClass DeprecatedEnum DeprecatedOpenglEnum DeprecatedCocos2dClass
    DeprecatedCocos2dEnum DeprecatedCocos2dFunc]],
  cocosdenshion = "AudioEngine DeprecatedCocosDenshionClass DeprecatedCocosDenshionFunc",
  ui = "GuiConstants experimentalUIConstants experimentalConstants DeprecatedUIEnum DeprecatedUIFunc",
  extension = "ExtensionConstants DeprecatedExtensionClass DeprecatedExtensionEnum DeprecatedExtensionFunc",
  controller = "ControllerConstants",
  network = "NetworkConstants DeprecatedNetworkClass DeprecatedNetworkEnum DeprecatedNetworkFunc",
  cocostudio = "CocoStudio StudioConstants DeprecatedCocoStudioClass DeprecatedCocoStudioFunc",
  cocosbuilder = "CCBReaderLoad DeprecatedCocosBuilderClass",
  spine = "SpineConstants",
  physics3d = "physics3d-constants",
  ["3d"] = "3dConstants",
}) do
  for name in string.gmatch(names, "%S+") do
    answer("basics", name .. " cocos." .. folder .. "." .. name)
  end
end

-- Straight after the searcher of the game's own files.
table.insert(package.loaders, 3, function(name)
  local dotted = string.gsub(string.gsub(name, "%.lua$", ""), "[/\\]", ".")
  local file = files[dotted] or files[string.match(dotted, "^src%.(.*)")]
  if file then return function() return require("lunarcade.cocos." .. file) end end
end)

local JSON_NAMES = { encode = true, decode = true, null = true }

-- cocos2d-x has this global from the start. A project's own json.lua fills the same table.
rawset(_G, "json", setmetatable({}, {
  __index = function(self, key)
    if not JSON_NAMES[key] then return nil end
    local loaded = require("cocos.cocos2d.json")
    return rawget(type(loaded) == "table" and loaded or self, key)
  end,
}))

if not rawget(_G, "bit") then rawset(_G, "bit", require("lunarcade.cocos.lib.bit")) end

---The engine's own, before a game can replace them.
return { class = class, handler = handler, bit = rawget(_G, "bit") }
