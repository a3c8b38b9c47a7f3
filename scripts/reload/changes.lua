-- Find out what running a file has done to the game's tables, and undo it if the file fails.

local objects = require("lunarcade.bridge.objects")
local origins = require("lunarcade.reload.origins")
local wire = require("lunarcade.bridge.wire")

local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local loaded, META, holds_code = package.loaded, origins.META, origins.holds_code

---@alias Snapshot table<table|function, table> each table's content, and each function's upvalues

---@class Write
---@field holder table
---@field key any
---@field before any
---@field after any

local changes = {}

if jit then jit.off(true, true) end -- each reload throws compiled code away

local is_engines = setmetatable({}, {
  __mode = "k",
  __index = function(known, callee)
    local info = getinfo(callee, "S")
    known[callee] = info.what == "C" or string.sub(info.source, 1, 12) == "@[lunarcade]"
    return known[callee]
  end,
})

---@param a any
---@param b any
---@return boolean
function changes.same(a, b)
  return rawequal(a, b) or a ~= a and b ~= b
end

---Whether a key is a field's name, and not a place in a list or the number of a handler.
---@param key any
---@return boolean
function changes.is_name(key)
  return type(key) == "string" and not string.find(key, "^%d+$")
end

---Copy all that the game can reach. The engine's own state must follow Python's, and is left out.
---@param environment table
---@param source string of the file that is about to run. It can only add to the engine's classes that it names
---@return Snapshot
function changes.snapshot(environment, source)
  local snapshot, waiting, count, words = { [loaded] = origins.copy(loaded) }, {}, 0, {}
  for word in string.gmatch(source, "[%w_]+") do
    words[word] = true
  end
  local function matters(holder)
    local class_name = objects.class_names[holder]
    if class_name then return words[string.match(class_name, "[^.]*$")] end
    local meta = debug.getmetatable(holder)
    return not (meta and rawget(meta, "__mode"))
  end
  local function reach(values)
    for _, value in next, values do
      local kind = type(value)
      local counts = kind == "table" and matters(value) or kind == "function" and not is_engines[value]
      if counts and not snapshot[value] then
        count = count + 1
        waiting[count], snapshot[value] = value, waiting
      end
    end
  end
  for name, module in next, loaded do
    if not string.find(tostring(name), "^lunarcade%.") then reach({ module }) end
  end
  reach({ environment })
  reach(objects.peers)
  reach(wire.references)
  while count > 0 do
    local value, copy = waiting[count], {}
    count = count - 1
    if type(value) == "table" then
      copy = origins.copy(value)
    else
      for index = 1, getinfo(value, "u").nups do
        copy[index] = select(2, getupvalue(value, index))
      end
    end
    snapshot[value] = copy
    reach(copy)
  end
  return snapshot
end

---@param snapshot Snapshot
---@return Write[]
function changes.since(snapshot)
  local writes = {}
  for holder, copy in next, snapshot do
    if type(holder) == "table" then
      for key, value in next, holder do
        local before = copy[key]
        if not rawequal(before, value) and not changes.same(before, value) then
          writes[#writes + 1] = { holder = holder, key = key, before = before, after = value }
        end
      end
      for key, value in next, copy do
        if rawget(holder, key) == nil and not rawequal(key, META) then
          writes[#writes + 1] = { holder = holder, key = key, before = value }
        end
      end
    end
  end
  return writes
end

---@param snapshot Snapshot
function changes.undo(snapshot)
  for _, write in ipairs(changes.since(snapshot)) do
    rawset(write.holder, write.key, write.before)
  end
  for holder, copy in next, snapshot do
    if type(holder) == "table" then
      debug.setmetatable(holder, copy[META])
    else
      for index = 1, getinfo(holder, "u").nups do
        setupvalue(holder, index, copy[index])
      end
    end
  end
end

---For each handler that a file has added to a list or set, take out one that it added before.
---@param writes Write[]
---@param snapshot Snapshot
---@param script Script the file's earlier run
---@return table<any, boolean> # the new handlers
function changes.drop_doubles(writes, snapshot, script)
  local file, added, entries, earlier = script.file, {}, {}, script.entries or {}
  local function is_entry(key, value)
    return not changes.is_name(key) and (holds_code(key, file) or holds_code(value, file))
  end
  for _, write in ipairs(writes) do
    if write.before == nil and is_entry(write.key, write.after) then
      added[write.holder] = (added[write.holder] or 0) + 1
      entries[holds_code(write.key, file) and write.key or write.after] = true
    end
  end
  for holder, count in next, added do
    local doubles = {}
    for key, value in next, snapshot[holder] do
      if not rawequal(key, META) and is_entry(key, value) then doubles[#doubles + 1] = key end
    end
    -- What the file's functions have added since is in the same list, so its own go first.
    local function rank(key)
      return (earlier[rawget(holder, key)] or earlier[key]) and 0 or tonumber(key) or 1
    end
    table.sort(doubles, function(a, b) return rank(a) < rank(b) end)
    local length, gone = #holder, {}
    for index = 1, math.min(count, #doubles) do
      gone[doubles[index]] = true
    end
    for index = length, 1, -1 do
      if gone[index] then table.remove(holder, index) end
      gone[index] = nil
    end
    for key in next, gone do
      rawset(holder, key, nil)
    end
  end
  return entries
end

return changes
