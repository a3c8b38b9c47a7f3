-- Build what a game sees: the bindings that Python declares, then the parts written in Lua.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local wire = require("lunarcade.bridge.wire")

local tables = {} ---@type table<string, table>

---Return the table at a dotted path from the globals, making it if need be.
---@param path string
---@return table
local function table_at(path)
  if tables[path] then return tables[path] end
  local found = path:match("^[^.]+") == "private" and calls or _G
  for part in path:gmatch("[^.]+") do
    found[part] = found[part] or {}
    found = found[part]
  end
  tables[path] = found
  return found
end

---@param style "method"|"static"|"function"
---@param owner_name string a class, or a table such as "lunarcade"
---@param name string
---@param id integer
---@param makes_value boolean whether the result is a plain value, such as an action
---@return function
local function stub(style, owner_name, name, id, makes_value)
  local call = calls.call
  local function direct(...)
    return call(id, ...)
  end
  local function make_value(...)
    -- Python has one class where Lua has several, as for the eases. The call says which is meant.
    local class, owner = objects.classes[call(id, ...)], objects.classes[owner_name]
    return wire.value(objects.derives(owner, class) and owner or class, id, ...)
  end
  local run = makes_value and make_value or direct
  if style ~= "static" then return run end
  return function(self, ...)
    if type(self) ~= "table" or not self[".isclass"] then
      calls.fail(("%s:%s must be called with a colon, not a dot"):format(owner_name, name))
    end
    return run(...)
  end
end

---@param listing string a line each for the classes (parents first), functions and constants
---@param parts string[] the modules that add to the bindings
calls.entries.install = function(listing, parts)
  -- One string, since a runtime is started for every mod and this is quicker than a tape.
  for kind, owner, name, detail in string.gmatch(listing, "(%S+) (%S+) (%S+) (%S+)\n") do
    if kind == "class" then
      objects.define_class(table_at(owner), owner, name)
    elseif kind == "constant" then
      table_at(owner)[name] = tonumber(detail)
    else
      local id = tonumber(string.match(detail, "%d+"))
      calls.deep[id] = string.find(detail, "deep") ~= nil
      table_at(owner)[name] = stub(kind, owner, name, id, string.find(detail, "value") ~= nil)
    end
  end
  for _, part in ipairs(parts) do
    require("lunarcade." .. part)
  end
end

---Drop what Python no longer refers to.
---@param references integer[]
---@param handles integer[]
---@param reasons string[] why each handle's node was freed
calls.entries.sweep = function(references, handles, reasons)
  for _, id in ipairs(references) do
    wire.references[id] = nil
  end
  for index, handle in ipairs(handles) do
    objects.free(handle, reasons[index])
  end
end

---@return number[] # the live heap in kilobytes, and how many values Python refers to
calls.entries.measure = function()
  collectgarbage()
  collectgarbage()
  local count = 0
  for _ in pairs(wire.references) do
    count = count + 1
  end
  return { collectgarbage("count"), count }
end
