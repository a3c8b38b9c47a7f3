-- The helpers that join `io`.

local provide = require("lunarcade.cocos.provide")

local files = {}

---Return what `use` makes of an open file, or nil if it cannot be opened or closed.
---@param path string
---@param mode string
---@param use fun(file: file*): any
---@return any
local function with_file(path, mode, use)
  local file = io.open(path, mode)
  if not file then return nil end
  local result = use(file)
  return file:close() and result or nil
end

---@type fun(path: string): boolean
function files.exists(path) return with_file(path, "rb", io.type) ~= nil end

---@type fun(path: string): string?
function files.readfile(path)
  return with_file(path, "rb", function(file) return file:read("*a") end)
end

---@type fun(path: string, content: string, mode: string?): boolean
function files.writefile(path, content, mode)
  return with_file(path, mode or "wb", function(file) return file:write(content) end) ~= nil
end

---@type fun(path: string): integer|false
function files.filesize(path)
  return with_file(path, "rb", function(file) return file:seek("end") end) or false
end

---Take a path apart. The extension starts at the name's first dot.
---@type fun(path: string): { dirname: string, filename: string, basename: string, extname: string }
function files.pathinfo(path)
  local folder = string.match(path, "^.*/") or ""
  local name = string.sub(path, #folder + 1)
  local stem, extension = string.match(name, "^([^.]*)(.*)$")
  return { dirname = folder, filename = name, basename = stem, extname = extension }
end

provide(io, files)
