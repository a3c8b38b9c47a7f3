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

---Return a short spelling that reads back as the same number. A whole number stays one.
---@type fun(number: number): string
local function spelt(number)
  if number % 1 == 0 and math.abs(number) < 2 ^ 64 then return format("%.0f", number) end
  for _, pattern in ipairs({ "%.15g", "%.16g" }) do
    local short = format(pattern, number)
    if tonumber(short) == number then return short end
  end
  return format("%.17g", number)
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
---@param lossy boolean? as in cocos2d-x: functions and nodes are left out
---@return string
return function(who, data, null, empty, lossy)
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
    local keys, items, names = {}, {}, {}
    for key, item in pairs(value) do
      local is_name = PLAIN[type(key)] and type(key) ~= "table"
      if is_name and (PLAIN[type(item)] or item == null) then
        keys[#keys + 1] = key
      elseif not lossy then
        local what = is_name and format("the %s at '%s'", type(item), tostring(key)) or "a " .. type(key) .. " as a key"
        fail(who .. ": JSON cannot hold " .. what .. "; copy the data to a table without it")
      end
    end
    if #keys == 0 then return empty end
    local length = list_length(keys)
    for index = 1, length or #keys do
      local key = length and index or keys[index]
      local name = length and "" or quoted(type(key) == "number" and spelt(key) or tostring(key)) .. ":"
      if names[name] and not length and not lossy then
        fail(who .. ": two keys of a table would both be written as " .. string.sub(name, 1, -2))
      end
      names[name], items[index] = true, name .. write(value[key], depth + 1)
    end
    if length then return "[" .. concat(items, ",") .. "]" end
    table.sort(items)
    return "{" .. concat(items, ",") .. "}"
  end

  return write(data, 1)
end
