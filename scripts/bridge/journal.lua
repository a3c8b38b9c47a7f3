-- Put off changes to the tree, and have Python make them together before it can next look.
--
-- Only LuaJIT does this, since it alone can see a node's state without asking. lua/journal.py is
-- the other half, and describes the entries.

local ffi = require("ffi")
local host = require("lunarcade.host")

local SETTLE, BORROW = -4, -5
local FIELDS, MAX_ENTRIES, MAX_LOAN = 4, 1024, 256 -- as in lua/journal.py
local MIN_LOAN = 8
-- Settling a few entries costs more than their calls would have. After some such settlings in a
-- row, the journal rests for a number of calls.
local FEW, PATIENCE, REST = 4, 4, 200

local python, min, max = host.call, math.min, math.max
local entries = ffi.cast("int64_t *", ffi.cast("uintptr_t", host.journal))
local loan = ffi.cast("int32_t *", ffi.cast("uintptr_t", host.loan))

local journal = {}

---What Lua has learnt since Python last ran, and may rely on until it runs again.
---@type table?
journal.knowledge = nil

local count = 0
local taken, lent, first_handle = 0, 0, 0
local wanted = MIN_LOAN -- twice what was used of the last loan
local wasted, resting = 0, 0

local function settle()
  if count >= FEW then wasted = 0 end
  local written, used = count, taken
  if lent > 0 then wanted = min(max(2 * used, MIN_LOAN), MAX_LOAN) end
  count, taken, lent = 0, 0, 0
  python(SETTLE, written, used)
end

---Bring Python up to date, because it is about to run.
---@param for_a_model boolean? if so, more entries are likely to follow
function journal.flush(for_a_model)
  if count + lent == 0 and not journal.knowledge then return end
  if count < FEW and not for_a_model then
    wasted = wasted + 1
    if wasted == PATIENCE then wasted, resting = 0, REST end
  end
  journal.knowledge = nil
  if count + lent > 0 then settle() end
end

---If the journal is resting, count one more call that goes straight to Python, and return true.
---@return boolean
function journal.sit_out()
  if resting == 0 then return false end
  resting = resting - 1
  return true
end

---@type fun(a: integer, b: integer, c: integer, d: integer)
local function write(a, b, c, d)
  local at = FIELDS * count
  entries[at], entries[at + 1], entries[at + 2], entries[at + 3], count = a, b, c, d, count + 1
end

---Have a sprite made that shows what another does.
---@param model integer a handle
---@return integer? handle nil if the node table is full
---@return integer? row
function journal.make(model)
  if taken == lent or count == MAX_ENTRIES then
    if count > 0 then settle() end
    first_handle, lent = python(BORROW, wanted)
    if lent == 0 then return nil end
  end
  local handle, row = first_handle + taken, loan[taken]
  write(-handle, model, row, 0)
  taken = taken + 1
  return handle, row
end

---@type fun(child: integer, parent: integer, z: integer?, tag: integer?)
function journal.adopt(child, parent, z, tag)
  if count == MAX_ENTRIES then settle() end
  write(child, parent, z or 0, tag or -1)
end

---@type fun(child: integer, parent: integer?, cleanup: boolean)
function journal.remove(child, parent, cleanup)
  if count == MAX_ENTRIES then settle() end
  write(child, -(parent or 0), cleanup and 1 or 0, 0)
end

return journal
