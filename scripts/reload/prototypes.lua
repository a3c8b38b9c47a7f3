-- List the functions that are written inside a chunk, each as bytecode that loads by itself.

local byte, dump, sub = string.byte, string.dump, string.sub

---@class Prototype
---@field code string what `prototypes.code_of` gives for a closure of it
---@field line integer
---@field parameters integer
---@field inner Prototype[]
---@field words table<string, boolean> its strings, among which are the names of the fields that it uses
---@field upvalues table<string, boolean> on Lua 5.1 only: their names, with true for those that it assigns

local prototypes = {}

if jit then
  local util = require("jit.util")

  ---@param callee function
  ---@return string
  function prototypes.code_of(callee) return dump(callee, "d") end

  ---@param chunk function
  ---@return Prototype
  function prototypes.of(chunk)
    local info, inner, words = util.funcinfo(chunk), {}, {}
    for index = 1, info.gcconsts do
      local constant = util.funck(chunk, -index)
      if type(constant) == "proto" then inner[#inner + 1] = prototypes.of(constant) end
      if type(constant) == "string" then words[constant] = true end
    end
    return {
      code = prototypes.code_of(chunk), line = info.linedefined, parameters = info.params,
      inner = inner, words = words, upvalues = {},
    }
  end

  return prototypes
end

-- Lua 5.1 has no such library, so its dump is read, as ldump.c writes it on a little-endian machine.
local HEADER, INT, SETUPVAL = 12, 4, 8
local CONSTANT_SIZES = { [0] = 0, [1] = 1, [3] = 8 } -- nil, boolean and number; the other kind is a string

prototypes.code_of = dump

---@param chunk function
---@return Prototype
function prototypes.of(chunk)
  local data, at = dump(chunk), HEADER + 1
  local length_size = byte(data, 9)

  local function number(size)
    local value = 0
    for index = at + size - 1, at, -1 do
      value = value * 256 + byte(data, index)
    end
    at = at + size
    return value
  end
  local function skip(size) at = at + size end
  local function text()
    local length = number(length_size)
    skip(length)
    return sub(data, at - length, at - 2)
  end

  local opening -- the header and the file's name, which inner functions leave out
  local function read()
    text()
    opening = opening or sub(data, 1, at - 1)
    local start, assigned, prototype = at, {}, { line = number(INT), inner = {}, words = {}, upvalues = {} }
    skip(INT + 1)
    prototype.parameters = number(1)
    skip(2)
    for _ = 1, number(INT) do
      local instruction = number(4)
      if instruction % 64 == SETUPVAL then assigned[math.floor(instruction / 2 ^ 23) + 1] = true end
    end
    for _ = 1, number(INT) do
      local size = CONSTANT_SIZES[number(1)]
      if size then skip(size) else prototype.words[text()] = true end
    end
    for index = 1, number(INT) do
      prototype.inner[index] = read()
    end
    skip(number(INT) * INT) -- the lines
    for _ = 1, number(INT) do -- the locals
      text()
      skip(2 * INT)
    end
    for index = 1, number(INT) do
      prototype.upvalues[text()] = assigned[index] or false
    end
    prototype.code = opening .. sub(data, start, at - 1)
    return prototype
  end
  return read()
end

return prototypes
