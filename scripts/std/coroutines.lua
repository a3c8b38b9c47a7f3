-- Make coroutines and protected calls behave alike on every VM, and keep them off the C stack's end.

local trace = require("lunarcade.bridge.trace")

local create, resume, running = coroutine.create, coroutine.resume, coroutine.running
local status, yield = coroutine.status, coroutine.yield
local raw_pcall, raw_xpcall, gsub, getinfo = pcall, xpcall, string.gsub, debug.getinfo
local select, type, unpack = select, type, unpack or table.unpack

-- LuaJIT does not count nested C calls, so endless recursion through them would be a segfault.
local MAX_NESTING, MAX_LEVELS = 150, 1000
local nesting = 0

---@param ... any
---@return any ...
local function resumed(...)
  nesting = nesting - 1
  return ...
end

---@param thread thread
---@param ... any
---@return boolean ok, any ...
local function guarded_resume(thread, ...)
  if type(thread) ~= "thread" then
    trace.fail("coroutine.resume: argument 1 must be a coroutine, got " .. type(thread))
  end
  if nesting >= MAX_NESTING then return false, "stack overflow: coroutines are nested too deeply" end
  nesting = nesting + 1
  return resumed(resume(thread, ...))
end
coroutine.resume = guarded_resume

---@param thread thread
---@param ok boolean
---@param ... any
---@return any ...
local function unwrapped(thread, ok, ...)
  if not ok then trace.rethrow(thread, (...)) end
  return ...
end

---@param body function
---@return function
function coroutine.wrap(body)
  if type(body) ~= "function" then
    trace.fail("coroutine.wrap: argument 1 must be a function, got " .. type(body))
  end
  local thread = create(body)
  return function(...)
    return unwrapped(thread, guarded_resume(thread, ...))
  end
end

if jit then
  ---@param text string
  ---@param pattern string
  ---@param replacement string|table|function
  ---@param limit integer?
  ---@return string, integer
  function string.gsub(text, pattern, replacement, limit)
    if type(replacement) ~= "string" and getinfo(MAX_LEVELS, "") then
      trace.fail("stack overflow in string.gsub")
    end
    return gsub(text, pattern, replacement, limit)
  end
end

if jit or _VERSION ~= "Lua 5.1" then return end

-- Lua 5.1 cannot yield across pcall. So inside a coroutine the call runs in one of its own, whose
-- yields are passed outwards.
local stands_for = setmetatable({}, { __mode = "kv" })

---@return thread?
function coroutine.running()
  return stands_for[running()] or running()
end

---@param thread thread
---@param handler function?
---@param ok boolean
---@param ... any
---@return boolean ok, any ...
local function drive(thread, handler, ok, ...)
  if not ok and handler == debug.traceback then return false, handler(thread, (...)) end
  if not ok and handler then return false, (select(2, raw_pcall(handler, (...)))) end
  if not ok or status(thread) == "dead" then return ok, ... end
  return drive(thread, handler, guarded_resume(thread, yield(...)))
end

---@param callee function
---@param handler function?
---@param ... any
---@return boolean ok, any ...
local function protect(callee, handler, ...)
  local thread = create(function(...) return callee(...) end)
  stands_for[thread] = coroutine.running()
  return drive(thread, handler, guarded_resume(thread, ...))
end

---@param callee function
---@param ... any
---@return boolean ok, any ...
function pcall(callee, ...)
  if running() then return protect(callee, nil, ...) end
  return raw_pcall(callee, ...)
end

---@param callee function
---@param handler function
---@param ... any passed to `callee`, as in LuaJIT
---@return boolean ok, any ...
function xpcall(callee, handler, ...)
  if running() then return protect(callee, handler, ...) end
  local arguments, count = { ... }, select("#", ...)
  return raw_xpcall(function() return callee(unpack(arguments, 1, count)) end, handler)
end
