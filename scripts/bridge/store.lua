-- Read and write the node table, whose columns hold two numbers per row.
--
-- LuaJIT does so directly, through the FFI. The table never moves, so the pointers stay good.
-- PUC Lua logs its writes and hands them over in batches, before Python can look at the table.

local host = require("lunarcade.host")

local unpack = unpack or table.unpack
local has_ffi, ffi = pcall(require, "ffi")

local store = {}

---@alias Reader fun(row: integer): number, number
---@alias Writer fun(row: integer, first: number, second: number)

if has_ffi then
  local numbers = ffi.cast("double *", ffi.cast("uintptr_t", host.numbers))
  local touched = ffi.cast("uint8_t *", ffi.cast("uintptr_t", host.touched))

  ---Each row's flags and standing. Only LuaJIT has them, and it can also read any column as cheaply.
  store.flags = ffi.cast("uint8_t *", ffi.cast("uintptr_t", host.flags))

  ---@param column integer
  ---@return Reader, Writer
  function store.column(column)
    local cells = numbers + 2 * column * host.rows
    local function read(row)
      return cells[2 * row], cells[2 * row + 1]
    end
    local function write(row, first, second)
      cells[2 * row], cells[2 * row + 1], touched[column] = first, second, 1
    end
    return read, write
  end

  function store.flush() end
  function store.pull() end
  return store
end

if not host.rows then -- a mod, whose every access to a node is checked in Python
  function store.flush() end
  function store.pull() end
  return store
end

local READ, WRITE, PULL = -1, -2, -3
local MAX_LOG = 6000 -- unpack() returns about 8,000 values at most
local MAX_ARGUMENTS = 48 -- lupa takes time that grows with the square of their number

local call = host.call
local log, count = {}, 0 -- three numbers per write: the pair's index, and its two values

---Hand the logged writes to Python.
function store.flush()
  local total = count
  count = 0
  if total > MAX_ARGUMENTS then
    call(PULL, total)
  elseif total > 0 then
    call(WRITE, unpack(log, 1, total))
  end
end

---@param total integer
---@return number ...
function store.pull(total)
  return unpack(log, 1, total)
end

---@param column integer
---@return Reader, Writer
function store.column(column)
  local start = column * host.rows
  local logged_at = {} -- by row; never cleared, since a stale entry no longer matches the log
  local function read(row)
    local at = logged_at[row]
    if at and at < count and log[at] == start + row then return log[at + 1], log[at + 2] end
    return call(READ, start + row)
  end
  local function write(row, first, second)
    local at = count + 1
    log[at], log[at + 1], log[at + 2], logged_at[row], count = start + row, first, second, at, at + 2
    if at + 2 >= MAX_LOG then store.flush() end
  end
  return read, write
end

return store
