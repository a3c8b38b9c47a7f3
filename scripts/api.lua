-- Build what a game sees: the bindings that Python declares, then the parts written in Lua.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local wire = require("lunarcade.bridge.wire")

---@class Declaration
---@field id integer
---@field owner string a class, or a table such as "lunarcade"
---@field name string
---@field style "method"|"static"|"function"
---@field deep boolean whether it takes plain data
---@field value boolean whether the result is a plain value, such as an action

---Return the table at a dotted path from the globals, making it if need be.
---@param path string
---@return table
local function table_at(path)
  local found = path:match("^[^.]+") == "private" and calls or _G
  for part in path:gmatch("[^.]+") do
    found[part] = found[part] or {}
    found = found[part]
  end
  return found
end

---@param declared Declaration
---@return function
local function stub(declared)
  local id, call = declared.id, calls.call
  local function direct(...)
    return call(id, ...)
  end
  local function make_value(...)
    -- Python has one class where Lua has several, as for the eases. The call says which is meant.
    local class, owner = objects.classes[call(id, ...)], objects.classes[declared.owner]
    return wire.value(objects.derives(owner, class) and owner or class, id, ...)
  end
  local run = declared.value and make_value or direct
  if declared.style ~= "static" then return run end
  return function(self, ...)
    if type(self) ~= "table" or not self[".isclass"] then
      calls.fail(("%s:%s must be called with a colon, not a dot"):format(declared.owner, declared.name))
    end
    return run(...)
  end
end

---@param classes { name: string, parent: string? }[] parents first
---@param declarations Declaration[]
---@param constants table<string, table<string, any>> by the table that holds them
---@param parts string[] the modules that add to the bindings
calls.entries.install = function(classes, declarations, constants, parts)
  for _, class in ipairs(classes) do
    objects.define_class(table_at(class.name), class.name, class.parent)
  end
  for _, declared in ipairs(declarations) do
    table_at(declared.owner)[declared.name] = stub(declared)
    calls.deep[declared.id] = declared.deep
  end
  for owner, values in pairs(constants) do
    local holder = table_at(owner)
    for name, value in pairs(values) do
      holder[name] = value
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
