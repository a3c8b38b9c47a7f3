std = "max"
max_line_length = 120
exclude_files = { ".venv/**", "dist/**", "engine/lunarcade/definitions/generated/**" }

local api = {
  "cc", "ccexp", "ccui", "gl", "lunarcade", "tolua", "class", "handler", "iskindof", "schedule", "performWithDelay",
  "mod", "ScriptHandlerMgr", "vec2_isLineIntersect", "cc_mathutils_random",
}
read_globals = api
self = false -- a method need not use it

-- The engine's own Lua defines the API, and replaces parts of the standard library.
files["scripts"] = { globals = api }
local standard = { "print", "pcall", "xpcall", "setmetatable", "os", "math", "string", "table", "coroutine", "debug" }
files["scripts/std"] = { globals = standard }
files["scripts/std/files.lua"] = { globals = { "dofile", "loadfile", "package" } }
files["scripts/std/order.lua"] = { globals = { "next", "pairs", "rawset", "tostring" } }
files["scripts/std/file_changes.lua"] = { globals = { "io" } }
files["scripts/project"] = {
  globals = {
    "collectgarbage",
    "pcall", "xpcall", "coroutine", "io", "os", "type", "release_print", "__G__TRACKBACK__",
    "math", "string",
  },
}
files["scripts/sandbox"] = { globals = standard }
files["scripts/cocos"] = { read_globals = { "table.keys", "table.merge" } }
files["tests/benchmarks/contenders/love"] = { globals = { "love" } }
