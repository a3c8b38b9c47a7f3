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
local unpack, byte = unpack or table.unpack, string.byte
local rawget, globals, debug, getinfo = rawget, _G, debug, debug.getinfo
local spill = host.spill or host.call
local python, put, values = host.call, wire.put, wire.values

local SPILL, FAILED, PASSED_ON, MISFIT, CHUNK = host.SPILL, host.FAILED, host.PASSED_ON, host.MISFIT, host.MAX_SCALARS
local ONE_SCALAR, ONE_NODE, ONE_POINT = host.ONE_SCALAR, host.ONE_NODE, host.ONE_POINT
local ONE_SIZE, ONE_RECT = host.ONE_SIZE, host.ONE_RECT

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

---@param packed string numbers below 2^48, in eight bytes each, the lowest first
---@param at integer
---@return integer
function calls.number_at(packed, at)
  local a, b, c, d, e, f = byte(packed, at, at + 5)
  return a + 256 * (b + 256 * (c + 256 * (d + 256 * (e + 256 * f))))
end
if jit then jit.on(calls.number_at) end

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

---Return the results that Python's reply stands for. lua/protocol.py lists the statuses.
---@type fun(status: integer, a: any, b: any, c: any, d: any): ...
local function answer(status, a, b, c, d)
  if status == ONE_SCALAR then return a end
  if status == ONE_NODE then return objects.node(a, b, c, d) end
  if status == ONE_POINT then return { x = a, y = b } end
  if status == ONE_SIZE then return { width = a, height = b } end
  if status == ONE_RECT then return { x = a, y = b, width = c, height = d } end
  if status == FAILED then trace.fail(a) end
  if status == PASSED_ON then error(a, 0) end
  return values(received(a, b, c, d), 1, status)
end

---Call a binding with its arguments on a tape, which takes anything.
---@param id integer
---@param ... any
---@return integer? status, any ...
local function with_tape(id, ...)
  local arguments, tape, length = { ... }, {}, 0
  local depth = calls.deep[id] and wire.DEEP or wire.SHALLOW
  for index = 1, select("#", ...) do
    length = put(tape, length, arguments[index], depth)
  end
  check_size(tape, length)
  flush()
  return python(id, sent(tape, length))
end

calls.answer, calls.send = answer, with_tape

if host.numbers then -- all that a mod sends is checked as data
  local encoders = require("lunarcade.bridge.encoders")

  ---The binding that each function calls, or does the usual work of.
  ---@type table<function, integer>
  calls.ids = {}

  ---Put a function in the place of a binding, whose usual cases it handles without Python.
  ---@param class table
  ---@param name string
  ---@param make fun(bound: function): function given the binding, for all other cases
  function calls.replace(class, name, make)
    local bound = class[name]
    class[name] = make(bound)
    calls.ids[class[name]] = calls.ids[bound]
  end

  local out, references, flush_store = encoders.out, wire.references, store.flush

  ---Call a binding with bare scalars if its arguments fit one of its forms.
  ---@param id integer
  ---@param ... any
  ---@return integer? status, any ...
  function calls.send(id, ...)
    flush_store() -- first, since it may use `out`
    if rawget(globals, "debug") == nil then flush() end
    local before = wire.last_reference
    local count, after = encoders[id](0, ...), wire.last_reference
    if count and count <= CHUNK then
      local status, a, b, c, d = python(unpack(out, 1, count))
      if status ~= MISFIT then return status, a, b, c, d end
    end
    for unused = before + 1, after do
      references[unused] = nil
    end
    return with_tape(id, ...)
  end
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
