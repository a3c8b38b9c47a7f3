-- Read JSON, with the liberties that cocos2d-x's reader allows: comments, single quotes, spare commas.

local fail = require("lunarcade.bridge.trace").fail

local char, find, match, sub, floor = string.char, string.find, string.match, string.sub, math.floor

local MAX_DEPTH = 200
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

---@type fun(code: integer): string
local function utf8_of(code)
  local tail, room = "", 0x80
  while code >= room do
    tail, code, room = char(0x80 + code % 64) .. tail, floor(code / 64), room == 0x80 and 0x20 or room / 2
  end
  return char(tail == "" and code or 0x100 - 2 * room + code) .. tail
end

---@param who string the call, for messages
---@param text string
---@param at integer? where to start. Without it, the value must be the whole text
---@param null any what null becomes
---@param lossy boolean? as in cocos2d-x: nil takes no place in a list, and more text may follow
---@return any value
---@return integer after the position that follows it
return function(who, text, at, null, lossy)
  if type(text) ~= "string" then fail(who .. ": argument 1 must be a string, got " .. type(text)) end

  local function refuse(wanted)
    local _, breaks = string.gsub(sub(text, 1, at - 1), "\n", "")
    local got = at > #text and "the end of the text" or "'" .. match(sub(text, at, at + 11), "^.[^\r\n]*") .. "'"
    fail(("%s: expected %s on line %d, got %s"):format(who, wanted, breaks + 1, got))
  end

  ---Skip spaces and comments, and return the next character.
  local function peek()
    at = find(text, "%S", at) or #text + 1
    if sub(text, at, at + 1) ~= "/*" then return sub(text, at, at) end
    at = (find(text, "*/", at + 2, true) or refuse("a comment that ends")) + 2
    return peek()
  end

  local function read_escape()
    local hex = match(text, "^u(%x%x%x%x)", at)
    if not hex then
      local letter = sub(text, at, at)
      at = at + 1
      return ESCAPES[letter] or letter
    end
    local code, low = tonumber(hex, 16), match(text, "^\\u([dD][c-fC-F]%x%x)", at + 5)
    at = at + 5
    if low and code >= 0xD800 and code < 0xDC00 then
      code, at = 0x10000 + (code - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00, at + 6
    end
    return utf8_of(code)
  end

  local function read_string(quote)
    local pieces, special = {}, "[\\" .. quote .. "]"
    at = at + 1
    while true do
      local stop = find(text, special, at) or refuse("a string that ends")
      pieces[#pieces + 1], at = sub(text, at, stop - 1), stop + 1
      if sub(text, stop, stop) == quote then return table.concat(pieces) end
      pieces[#pieces + 1] = read_escape()
    end
  end

  local read

  local function read_table(closer, depth)
    if depth > MAX_DEPTH then refuse("at most " .. MAX_DEPTH .. " levels of nesting") end
    local result, count = {}, 0
    at = at + 1
    while peek() ~= closer do
      count = count + 1
      local key = lossy and #result + 1 or count
      if closer == "}" then
        key = read(depth)
        if key == nil or peek() ~= ":" then refuse("a key and ':'") end
        at = at + 1
      end
      result[key] = read(depth)
      if peek() == "," then at = at + 1 end
    end
    at = at + 1
    return result
  end

  function read(depth)
    local first = peek()
    if first == "{" or first == "[" then return read_table(first == "{" and "}" or "]", depth + 1) end
    if first == '"' or first == "'" then return read_string(first) end
    local word = match(text, "^[%w.+-]*", at)
    local number = find(word, "^[+-]?%.?%d") and tonumber(word)
    if not number and word ~= "true" and word ~= "false" and word ~= "null" then refuse("a value") end
    at = at + #word
    if word == "null" then return null end
    -- A whole number that Lua would round, such as a 64-bit id, keeps its digits as a string.
    if not lossy and #word > 15 and find(word, "^-?%d+$") and string.format("%.0f", number) ~= word then return word end
    return number or word == "true"
  end

  local is_whole = not at and not lossy
  at = match(text, "^\239\187\191()", at or 1) or at or 1
  local value = read(0)
  if is_whole and peek() ~= "" then refuse("the end of the text") end
  return value, at
end
