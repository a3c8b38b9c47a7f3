-- Show a project's errors to its __G__TRACKBACK__, and tell the engine of those that it catches.

local calls = require("lunarcade.bridge.calls")
local trace = require("lunarcade.bridge.trace")

local private, globals = calls.private, _G
local protect, protect_with, rawget, type = pcall, xpcall, rawget, type

local ENDING = "the game is ending" -- what os.exit raises

---The engine reports the error itself, so this has nothing to print.
---@param message any
---@return any
function __G__TRACKBACK__(message)
  private.written(trace.text(message))
  return message
end

---@param err any
function trace.on_error(err)
  local show = rawget(globals, "__G__TRACKBACK__")
  if type(show) == "function" and err ~= ENDING then protect(show, err) end
end

---@param err any
---@param counts boolean? whether it is reported even if the game does not print it
---@return any err
local function note(err, counts)
  if err ~= ENDING and (counts or type(err) == "string" and err ~= "") then
    local frames, called = trace.frames(err)
    private.caught(trace.text(err), frames, called or "", counts)
  end
  return err
end

---@param err any
---@return any err
local function note_safely(err)
  protect(note, err) -- there may be no stack left
  return err
end

---@param ok boolean
---@param ... any
---@return boolean ok, any ...
local function unless_ending(ok, ...)
  if not ok and (...) == ENDING then error(ENDING, 0) end
  return ok, ...
end

---@param callee function
---@param ... any
---@return boolean ok, any ...
function pcall(callee, ...)
  return unless_ending(protect_with(callee, note_safely, ...))
end

---@param callee function
---@param handler function? an unset __G__TRACKBACK__ may be given
---@param ... any
---@return boolean ok, any ...
function xpcall(callee, handler, ...)
  return unless_ending(protect_with(callee, function(err)
    protect(note, err, handler == rawget(globals, "__G__TRACKBACK__"))
    if handler == nil or err == ENDING then return err end
    return handler(err)
  end, ...))
end

local resume = coroutine.resume

---@param thread thread
---@param ok boolean
---@param ... any
---@return boolean ok, any ...
local function resumed(thread, ok, ...)
  if not ok and type((...)) == "string" and (...) ~= "" then
    private.caught(trace.text((...)), (trace.frames((...), thread)), "", false)
  end
  return unless_ending(ok, ...)
end

---@param thread thread
---@param ... any
---@return boolean ok, any ...
function coroutine.resume(thread, ...)
  return resumed(thread, resume(thread, ...))
end

local write = io.write

---@param ... string|number
---@return any ...
function io.write(...)
  for _, text in ipairs({ ... }) do
    if type(text) == "string" and string.find(text, ":%d+: ") then private.written(text) end
  end
  return write(...)
end
