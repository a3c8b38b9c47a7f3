-- find, match, gmatch and gsub for mods. The real ones cannot be stopped, so they get only the
-- searches that are sure to be short. The rest go to the matcher that is written in Lua.

local fail = require("lunarcade.bridge.trace").fail
local tick = require("lunarcade.sandbox.guard").tick

local find, match, gmatch, gsub, sub = string.find, string.match, string.gmatch, string.gsub, string.sub
local type, tostring, select = type, tostring, select

local MAX_STEPS = 5e6

local patterns = {}

---Whether the worst that a pattern could do on a text is still short, or the call is a wrong one.
---@param text any
---@param pattern any
---@return boolean
local function is_quick(text, pattern)
  if type(text) ~= "string" and type(text) ~= "number" then return true end
  if type(pattern) ~= "string" then return true end
  tick()
  if #pattern > 1000 then return false end
  local _, repeats = gsub(pattern, "[*+-]", "")
  -- A greedy repeat at the very end never has to give anything back.
  if find(pattern, "[*+]%)*$") then repeats = repeats - 1 end
  local _, scans = gsub(pattern, "%%[b%d]", "")
  local _, choices = gsub(pattern, "?", "")
  return (#tostring(text) + 1) ^ (1 + repeats + scans) * 2 ^ choices * (#pattern + 1) <= patterns.max_steps
end
patterns.max_steps = MAX_STEPS

---Return a function that finds each match in turn, as its first and last index and its captures.
---@param text string
---@param pattern string
---@param at integer?
---@param may_anchor boolean
---@return fun(): integer?, integer?, ...
local function search(text, pattern, at, may_anchor)
  local matcher = require("lunarcade.sandbox.matcher")
  local anchored = may_anchor and sub(pattern, 1, 1) == "^"
  local attempt, captured = matcher.over(text, matcher.compile(anchored and sub(pattern, 2) or pattern))
  at = math.tointeger(tonumber(at or 1)) or fail("the place to start at must be a whole number")
  at = math.max(at < 0 and #text + at + 1 or at, 1)
  local previous_end
  return function()
    while at <= #text + 1 do
      local first, after = at, attempt(at)
      local found = after and after ~= previous_end
      at = anchored and math.huge or found and after or at + 1
      if found then
        previous_end = after
        return first, after - 1, captured()
      end
    end
  end
end

---@param text string
---@param first integer?
---@param last integer?
---@param ... any the captures
---@return any ... the captures or, if the pattern has none, the whole match
local function matched(text, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(text, first, last) end
  return ...
end

---@param first integer?
---@param ... any
---@return any ...
local function or_nil(first, ...) return first, ... end

---@type fun(text: string, pattern: string, at: integer?, plain: boolean?): integer?, integer?, ...
function patterns.find(text, pattern, at, plain)
  if plain and type(text) == "string" and type(pattern) == "string" then
    tick()
    if #text * #pattern <= 20 * patterns.max_steps then return find(text, pattern, at, true) end
    pattern = gsub(pattern, "%p", "%%%0")
  elseif plain or is_quick(text, pattern) then
    return find(text, pattern, at, plain)
  end
  return or_nil(search(tostring(text), pattern, at, true)())
end

---@type fun(text: string, pattern: string, at: integer?): ...
function patterns.match(text, pattern, at)
  if is_quick(text, pattern) then return match(text, pattern, at) end
  return matched(tostring(text), search(tostring(text), pattern, at, true)())
end

---@type fun(text: string, pattern: string, at: integer?): function
function patterns.gmatch(text, pattern, at)
  if is_quick(text, pattern) then return gmatch(text, pattern, at) end
  local next_match = search(tostring(text), pattern, at, false)
  return function() return matched(tostring(text), next_match()) end
end

---@param replacement string|table|function
---@param whole string
---@param ... any what `matched` gives
---@return string
local function replace(replacement, whole, ...)
  local value
  if type(replacement) == "function" then
    value = replacement(...)
  elseif type(replacement) == "table" then
    value = replacement[(...)]
  else
    local captures = { [0] = whole, ... }
    value = gsub(replacement, "%%(.?)", function(after)
      return after == "%" and after or captures[tonumber(after) or -1]
        or fail("invalid use of '%" .. after .. "' in replacement string")
    end)
  end
  if value and type(value) ~= "string" and type(value) ~= "number" then
    fail("invalid replacement value (a " .. type(value) .. ")")
  end
  return value or whole
end

---@type fun(text: string, pattern: string, replacement: any, limit: integer?): string, integer
function patterns.gsub(text, pattern, replacement, limit)
  -- A long replacement that expands to nothing costs time and no memory.
  local short = type(replacement) ~= "string" or #replacement * #tostring(text) <= patterns.max_steps
  if short and is_quick(text, pattern) then
    local given = replacement
    -- Called from Lua, even one of Lua's own functions passes the hook.
    if type(given) == "function" then replacement = function(...) return given(...) end end
    return gsub(text, pattern, replacement, limit)
  end
  text = tostring(text)
  local pieces, count, copied, next_match = {}, 0, 0, search(text, tostring(pattern), 1, true)
  local function add(first, last, ...)
    if not first then return false end
    pieces[#pieces + 1] = sub(text, copied + 1, first - 1)
    pieces[#pieces + 1] = replace(replacement, sub(text, first, last), matched(text, first, last, ...))
    count, copied = count + 1, last
    return true
  end
  repeat until count >= (limit or math.huge) or not add(next_match())
  return table.concat(pieces) .. sub(text, copied + 1), count
end

return patterns
