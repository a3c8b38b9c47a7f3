-- Read and write the node table, which core/table.py describes.
--
-- LuaJIT does so directly, through the FFI. The table never moves, so the pointers stay good.
-- PUC Lua logs its writes and hands them over in batches, before Python can look at the table.

local host = require("lunarcade.host")

local unpack = unpack or table.unpack
local has_ffi, ffi = pcall(require, "ffi")

local store = {}

---@alias Reader fun(row: integer): number, number
---@alias Writer fun(row: integer, first: number, second: number)

local waiting ---@type function[]?

---Have a function called once, just before Python next runs. It may call bindings.
---@param callee function
function store.before_python(callee)
  waiting = waiting or {}
  waiting[#waiting + 1] = callee
end

---Bring Python up to date, because it is about to run.
function store.flush()
  if not waiting then return end
  local callees = waiting
  waiting = nil
  for index = 1, #callees do
    callees[index]()
  end
end

function store.pull() end

if not host.numbers then return store end -- a mod, whose every access to a node is checked in Python

local ROWS, FLAGS, IMAGE, ORDER, SIZE = host.MAX_NODES, host.FLAGS, host.IMAGE, host.ORDER, host.SIZE

if has_ffi then
  local bit = require("bit")
  local band, bor, bnot, bxor = bit.band, bit.bor, bit.bnot, bit.bxor
  local abs, ceil, min = math.abs, math.ceil, math.min

  ---@param name string one of the table's arrays
  ---@param kind string the C type of its items
  ---@return ffi.cdata*
  local function array(name, kind) return ffi.cast(kind .. " *", ffi.cast("uintptr_t", host[name])) end

  local numbers, touched = array("numbers", "double"), array("touched", "uint8_t")
  local flags, images, counters = array("flags", "uint8_t"), array("images", "int64_t"), array("counters", "int64_t")
  local links, states = array("links", "int32_t"), array("states", "uint8_t")
  store.flags, store.counters, store.traits = flags, counters, array("traits", "uint8_t")
  store.names, store.images = array("names", "uint8_t"), images

  ---Only LuaJIT has these three, which return a column's numbers or a line of `links` or `states`.
  ---@type fun(column: integer): ffi.cdata*
  function store.cells(column) return numbers + 2 * column * ROWS end

  ---@type fun(line: integer): ffi.cdata*
  function store.links(line) return links + line * ROWS end

  ---@type fun(line: integer): ffi.cdata*
  function store.states(line) return states + line * ROWS end

  ---@param column integer
  ---@return Reader, Writer
  function store.column(column)
    local cells = store.cells(column)
    local function read(row)
      return cells[2 * row], cells[2 * row + 1]
    end
    local function write(row, first, second)
      cells[2 * row], cells[2 * row + 1], touched[column] = first, second, 1
    end
    return read, write
  end

  -- The next two do not branch on whether a value is new. Each such branch would double the ways
  -- through a game's loop, and LuaJIT compiles every way by itself.

  ---@type fun(row: integer, flag: integer, on: boolean)
  function store.write_flag(row, flag, on)
    local old = flags[row]
    local new = bor(band(old, bnot(flag)), on and flag or 0)
    flags[row], touched[FLAGS] = new, bor(touched[FLAGS], bxor(old, new))
  end

  local order, sizes = store.cells(ORDER), store.cells(SIZE)
  local parents, unsorted = store.links(host.PARENT), store.states(host.UNSORTED)
  local LAST_STAMP, NO_ROW = host.LAST_STAMP, host.NO_ROW

  ---As `reorder` in core/family.py, unless the row has that z order.
  ---@type fun(row: integer, z: number)
  function store.write_z(row, z)
    local changed, parent = min(ceil(abs(z - order[2 * row])), 1), parents[row]
    order[2 * row] = z
    if parent == NO_ROW then return end
    local stamp, arrival = tonumber(counters[LAST_STAMP]) + changed, order[2 * row + 1]
    counters[LAST_STAMP], order[2 * row + 1] = stamp, arrival + changed * (stamp - arrival)
    unsorted[parent] = bor(unsorted[parent], changed)
  end

  ---@type fun(row: integer, image: integer, width: number, height: number)
  function store.write_image(row, image, width, height)
    if images[row] ~= image then images[row], touched[IMAGE] = image, 1 end
    if sizes[2 * row] ~= width or sizes[2 * row + 1] ~= height then
      sizes[2 * row], sizes[2 * row + 1], touched[SIZE] = width, height, 1
    end
  end

  local scratch, room = nil, 0

  ---Return the start of a list as one string, for a binding's parameter of the type `Numbers`.
  ---@type fun(list: number[], count: integer): string
  function store.packed(list, count)
    if count > room or not scratch then scratch, room = ffi.new("double[?]", 2 * count), 2 * count end
    for index = 1, count do
      scratch[index - 1] = list[index]
    end
    return ffi.string(scratch, 8 * count)
  end

  return store
end

local MAX_LOG = 6000 -- unpack() returns about 8,000 values at most
local MAX_ARGUMENTS = 48 -- lupa takes time that grows with the square of their number

local call, READ, WRITE, PULL = host.call, host.READ, host.WRITE, host.PULL
local log, count = {}, 0 -- lua/columns.py describes it

local function hand_over()
  local total = count
  count = 0
  if total > MAX_ARGUMENTS then
    call(PULL, total)
  elseif total > 0 then
    call(WRITE, unpack(log, 1, total))
  end
end

local call_waiting = store.flush

function store.flush()
  if waiting then call_waiting() end
  if count > 0 then hand_over() end
end

local source, skipped = log, 0

---@param total integer
---@return number ...
function store.pull(total)
  return unpack(source, skipped + 1, skipped + total)
end

function store.packed(list, length)
  local pieces = {}
  for start = 0, length - 1, MAX_LOG do
    source, skipped = list, start
    pieces[#pieces + 1] = call(host.PACK, math.min(length - start, MAX_LOG))
  end
  source, skipped = log, 0
  return table.concat(pieces)
end

---@param column integer
---@return Reader, Writer
local function make_column(column)
  local start = column * ROWS
  local logged_at = {} -- by row; never cleared, since a stale entry no longer matches the log
  local function read(row)
    local at = logged_at[row]
    if at and at < count and log[at] == start + row then return log[at + 1], log[at + 2] end
    return call(READ, start + row)
  end
  local function write(row, first, second)
    local at = count + 1
    log[at], log[at + 1], log[at + 2], logged_at[row], count = start + row, first, second, at, at + 2
    if at + 2 >= MAX_LOG then hand_over() end
  end
  return read, write
end

---@param column integer
---@return fun(row: integer, first: number, second: boolean?) # a writer of what is never read from the log
local function appender(column)
  local start = column * ROWS
  return function(row, first, second)
    local at = count + 3
    log[at - 2], log[at - 1], log[at], count = start + row, first, second and 1 or 0, at
    if at >= MAX_LOG then hand_over() end
  end
end

-- A column has one reader, which must see every write.
local columns = {}

function store.column(column)
  columns[column] = columns[column] or { make_column(column) }
  return columns[column][1], columns[column][2]
end

local append_image, write_size = appender(IMAGE), select(2, store.column(SIZE))

store.write_z = appender(ORDER)

store.write_flag = appender(FLAGS)

function store.write_image(row, image, width, height)
  append_image(row, image)
  write_size(row, width, height)
end

return store
