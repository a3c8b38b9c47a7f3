-- Let the data that a saved file appends to others' lists replace what it appended before.

local changes = require("lunarcade.reload.changes")
local origins = require("lunarcade.reload.origins")

local next, rawget, type = next, rawget, type

---Return a text that equal values share, and tables whose own plain fields are equal.
---@param item any
---@return string
local function likeness(item)
  if type(item) ~= "table" then return type(item) .. tostring(item) end
  local fields = {}
  for key, value in next, item do
    if type(value) ~= "table" then fields[#fields + 1] = tostring(key) .. "=" .. tostring(value) end
  end
  table.sort(fields)
  return table.concat(fields, "\0")
end

---@param item any
---@return any[] # its fields, or else the item alone
local function parts_of(item)
  return type(item) == "table" and item or { item }
end

---Whether a run may have skipped an earlier item because it was in the list already.
---The file then still spells out the item's strings, and the run has appended none of them.
---@param item any
---@param old Script
---@param new Script
---@param fresh table<string, boolean>? the strings in what the run has appended, if it has appended anything
---@return boolean
local function was_skipped(item, old, new, fresh)
  local function spells(source, text)
    return string.find(source, '"' .. text .. '"', 1, true) or string.find(source, "'" .. text .. "'", 1, true)
  end
  local skipped = not fresh
  for _, value in next, parts_of(item) do
    if type(value) == "string" and spells(old.source, value) then
      if not spells(new.source, value) then return false end
      skipped = skipped or not fresh[value]
    end
  end
  return skipped
end

---@param writes Write[]
---@param snapshot Snapshot
---@param file string
---@return table<table, Appended[]> # what each list has gained at its end, without the file's handlers
local function gains(writes, snapshot, file)
  local gained, shuffled = {}, {}
  for _, write in ipairs(writes) do
    local list, key = write.holder, write.key
    if type(key) == "number" and write.before ~= nil then
      shuffled[list] = true
    elseif key == #snapshot[list] + 1 then
      gained[list] = {}
    end
  end
  for list, items in next, gained do
    for index = #snapshot[list] + 1, shuffled[list] and 0 or #list do
      local item = rawget(list, index)
      if not origins.holds_code(item, file) then items[#items + 1] = { item = item, index = index } end
    end
  end
  return gained
end

---Return where an item is now, up to an index and apart from the places that are taken.
---@param list table
---@param entry Appended
---@param last integer
---@param taken table<integer, any>
---@return integer?
local function place_of(list, entry, last, taken)
  local function is_at(index)
    return index <= last and not taken[index] and changes.same(rawget(list, index), entry.item)
  end
  if is_at(entry.index) then return entry.index end
  for index = last, 1, -1 do
    if is_at(index) then return index end
  end
end

---@param list table
---@param earlier Appended[]
---@param later Appended[] which are at the list's end
---@param is_replaced fun(entry: Appended): boolean
---@return Appended[] # all that the file now has in the list
local function replace(list, earlier, later, is_replaced)
  local is_new, replaced, kept, items = {}, {}, {}, {}
  for _, entry in ipairs(later) do
    is_new[place_of(list, entry, #list, is_new) or 0] = true
  end
  local taken, last_replaced = setmetatable({}, { __index = is_new }), 0
  for _, entry in ipairs(earlier) do
    local index = place_of(list, entry, #list, taken)
    if index and is_replaced(entry) then
      taken[index], replaced[index], last_replaced = true, true, math.max(last_replaced, index)
    elseif index then
      taken[index], kept[#kept + 1] = true, entry
    end
  end
  -- The new items take the old ones' places, so that the list keeps its order.
  local count, placed = 0, 0
  local function put(most)
    while placed < math.min(most, #later) do
      count, placed = count + 1, placed + 1
      items[count], later[placed].index, kept[#kept + 1] = later[placed].item, count, later[placed]
    end
  end
  for index = 1, #list do
    if replaced[index] then
      put(index == last_replaced and #later or placed + 1)
    elseif not is_new[index] then
      count = count + 1
      items[count] = rawget(list, index)
    end
  end
  put(#later)
  for index = math.max(#list, count), 1, -1 do
    rawset(list, index, items[index])
  end
  return kept
end

local appended = { gains = gains }

---@param old Script
---@param new Script
---@param gained table<table, Appended[]>
---@param assigned [any, any][] gets the old and new items that stand for each other
function appended.replace(old, new, gained, assigned)
  new.appended = {}
  for list in next, old.appended do
    gained[list] = gained[list] or {}
  end
  for list, later in next, gained do
    local earlier, known, fresh, repeats = old.appended[list] or {}, {}, later[1] and {}, false
    for _, entry in ipairs(earlier) do
      known[likeness(entry.item)] = true
    end
    for _, entry in ipairs(later) do
      repeats = repeats or known[likeness(entry.item)]
      for _, value in next, parts_of(entry.item) do
        if type(value) == "string" then fresh[value] = true end
      end
    end
    local function is_replaced(entry) return repeats or not was_skipped(entry.item, old, new, fresh) end
    for index, entry in ipairs(#earlier == #later and earlier or {}) do
      if is_replaced(entry) then assigned[#assigned + 1] = { entry.item, later[index].item } end
    end
    new.appended[list] = replace(list, earlier, later, is_replaced)
  end
end

return appended
