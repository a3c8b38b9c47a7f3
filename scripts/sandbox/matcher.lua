-- Match Lua patterns in Lua, where the guard's hook can stop a search that runs away.

local fail = require("lunarcade.bridge.trace").fail

local byte, sub, char, find, unpack = string.byte, string.sub, string.char, string.find, table.unpack

local matcher = {}

---@class Item one element of a pattern
---@field kind "set"|"open"|"close"|"place"|"balance"|"frontier"|"again"|"end"
---@field set table<integer, boolean>? which bytes match
---@field quantifier string?
---@field capture integer?
---@field opener integer?
---@field closer integer?

---Which bytes a class matches is left to the real `find`, one byte at a time.
---@param class string
---@return table<integer, boolean>
local function set_of(class)
  if #class == 1 and class ~= "." then return { [byte(class)] = true } end
  return setmetatable({}, {
    __index = function(set, code)
      set[code] = find(char(code), "^" .. class) ~= nil
      return set[code]
    end,
  })
end

---@param pattern string
---@param at integer
---@return integer # where the character class that starts there ends
local function end_of_class(pattern, at)
  local first = sub(pattern, at, at)
  if first == "%" and at == #pattern then fail("malformed pattern (ends with '%')") end
  if first ~= "[" then return first == "%" and at + 1 or at end
  at = sub(pattern, at + 1, at + 1) == "^" and at + 2 or at + 1
  repeat
    if at > #pattern then fail("malformed pattern (missing ']')") end
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until sub(pattern, at, at) == "]"
  return at
end

local QUANTIFIERS = { ["*"] = true, ["+"] = true, ["-"] = true, ["?"] = true }

---@param pattern string without a leading ^ that anchors it
---@return Item[] items, integer captures
function matcher.compile(pattern)
  local items, open, closed, captures, at = {}, {}, {}, 0, 1
  while at <= #pattern do
    local one, two = sub(pattern, at, at), sub(pattern, at, at + 1)
    local item, last = nil, at
    if one == "(" then
      captures = captures + 1
      if captures > 32 then fail("too many captures") end
      item = { kind = two == "()" and "place" or "open", capture = captures }
      if two == "()" then last, closed[captures] = at + 1, true else open[#open + 1] = captures end
    elseif one == ")" then
      item = { kind = "close", capture = open[#open] or fail("invalid pattern capture") }
      closed[item.capture], open[#open] = true, nil
    elseif one == "$" and at == #pattern then
      item = { kind = "end" }
    elseif two == "%b" then
      last = at + 3
      if last > #pattern then fail("malformed pattern (missing arguments to '%b')") end
      item = { kind = "balance", opener = byte(pattern, at + 2), closer = byte(pattern, last) }
    elseif two == "%f" then
      if sub(pattern, at + 2, at + 2) ~= "[" then fail("missing '[' after '%f' in pattern") end
      last = end_of_class(pattern, at + 2)
      item = { kind = "frontier", set = set_of(sub(pattern, at + 2, last)) }
    elseif find(two, "^%%%d") then
      item, last = { kind = "again", capture = byte(two, 2) - 48 }, at + 1
      if not closed[item.capture] then fail("invalid capture index " .. two .. " in pattern") end
    end
    if not item then
      last = end_of_class(pattern, at)
      item = { kind = "set", set = set_of(sub(pattern, at, last)) }
      local after = sub(pattern, last + 1, last + 1)
      if QUANTIFIERS[after] then item.quantifier, last = after, last + 1 end
    end
    items[#items + 1], at = item, last + 1
  end
  if #open > 0 then fail("unfinished capture") end
  return items, captures
end

---@param text string
---@param items Item[]
---@param captures integer
---@return fun(at: integer): integer? attempt where a match that starts at `at` ends, plus one
---@return fun(): ... captured the captures of the last match
function matcher.over(text, items, captures)
  local length, starts, ends = #text, {}, {}

  local function from(index, at)
    local item = items[index]
    if not item then return at end
    local kind, set, quantifier = item.kind, item.set, item.quantifier
    if kind == "set" and quantifier == "-" then
      repeat
        local found = from(index + 1, at)
        if found then return found end
        at = at + 1
      until at > length + 1 or not set[byte(text, at - 1)]
      return nil
    elseif kind == "set" then
      local many = quantifier == "*" or quantifier == "+"
      local least, reach = (quantifier == "+" or not quantifier) and at + 1 or at, at
      while reach <= length and (many or reach == at) and set[byte(text, reach)] do
        reach = reach + 1
      end
      if not quantifier then return reach > at and from(index + 1, reach) or nil end
      for stop = reach, least, -1 do
        local found = from(index + 1, stop)
        if found then return found end
      end
      return nil
    elseif kind == "open" or kind == "place" then
      starts[item.capture] = at
    elseif kind == "close" then
      ends[item.capture] = at - 1
    elseif kind == "end" then
      if at <= length then return nil end
    elseif kind == "frontier" then
      if set[at > 1 and byte(text, at - 1) or 0] or not set[byte(text, at) or 0] then return nil end
    elseif kind == "again" then
      local earlier = ends[item.capture] and sub(text, starts[item.capture], ends[item.capture])
      if not earlier or sub(text, at, at + #earlier - 1) ~= earlier then return nil end
      at = at + #earlier
    else
      if byte(text, at) ~= item.opener then return nil end
      local depth = 1
      repeat
        at = at + 1
        local code = byte(text, at)
        if not code then return nil end
        depth = depth + (code == item.closer and -1 or code == item.opener and 1 or 0)
      until depth == 0
      at = at + 1
    end
    return from(index + 1, at)
  end

  local function captured()
    local values = {}
    for index = 1, captures do
      values[index] = ends[index] and sub(text, starts[index], ends[index]) or starts[index]
    end
    return unpack(values)
  end

  return function(at) return from(1, at) end, captured
end

return matcher
