-- Make a mod's runtime stoppable. This runs before the engine's other files, which then use the
-- guarded functions too: the mod can reach the tables that they work with.
--
-- A hook keeps asking Python whether the mod is over its budget. Once it is,
-- nothing may catch the error for good. What runs without hooks is refused, or rewritten in Lua.

local host = require("lunarcade.host")
local trace = require("lunarcade.bridge.trace")

local python, raw_pcall, error, type, rawget = host.call, pcall, error, type, rawget
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status
local sethook, getmeta, sort, rep = debug.sethook, debug.getmetatable, table.sort, string.rep

local LIFT, ARM, TICK = host.SPILL, host.ARM, host.TICK
local INSTRUCTIONS, TICKS_PER_QUESTION, SMALL_HEAP = 100, 10, 2048
local running, collectgarbage = coroutine.running, collectgarbage
local MAIN = running()
local MAX_SORT = 200000
local STOP, NO_MEMORY = "the mod has been stopped", "not enough memory"

local guard = {}
host.spill = python -- it returns nothing, so it needs no guard
local stopped ---@type string? why
local stopped_at ---@type Frame[]?

---Take the results of a call to Python. Should lupa raise a Python object, that must not reach the mod.
---@param ok boolean
---@param ... any what pcall gave
---@return any ...
local function answered(ok, ...)
  if ok then return ... end
  stopped = stopped or type((...)) == "string" and (...) or STOP
end

local ticks = 0

---Stop the mod if its time is up. Call this before anything that may run long without hooks.
local function tick()
  ticks = ticks + 1
  -- Asking is slow. While the heap is small no string is long, so no single step is slow either.
  local asks = ticks % TICKS_PER_QUESTION == 0 or collectgarbage("count") > SMALL_HEAP
  if asks and not stopped and answered(raw_pcall(python, TICK)) then
    stopped_at = trace.frames(STOP) -- now, since unwinding may itself be interrupted
    stopped = STOP
  end
  if stopped and running() ~= MAIN then error(stopped, 0) end -- only the engine runs on the main thread
end
guard.tick = tick

---@param ... any
---@return any ...
local function armed(...)
  answered(raw_pcall(python, ARM))
  if stopped then error(stopped, 0) end
  return ...
end

---Python lifts the memory limit while it answers, so put it back.
---@param ... any
---@return any ...
function host.call(...)
  if stopped then error(stopped, 0) end
  return armed(answered(raw_pcall(python, ...)))
end

---@param ok boolean
---@param ... any
---@return boolean ok, any ...
local function caught(ok, ...)
  if not ok and (...) == NO_MEMORY then stopped = stopped or NO_MEMORY end
  if stopped then error(stopped, 0) end
  return ok, ...
end

---@type fun(callee: function, ...): boolean, ...
function pcall(callee, ...) return caught(raw_pcall(callee, ...)) end

---@param handler function
---@param ok boolean
---@param ... any
---@return boolean ok, any ...
local function handled(handler, ok, ...)
  if ok then return ok, ... end
  return false, (select(2, caught(raw_pcall(handler, (...)))))
end

---The handler runs after the stack has unwound. A real one could run with hooks off.
---@type fun(callee: function, handler: function, ...): boolean, ...
function xpcall(callee, handler, ...) return handled(handler, caught(raw_pcall(callee, ...))) end

---@param body function
---@return thread
local function hooked(body)
  local thread = create(body)
  sethook(thread, tick, "", INSTRUCTIONS)
  return thread
end

---A new coroutine has a hook counter of its own, so making one is what counts.
---@type fun(body: function): thread
function coroutine.create(body)
  tick()
  return hooked(body)
end

---@param thread thread
---@param ok boolean
---@param ... any
---@return boolean ok, any ...
local function resumed(thread, ok, ...)
  if not ok and (stopped or (...) == NO_MEMORY) then
    stopped = stopped or NO_MEMORY
    trace.rethrow(thread, stopped)
  end
  return ok, ...
end

---@type fun(thread: thread, ...): boolean, ...
function coroutine.resume(thread, ...) return resumed(thread, resume(thread, ...)) end

coroutine.close = nil -- it would run __close in a coroutine whose hooks an error has turned off

---@param set function
---@return function
local function without_finalisers(set)
  return function(value, meta)
    if type(meta) == "table" and rawget(meta, "__gc") ~= nil then trace.fail("a mod cannot use __gc") end
    return set(value, meta)
  end
end
setmetatable = without_finalisers(setmetatable)
debug.setmetatable = without_finalisers(debug.setmetatable)

local reserve ---@type string? given up when the heap is full, to make room for lifting the limit

---Run a function with the hook and the memory limit on.
---@param body function
---@return thread, boolean ok, any result
local function confined(body)
  reserve = reserve or rep(" ", 32768)
  local thread = hooked(function()
    armed()
    local result = body()
    if python(TICK) then error(STOP, 0) end -- or many short calls would never be asked
    python(LIFT)
    return result
  end)
  local ok, result = resume(thread)
  if not ok or status(thread) ~= "dead" then
    reserve = nil
    python(LIFT)
  end
  return thread, ok, result
end

---Run a call from Python in a coroutine, whose frames outlast even an error with no memory left.
---@param body function
---@return boolean ok, table? failure
function host.protect(body)
  local thread, ok, err = confined(body)
  if ok and status(thread) == "dead" then return true end
  if ok then err = "coroutine.yield was called outside a coroutine or a task" end
  local frames, called = trace.frames(err, thread)
  if type(err) ~= "string" then
    err = select(3, confined(function() return trace.text(err) end)) -- it may run a __tostring
  end
  if stopped_at and stopped_at[1] then frames = stopped_at end
  return false, { trace.text(type(err) == "string" and err or STOP), frames, called or "" }
end

-- The table functions whose loops a table can make endless, by claiming a huge length.

---@type fun(from: table, first: integer, last: integer, to: integer, target: table?): table
local function move(from, first, last, to, target)
  target = target or from
  local forwards = target ~= from or to <= first or to > last
  for index = forwards and first or last, forwards and last or first, forwards and 1 or -1 do
    target[to + index - first] = from[index]
  end
  return target
end
table.move = move

---@type fun(list: table, ...)
function table.insert(list, ...)
  local length, position, value = #list, ...
  if select("#", ...) < 2 then position, value = length + 1, position end
  if position < 1 or position > length + 1 then trace.fail("table.insert: position out of bounds") end
  move(list, position, length, position + 1)
  list[position] = value
end

---@type fun(list: table, position: integer?): any
function table.remove(list, position)
  local length = #list
  position = position or length
  if position ~= length and (position < 1 or position > length + 1) then
    trace.fail("table.remove: position out of bounds")
  end
  local value = list[position]
  move(list, position + 1, length, position)
  list[math.max(position, length)] = nil
  return value
end

---@type fun(a: any, b: any): boolean
local function less(a, b) return a < b end

---@type fun(list: table, before: function?)
function table.sort(list, before)
  local meta = getmeta(list)
  if type(list) == "table" and (meta and rawget(meta, "__len") ~= nil or #list > MAX_SORT) then
    trace.fail("table.sort: a mod can sort a plain list of 200,000 items at most")
  end
  return sort(list, before and function(a, b) return before(a, b) end or less)
end

---Raise a wrapped function's complaint under its own name, and at the mod's line.
---@param name string
---@param ok boolean
---@param ... any
---@return any ...
local function named(name, ok, ...)
  if ok then return ... end
  local err = ...
  if type(err) ~= "string" or string.sub(err, 1, 12) ~= "bad argument" then error(err, 0) end
  trace.fail((string.gsub(err, "'%?'", "'" .. name .. "'", 1)))
end

for library, names in pairs({
  [table] = { "concat", "unpack" },
  [string] = { "upper", "lower", "reverse", "format", "byte", "pack", "unpack" },
  [utf8] = { "len", "codepoint", "offset" },
}) do
  for _, name in ipairs(names) do
    local original = library[name]
    library[name] = function(...)
      if running() == MAIN then return original(...) end -- the engine, perhaps reporting a stop
      tick()
      return named(name, caught(raw_pcall(original, ...)))
    end
  end
end

---@type fun(text: string, count: integer, separator: string?): string
function string.rep(text, count, separator)
  tick()
  -- Repeating nothing takes time and no memory.
  return text == "" and (separator or "") == "" and "" or rep(text, count, separator)
end

return guard
