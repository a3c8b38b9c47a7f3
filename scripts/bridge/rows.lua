-- Each live node's row in the node table, as `rows[node]`. It is set once, and cleared once.
--
-- A table with nodes for keys is read at random places, and in a loop over thousands of nodes those
-- cache misses cost more than all the rest. So on LuaJIT the rows are kept in the order of the nodes'
-- addresses, which is much the order in which a game makes them and visits them.

local has_ffi, ffi = pcall(require, "ffi")

---@type table<cc.Node, integer>
local rows = {}
if not has_ffi then return rows end

local bit = require("bit")
local cast, type, tonumber, band, rshift = ffi.cast, type, tonumber, bit.band, bit.rshift

-- A userdata takes over 16 bytes, so no two share a slot. A slot holds its row plus one, or 0.
local SLOT_BITS, PAGE_BITS, SLOTS = 4, 12, 4096
local Address, Page = ffi.typeof("uintptr_t"), ffi.typeof("struct { int32_t used, slots[$]; }", SLOTS)
local pages = {}

---@param node userdata
---@return number page, number slot
local function place(node)
  local slot = rshift(cast(Address, node), SLOT_BITS)
  return tonumber(rshift(slot, PAGE_BITS)), tonumber(band(slot, SLOTS - 1))
end

return setmetatable(rows, {
  __index = function(_, node)
    if type(node) ~= "userdata" then return nil end
    local number, slot = place(node)
    local page = pages[number]
    if page and page.slots[slot] ~= 0 then return page.slots[slot] - 1 end
  end,
  __newindex = function(_, node, row)
    local number, slot = place(node)
    local page = pages[number] or Page()
    page.slots[slot], page.used = row and row + 1 or 0, page.used + (row and 1 or -1)
    pages[number] = page.used > 0 and page or nil
  end,
})
