-- All that cocos2d-x's scripts define below the framework: constants, helpers and older names.

local provide = require("lunarcade.cocos.provide")

for _, part in ipairs({
  "constants", "ui_constants", "values", "functions", "dump", "strings", "tables", "files",
  "old.audio_engine", "old.classes", "old.constants", "old.functions",
}) do
  require("lunarcade.cocos." .. part)
end

provide(_G, {
  __G__TRACKBACK__ = function(message)
    local text = debug.traceback(tostring(message), 2)
    _G.print(text)
    return text
  end,
})
