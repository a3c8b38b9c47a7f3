-- Walk the whole heap, and give everything that holds an old value the new one.

local getinfo, getmeta, getupvalue, setupvalue = debug.getinfo, debug.getmetatable, debug.getupvalue, debug.setupvalue
local getlocal, setlocal, find = debug.getlocal, debug.setlocal, string.find
local next, rawget, rawset, type = next, rawget, rawset, type

local HOLDS = { table = true, ["function"] = true, thread = true }
local STUBS = { ["@[lunarcade]/api"] = true, ["@[lunarcade]/cc.lacking"] = true, ["@[lunarcade]/boot"] = true }

---The functions that hold nothing of the game's, which in a small game are most.
local inert = setmetatable({}, { __mode = "k" })

if jit then jit.off(true, true) end -- each reload throws compiled code away

---@param roots table
---@param replacements table<any, any>
---@param renew fun(callee: function): function? asked once about each function that has no replacement
---@param marks table<any, Place[]> each list gets the upvalues that are found to hold its key
return function(roots, replacements, renew, marks)
  local seen, waiting, count = { [roots] = true }, { roots }, 1

  ---Note a value for a visit, and return what is to take its place, if anything.
  local function reach(value)
    if inert[value] or not HOLDS[type(value)] then return nil end
    if not (seen[value] or replacements[value]) and type(value) == "function" then
      replacements[value] = renew(value)
    end
    local replacement = replacements[value]
    value = replacement or value
    if not seen[value] then
      count = count + 1
      seen[value], waiting[count] = true, value
    end
    return replacement
  end

  local visit = {}

  function visit.table(holder)
    local meta, moved = getmeta(holder), nil
    local mode = meta and rawget(meta, "__mode")
    local weak_keys = type(mode) == "string" and find(mode, "k")
    local weak_values = type(mode) == "string" and find(mode, "v")
    if reach(meta) then debug.setmetatable(holder, replacements[meta]) end
    for key, value in next, holder do
      if not (weak_values or inert[value]) and HOLDS[type(value)] and reach(value) then
        rawset(holder, key, replacements[value])
      end
      if not weak_keys and HOLDS[type(key)] and reach(key) then
        moved = moved or {}
        moved[key] = true
      end
    end
    if not moved then return end
    for key in next, moved do
      rawset(holder, replacements[key], rawget(holder, key))
      rawset(holder, key, nil)
    end
  end

  visit["function"] = function(holder)
    if inert[holder] == nil then
      local info = getinfo(holder, "S")
      inert[holder] = info.what == "C" or STUBS[info.source] == true
    end
    if inert[holder] then return end
    for index = 1, math.huge do
      local name, value = getupvalue(holder, index)
      if not name then break end
      if marks[value] then
        table.insert(marks[value], { holder, index })
      elseif reach(value) then
        setupvalue(holder, index, replacements[value])
      end
    end
  end

  function visit.thread(holder)
    for level = 0, math.huge do
      local info = getinfo(holder, level, "f")
      if not info then break end
      -- A function that is under way goes on as it was, even if it has been replaced.
      if info.func then visit["function"](info.func) end
      for index = 1, math.huge do
        local name, value = getlocal(holder, level, index)
        if not name then break end
        if not find(name, "^%(") and reach(value) then setlocal(holder, level, index, replacements[value]) end
      end
    end
  end

  while count > 0 do
    local holder = waiting[count]
    count = count - 1
    visit[type(holder)](holder)
  end
end
