std = "max"
max_line_length = 120
exclude_files = { ".venv/**", "dist/**" }

local api = { "cc", "gl", "lunarcade", "tolua", "class", "handler", "iskindof" }
read_globals = api

-- The engine's own Lua defines the API, and replaces parts of the standard library.
files["scripts"] = { globals = api }
files["scripts/std"] = { globals = { "print", "pcall", "xpcall", "os", "math", "string", "coroutine" } }
