-- Write JSON. Keys are sorted, so that equal data gives equal text.

local fail = require("lunarcade.bridge.trace").fail

local format, concat = string.format, table.concat

local MAX_DEPTH = 200
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local PLAIN = { string = true, number = true, boolean = true, table = true }

---@type fun(text: string): string
local function quoted(text)
  return '"' .. string.gsub(text, '[%c"\\]', function(byte)
    return ESCAPES[byte] or format("\\u%04x", string.byte(byte))
  end) .. '"'
end

---Return the shorter of two spellings that reads back as the same number.
---@type fun(number: number): string
local function spelt(number)
  local short = format("%.14g", number)
  return tonumber(short) == number and short or format("%.17g", number)
end

---Return the length of the list that keys make. Keys that are few and far apart make none.
---@type fun(keys: any[]): integer?
local function list_length(keys)
  local last = 0
  for _, key in ipairs(keys) do
    if type(key) ~= "number" or key < 1 or key % 1 ~= 0 then return nil end
    last = math.max(last, key)
  end
  return last <= math.max(10, 2 * #keys) and last or nil
end

---@param who string the call, for messages
---@param data any
---@param null any the value that stands for null, beside nil
---@param empty string how an empty table is written
---@return string
return function(who, data, null, empty)
  local function write(value, depth)
    local kind = type(value)
    if value == nil or value == null then return "null" end
    if kind == "string" then return quoted(value) end
    if kind == "boolean" then return tostring(value) end
    if kind == "number" and value - value == 0 then return spelt(value) end
    if kind ~= "table" then fail(who .. ": JSON cannot hold " .. tostring(value)) end
    if depth > MAX_DEPTH then
      fail(who .. ": a table contains itself, or is nested over " .. MAX_DEPTH .. " levels deep")
    end
    local keys, items = {}, {}
    for key, item in pairs(value) do
      -- Functions and nodes are left out, so that an object's data can be written as it stands.
      if PLAIN[type(key)] and type(key) ~= "table" and (PLAIN[type(item)] or item == null) then
        keys[#keys + 1] = key
      end
    end
    if #keys == 0 then return empty end
    local length = list_length(keys)
    for index = 1, length or #keys do
      local key = length and index or keys[index]
      items[index] = (length and "" or quoted(tostring(key)) .. ":") .. write(value[key], depth + 1)
    end
    if length then return "[" .. concat(items, ",") .. "]" end
    table.sort(items)
    return "{" .. concat(items, ",") .. "}"
  end

  return write(data, 1)
end
