-- What the inspector asks of Lua: to run a line from its console, and to tell of a node.
--
-- This is loaded late, when a game may have changed the standard libraries. So it does without them.

local calls = require("lunarcade.bridge.calls")
local host = require("lunarcade.host")
local objects = require("lunarcade.bridge.objects")
local system = require("lunarcade.std.system")
local trace = require("lunarcade.bridge.trace")

local MAX_DEPTH, MAX_ITEMS, MAX_VALUES, ONE_LINE = 3, 40, 400, 48
local MAX_INSTRUCTIONS = 1e8

local sethook, gethook, getupvalue = debug.sethook, debug.gethook, debug.getupvalue
local compiler = package.loaded.jit

---@param a any
---@param b any
---@return boolean
local function before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return (type(a) == "number" or type(a) == "string") and a < b
end

---@param value table
---@return any[] first the first keys in order
---@return integer count
local function keys_of(value)
  local keys, count = {}, 0
  for key in next, value do
    local at = #keys + 1
    while at > 1 and before(key, keys[at - 1]) do
      keys[at], at = keys[at - 1], at - 1
    end
    keys[at] = key
    keys[MAX_ITEMS + 1], count = nil, count + 1
  end
  return keys, count
end

local words

---@param fields table
---@param indent string
---@param open table the tables that this one is inside, and under `left` how many values may follow
---@return string
local function table_words(fields, indent, open)
  if open[fields] then return "<cycle>" end
  if next(fields) == nil then return "{}" end
  if #indent >= 2 * MAX_DEPTH or open.left <= 0 then return "{...}" end
  open[fields] = true
  local inner, keys, count = indent .. "  ", keys_of(fields)
  local line, lines = "", ""
  for index, key in ipairs(keys) do
    local label = key == index and "" or (type(key) == "string" and key or "[" .. trace.text(key) .. "]") .. " = "
    local item = label .. words(rawget(fields, key), inner, open)
    line, lines = line .. (index > 1 and ", " or "") .. item, lines .. inner .. item .. ",\n"
  end
  open[fields] = nil
  if count > #keys then lines = lines .. inner .. "... " .. count - #keys .. " more\n" end
  return #line <= ONE_LINE and "{ " .. line .. " }" or "{\n" .. lines .. indent .. "}"
end

---@param value any
---@param indent string
---@param open table
---@return string
function words(value, indent, open)
  open.left = open.left - 1
  if type(value) == "string" then return '"' .. trace.text(value) .. '"' end
  if objects.freed(value) then return "<a freed node>" end
  local name = objects.class_name(value)
  if name then
    local peer = indent == "" and objects.peers[value]
    return "<" .. name .. ">" .. (peer and " " .. table_words(peer, indent, open) or "")
  end
  local meta = getmetatable(value)
  if type(value) ~= "table" or type(meta) == "table" and rawget(meta, "__tostring") then return trace.text(value) end
  local class = rawget(value, "__cname")
  if type(class) == "string" and indent ~= "" then return "<class " .. class .. ">" end
  return table_words(value, indent, open)
end

---@param ... any
---@return string
local function results(...)
  local text = ""
  for index = 1, select("#", ...) do
    text = text .. (index > 1 and ", " or "") .. words((select(index, ...)), "", { left = MAX_VALUES })
  end
  return text
end

---@param node cc.Node
---@return string?
function calls.entries.class_of(node)
  local class = objects.peers[node] and rawget(objects.peers[node], "class")
  local name = type(class) == "table" and rawget(class, "__cname")
  return type(name) == "string" and name or nil
end

---@param node cc.Node
---@return [string, any][] # the names and values of its own fields that are numbers, strings or booleans
function calls.entries.fields_of(node)
  local peer, fields = objects.peers[node] or {}, {}
  for _, key in ipairs((keys_of(peer))) do
    local value = rawget(peer, key)
    local plain = type(value) == "number" or type(value) == "string" or type(value) == "boolean"
    if plain and type(key) == "string" then fields[#fields + 1] = { key, value } end
  end
  return fields
end

---@param method function
---@return table?
local function environment_of(method)
  if _VERSION == "Lua 5.1" then return getfenv(method) end
  for index = 1, 255 do
    local name, value = getupvalue(method, index)
    if name == nil or name == "_ENV" then return value end
  end
end

---Return the globals of the file that a scene was made from, which its methods lead to.
---@param scene cc.Scene?
---@return table?
local function file_environment(scene)
  local class = objects.peers[scene] and objects.peers[scene].class
  for _, method in next, type(class) == "table" and class or {} do
    local environment = type(method) == "function" and environment_of(method)
    local meta = environment and getmetatable(environment)
    if type(meta) == "table" and meta.__index == system.globals then return environment end
  end
end

---@param code string
---@param scene cc.Scene?
---@param node cc.Node?
---@return [boolean, string] # whether it worked, and its results or its error
function calls.entries.console(code, scene, node)
  local file = file_environment(scene) or system.globals
  local environment = setmetatable({ self = scene, node = node }, { __index = file, __newindex = file })
  local is_expression, chunk = pcall(system.compile, "return " .. code, "console", environment)
  local limited = sethook and gethook and not host.max_bytes and not gethook() -- a mod has its own limit
  local ok, text = pcall(function()
    if not is_expression then chunk = system.compile(code, "console", environment) end
    if compiler then compiler.off(chunk, true) end -- compiled loops call no hook
    if limited then sethook(function() error("stopped, since it ran too long", 0) end, "", MAX_INSTRUCTIONS) end
    return results(chunk())
  end)
  if limited then sethook() end
  return { ok, ok and text or trace.text(text) }
end
