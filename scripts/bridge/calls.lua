-- One dispatcher each way. Only scalars cross, and no error does: each side returns its own.

-- Every kind of call passes through here, so LuaJIT would go on making traces, which take megabytes
-- and save nothing.
if jit then jit.off(true, true) end

local host = require("lunarcade.host")
local objects = require("lunarcade.bridge.objects")
local store = require("lunarcade.bridge.store")
local trace = require("lunarcade.bridge.trace")
local wire = require("lunarcade.bridge.wire")

local select, type, error, protect = select, type, error, host.protect or xpcall
local unpack = unpack or table.unpack
local rawget, globals, debug, getinfo = rawget, _G, debug, debug.getinfo
local spill = host.spill or host.call
local python, put, values = host.call, wire.put, wire.values
local handles, is_mod = objects.handles, host.max_bytes ~= nil

local SPILL = 0
local FAILED, PASSED_ON, ONE_NODE = -1, -2, -3
local SHAPES, NODE = 65536, 4 -- as in lua/shortcuts.py
local KINDS = { number = 1, boolean = 2, string = 3 }
local CHUNK = 200
local SHALLOW = 2 -- enough for a list of points

local calls = { fail = trace.fail }

---What Python calls by name.
---@type table<string, function>
calls.entries = {}

---The bindings that only the engine's own Lua calls.
---@type table<string, function>
calls.private = {}

---The ids of the bindings that take plain data, and so need tables followed to any depth.
---@type table<integer, boolean>
calls.deep = {}

local inbox, waiting = nil, 0

---Get ready for Python to run.
local function flush()
  store.flush()
  -- lupa looks this global up unprotected, so a strict _G without it would end the process.
  if rawget(globals, "debug") == nil then rawset(globals, "debug", debug) end
end

---Receive the front of a tape that is too long for one call.
---@param ... any
function calls.feed(...)
  local chunk, count = { ... }, select("#", ...)
  inbox = inbox or {}
  for index = 1, count do
    inbox[waiting + index] = chunk[index]
  end
  waiting = waiting + count
end

---Return a tape that Python has sent, given its last part.
---@param ... any
---@return any[]
local function received(...)
  if not inbox then return { ... } end
  calls.feed(...)
  local tape = inbox
  inbox, waiting = nil, 0
  return tape
end

---@param tape any[]
---@param length integer
local function check_size(tape, length)
  if length > wire.MAX_TAPE then trace.fail("more than " .. math.floor(wire.MAX_TAPE / 2) .. " values at once") end
  local room = host.max_bytes
  for index = 2, room and length or 0, 2 do
    if type(tape[index]) == "string" then room = room - #tape[index] end
    if room < 0 then trace.fail("more than " .. host.max_bytes .. " bytes of text at once") end
  end
end

---Send all but the last part of a tape ahead, and return that part.
---@param tape any[]
---@param length integer
---@return any ...
local function sent(tape, length)
  local at = 1
  while length - at >= CHUNK do
    spill(SPILL, unpack(tape, at, at + CHUNK - 1))
    at = at + CHUNK
  end
  return unpack(tape, at, length)
end

---@param count integer how many values follow, or a failure
---@param ... any
---@return any ...
local function answer(count, ...)
  if count == 0 then return end
  if count == ONE_NODE then return objects.node(...) end
  if count == FAILED then trace.fail((...)) end
  if count == PASSED_ON then error((...), 0) end
  return values(received(...), 1, count)
end

---Put one more argument in front of a shape.
---@param value any
---@param shape integer?
---@return any scalar
---@return integer? shape nil if this or a later argument needs a tape
local function bare(value, shape)
  local kind = KINDS[type(value)]
  if kind then return value, shape and 5 * shape + kind end
  local handle = handles[value]
  return handle, handle and shape and 5 * shape + NODE
end

---Call a binding.
---@param id integer
---@param ... any
---@return any ...
function calls.call(id, ...)
  local count = select("#", ...)
  if count <= 4 and not is_mod then
    local shape, a, b, c, d = 0, ...
    if count > 3 then d, shape = bare(d, shape) end
    if count > 2 then c, shape = bare(c, shape) end
    if count > 1 then b, shape = bare(b, shape) end
    if count > 0 then a, shape = bare(a, shape) end
    if shape then
      flush()
      if count <= 2 then return answer(python(id + SHAPES * (shape + 1), a, b)) end
      return answer(python(id + SHAPES * (shape + 1), a, b, c, d))
    end
  end
  local arguments, tape, length = { ... }, {}, 0
  local depth = calls.deep[id] and wire.DEEP or SHALLOW
  for index = 1, count do
    length = put(tape, length, arguments[index], depth)
  end
  check_size(tape, length)
  flush()
  return answer(python(id, sent(tape, length)))
end

local failing ---@type function? the function in which the latest error was raised

---@param err any
---@return table
local function describe(err)
  -- After a stack overflow in LuaJIT there may be room for this one call and no more.
  failing = getinfo(2, "f").func
  local frames, called = trace.frames(err)
  if trace.on_error then trace.on_error(err) end
  return { trace.text(err), frames, called or "" }
end

---Run a function for Python.
---@param target integer|string a reference, or the name of an entry
---@param wants_result boolean
---@param count integer how many arguments are on the tape
---@param ... any the tape
---@return boolean ok
---@return any ... a tape of the result, or of the error
function calls.invoke(target, wants_result, count, ...)
  local tape = received(...)
  local callee = wire.references[target] or calls.entries[target]
  local reply, length = {}, 0
  local ok, result = protect(function()
    local value = callee(values(tape, 1, count))
    if wants_result then
      length = put(reply, 0, value, wire.DEEP)
      check_size(reply, length)
    end
  end, describe)
  flush()
  local latest = trace.latest
  trace.latest = nil
  if ok and not wants_result then return true end
  if not ok then
    -- With no memory or stack left, Lua gives its own message and `describe` does not finish.
    if type(result) ~= "table" then result = { trace.text(result), { failing and trace.start_of(failing) }, "" } end
    failing = nil
    if #result[2] == 0 and type(callee) == "function" then
      -- A tail call leaves no frame behind, so blame the function that made it.
      result[2][1] = trace.start_of(callee) or latest and trace.start_of(latest)
    end
    length = put(reply, 0, result, wire.DEEP)
  end
  return ok, sent(reply, length)
end

trace.boundary = calls.invoke

return calls
