-- List what a game's Lua can use, for `lunarcade check` and the API page. No game loads this.

local calls = require("lunarcade.bridge.calls")
local inert = require("lunarcade.cc.inert")
local lacking = require("lunarcade.cc.lacking")
local objects = require("lunarcade.bridge.objects")

local ROOTS = [[cc ccui ccexp ccs sp gl lunarcade tolua display transition audio device AudioEngine ScriptHandlerMgr]]

local tables, missing = {}, {}

---@param path string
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
    if type(name) == "string" and name ~= "loaded_packages" and string.find(name, "^_?%a") then
      if lacking.reasons[value] then
        missing[path .. "." .. name] = lacking.reasons[value]
      elseif type(value) == "table" and depth < 2 and not (rawget(value, "x") or rawget(value, "r")) then
        visit(path .. "." .. name, value, depth + 1)
      else
        table.insert(type(value) == "function" and entry.functions or entry.values, name)
      end
    end
  end
end

---@return table
function calls.entries.inventory()
  local _ = _G.display.width -- it measures the screen at its first use
  for root in string.gmatch(ROOTS, "%S+") do
    visit(root, _G[root], 0)
  end
  for class, methods in pairs(lacking.methods) do
    for name, reason in pairs(methods) do
      local present = objects.classes[class][name]
      if present == nil or lacking.reasons[present] then missing[class .. "." .. name] = reason end
    end
  end
  return { tables = tables, lacking = missing, inert = inert.groups }
end
