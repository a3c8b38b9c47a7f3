-- List what a game's Lua can use, for `lunarcade check`, the editor's definitions and the API's pages.
-- No game loads this.

local calls = require("lunarcade.bridge.calls")
local inert = require("lunarcade.cc.inert")
local lacking = require("lunarcade.cc.lacking")
local objects = require("lunarcade.bridge.objects")

local STANDARD = {}
for name in string.gmatch([[_G _VERSION assert bit collectgarbage coroutine debug dofile error gcinfo getfenv
  getmetatable io ipairs jit load loadfile loadstring math module newproxy next os package pairs pcall print rawequal
  rawget rawset require select setfenv setmetatable string table tonumber tostring type unpack xpcall]], "%S+") do
  STANDARD[name] = true
end

local tables, missing = {}, {}

---Say where a function is written. One that only passes a call on has its target in an upvalue.
---@param callee function
---@return table
local function origin(callee)
  local info = debug.getinfo(callee, "Su")
  local script = string.match(info.source, "^@%[lunarcade%]/(.*)") or ""
  local found = { script = script, line = info.linedefined, binding = calls.ids[callee] }
  for index = 1, info.nups do
    local name, value = debug.getupvalue(callee, index)
    if script == "cocos.old.classes" and name == "new" then found.new_name = value end
    if script == "cc.inert" and name == "answer" then found.answer = type(value) end
  end
  return found
end

---@param value any
---@return number|string # the number, or else the name of its type
local function describe(value)
  if type(value) == "number" then return value end
  if type(value) ~= "table" then return type(value) end
  return rawget(value, "width") and "Size" or rawget(value, "x") and "Point" or rawget(value, "r") and "Color"
    or "table"
end

---@param path string empty for the globals
---@param holder table
---@param depth integer
local function visit(path, holder, depth)
  local class = rawget(holder, ".isclass") and objects.class_name(holder)
  local entry = { functions = {}, values = {} }
  tables[path] = entry
  if class and class ~= path then
    entry.parent, entry.alias = class, true
    return
  end
  entry.parent = class and getmetatable(holder) and objects.class_name(getmetatable(holder))
  entry.is_class = not not class
  for name, value in pairs(holder) do
    if type(name) == "string" and string.find(name, path == "" and "^_*%a" or "^_?%a") then
      local inner = path == "" and name or path .. "." .. name
      local is_space = path == "" and type(value) == "table" and name ~= "json"
      if lacking.reasons[value] then
        missing[inner] = lacking.reasons[value]
      elseif type(value) == "function" then
        entry.functions[name] = origin(value)
      elseif (is_space or describe(value) == "table" and depth < 3 and name ~= "loaded_packages" and path ~= "") then
        if not STANDARD[inner] then visit(inner, value, depth + 1) end
      else
        entry.values[name] = describe(value)
      end
    end
  end
end

---@return table
function calls.entries.inventory()
  local _ = rawget(_G, "display") and _G.display.width -- it measures the screen at its first use
  visit("", _G, 0)
  for name in pairs(STANDARD) do
    tables[""].functions[name], tables[""].values[name] = nil, nil
  end
  for library in string.gmatch("io math os string table", "%S+") do
    visit(library, _G[library], 1)
  end
  for class, methods in pairs(lacking.methods) do
    for name, reason in pairs(methods) do
      local present = objects.classes[class][name]
      if present == nil or lacking.reasons[present] then missing[class .. "." .. name] = reason end
    end
  end
  return { tables = tables, lacking = missing, inert = inert.groups }
end

---Whether `require` would find a module. It is not run.
---@param name string
---@return boolean
function calls.entries.has_module(name)
  for _, search in ipairs(package.loaders) do
    if type((search(name))) == "function" then return true end
  end
  return package.loaded[name] ~= nil
end
