-- Take addresses and hash seeds out of what a script can see, while it is recorded or replayed.
--
-- A table's keys are visited as numbers, strings, booleans and then objects. Objects go by when
-- each was first used as a key: lua/key_marks.py has every such use call `string._key`.

local raw_next, raw_pairs, raw_set, raw_tostring = next, pairs, rawset, tostring
local type, error, rawget, setmetatable, getmeta = type, error, rawget, setmetatable, debug.getmetatable
local sort, floor, format, gsub = table.sort, math.floor, string.format, string.gsub
local raw_iterator = raw_pairs({}) -- in Lua 5.1 this is not `next`

local IS_OBJECT = { table = true, ["function"] = true, userdata = true, thread = true, cdata = true }
local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

---@return fun(object: any): integer # numbers objects in the order in which it first sees them
local function new_counter()
  local numbers, last = setmetatable({}, WEAK_KEYS), 0
  return function(object)
    local number = numbers[object]
    if number then return number end
    last = last + 1
    numbers[object] = last
    return last
  end
end

local rank_of, name_of = new_counter(), new_counter()

---@param _ string
---@param key any
---@return any key
local function mark(_, key)
  if IS_OBJECT[type(key)] then rank_of(key) end
  return key
end
string._key = mark

---@param t table
---@return any[]
local function sorted_keys(t)
  local keys, count, ascends = {}, 0, true
  local words, ranks, by_rank
  for key in raw_next, t do
    local kind = type(key)
    if kind == "number" then
      ascends = ascends and (count == 0 or keys[count] < key)
      count = count + 1
      keys[count] = key
    elseif kind == "string" then
      words = words or {}
      words[#words + 1] = key
    else
      local rank = key == false and -1 or key == true and 0 or rank_of(key)
      ranks, by_rank = ranks or {}, by_rank or {}
      ranks[#ranks + 1], by_rank[rank] = rank, key
    end
  end
  if not ascends then sort(keys) end
  if words then
    sort(words)
    for index = 1, #words do
      keys[count + index] = words[index]
    end
    count = count + #words
  end
  if ranks then
    sort(ranks)
    for index = 1, #ranks do
      keys[count + index] = by_rank[ranks[index]]
    end
  end
  return keys
end

-- `next` keeps a queue of each table's keys, so that it need not sort for every call. A key that is
-- cleared keeps its place, and new ones join at the back when a traversal gets there.

---@class KeyQueue
---@field keys any[]
---@field places table<any, integer>
---@field first integer the keys before this one were found to be cleared
---@field last integer

local queues = setmetatable({}, WEAK_KEYS) ---@type table<table, KeyQueue>
local NO_QUEUE = { keys = {}, places = {}, first = 1, last = 0 }

---@param queue KeyQueue
---@param key any
---@return boolean
local function holds(queue, key)
  local place = queue.places[key] or 0
  return place >= queue.first and rawequal(queue.keys[place], key)
end

---If the table has keys that its queue lacks, make a new queue.
---@param t table
---@param old KeyQueue
---@return KeyQueue? queue
---@return integer? # the place of the first new key
local function extend(t, old)
  local added = {}
  for key in raw_next, t do
    if not holds(old, key) then added[key] = true end
  end
  if raw_next(added) == nil then return nil end
  local keys, places, last = setmetatable({}, WEAK_VALUES), setmetatable({}, WEAK_KEYS), 0
  for place = 1, old.last do
    local key = old.keys[place]
    if key ~= nil then
      if place >= old.first and rawget(t, key) ~= nil then
        last = last + 1
        keys[last] = key
      end
      places[key] = last -- for a cleared key too, since an outer traversal may stand on it
    end
  end
  added = sorted_keys(added)
  for index = 1, #added do
    keys[last + index], places[added[index]] = added[index], last + index
  end
  local queue = { keys = keys, places = places, first = 1, last = last + #added }
  queues[t] = queue
  return queue, last + 1
end

---@param name string
---@param value any
local function refuse(name, value)
  error(format("bad argument #1 to '%s' (table expected, got %s)", name, type(value)), 3)
end

---@param t table
---@param previous any
---@return any key, any value
local function ordered_next(t, previous)
  if type(t) ~= "table" then refuse("next", t) end
  local queue = queues[t] or NO_QUEUE
  local from = queue.first
  if previous ~= nil then
    if rawget(t, previous) ~= nil and not holds(queue, previous) then queue = extend(t, queue) end
    from = (queue.places[previous] or 0) + 1
  end
  local keys = queue.keys
  for place = from, queue.last do
    local value = rawget(t, keys[place])
    if value ~= nil and place >= queue.first then
      if previous == nil then queue.first = place end
      return keys[place], value
    end
  end
  if previous == nil then
    queues[t], queue = nil, NO_QUEUE
    if raw_next(t) == nil then return nil end
  end
  queue, from = extend(t, queue)
  if not queue then return nil end
  return queue.keys[from], rawget(t, queue.keys[from])
end

---@param state table
---@return function, table, nil
local function entries(state)
  local keys, at = sorted_keys(state), 0
  return function(asked, previous)
    -- The function may be kept and used as `next` is.
    if not rawequal(asked, state) or not rawequal(previous, keys[at]) then return ordered_next(asked, previous) end
    for place = at + 1, #keys do
      local value = rawget(state, keys[place])
      if value ~= nil then
        at = place
        return keys[place], value
      end
    end
    return nil
  end, state, nil
end

---@param t table
---@return function, table, nil
local function ordered_pairs(t)
  if type(t) ~= "table" and not (getmeta(t) and rawget(getmeta(t), "__pairs")) then refuse("pairs", t) end
  local iterator, state, start = raw_pairs(t)
  if iterator == raw_iterator or iterator == raw_next then return entries(state) end
  return iterator, state, start
end

next, pairs = ordered_next, ordered_pairs

---@type fun(t: table, key: any, value: any): table
function rawset(t, key, value) return raw_set(t, mark("", key), value) end

---@param ... any
---@return string
function tostring(...)
  local value, text = ..., raw_tostring(...)
  local meta = IS_OBJECT[type(value)] and (getmeta(value) or IS_OBJECT)
  if not meta or rawget(meta, "__tostring") ~= nil then return text end
  return (gsub(text, ": 0?x?%x+$", format(": 0x%08x", name_of(value))))
end

if table.foreach then
  ---@type fun(t: table, visit: function): any
  function table.foreach(t, visit)
    for key, value in ordered_pairs(t) do
      local result = visit(key, value)
      if result ~= nil then return result end
    end
  end
end

if _VERSION == "Lua 5.1" then return entries end

---A merge sort, since that of Lua 5.4 takes pivots from the clock. The guard always gives `before`.
---@param list any[]
---@param before fun(a: any, b: any): boolean
function table.sort(list, before)
  local spare = {}
  local function merge(low, high)
    if low >= high then return end
    local middle = floor((low + high) / 2)
    merge(low, middle)
    merge(middle + 1, high)
    for index = low, middle do
      spare[index] = list[index]
    end
    local left, right = low, middle + 1
    while left <= middle do
      local to = left + right - middle - 1
      if right <= high and before(list[right], spare[left]) then
        list[to], right = list[right], right + 1
      else
        list[to], left = spare[left], left + 1
      end
    end
  end
  merge(1, #list)
end

return entries
