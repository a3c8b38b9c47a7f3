-- The global helpers, and those of `math`.

local engine = require("lunarcade.cocos.modules")
local fail = require("lunarcade.bridge.trace").fail
local objects = require("lunarcade.bridge.objects")
local provide = require("lunarcade.cocos.provide")

local globals, maths = {}, {}

---@type fun(format: string, ...: any)
function globals.printf(format, ...) _G.print(string.format(tostring(format), ...)) end

---Print a line that starts with a tag in brackets.
---@type fun(tag: string, format: string, ...: any)
function globals.printLog(tag, format, ...)
  globals.printf("[%s] %s", string.upper(tostring(tag)), string.format(tostring(format), ...))
end

---Print a line and a traceback. The game goes on.
---@type fun(format: string, ...: any)
function globals.printError(format, ...)
  globals.printLog("ERR", format, ...)
  _G.print(debug.traceback("", 2))
end

---Print a line if the global DEBUG is 2 or more.
---@type fun(format: string, ...: any)
function globals.printInfo(format, ...)
  local level = rawget(_G, "DEBUG")
  if type(level) == "number" and level >= 2 then globals.printLog("INFO", format, ...) end
end

---@type fun(...: any)
function globals.release_print(...) _G.print(...) end

---Return a value as a number, or else 0.
---@type fun(value: any, base: integer?): number
function globals.checknumber(value, base) return tonumber(value, base) or 0 end

---@type fun(value: any): integer
function globals.checkint(value) return maths.round(value) end

---@type fun(value: any): boolean
function globals.checkbool(value) return not not value end

---Return a table as it is, and an empty one for anything else.
---@type fun(value: any): table
function globals.checktable(value) return type(value) == "table" and value or {} end

---Whether a table or a node has a field.
---@type fun(holder: any, key: any): boolean
function globals.isset(holder, key)
  return (type(holder) == "table" or type(holder) == "userdata") and holder[key] ~= nil
end

---@param value any
---@param copies table
---@return any
local function copy(value, copies)
  if type(value) ~= "table" or objects.class_name(value) then return value end
  if not copies[value] then
    local twin = {}
    copies[value] = twin
    for key, item in pairs(value) do
      rawset(twin, copy(key, copies), copy(item, copies))
    end
    setmetatable(twin, getmetatable(value))
  end
  return copies[value]
end

---Copy tables all the way down, keeping metatables and cycles. The engine's objects are shared.
---@generic T
---@param value T
---@return T
function globals.clone(value) return copy(value, {}) end

---Have a table or a node look in `index` for what it lacks, after any places it looks already.
---@param object table|cc.Node
---@param index table
function globals.setmetatableindex(object, index)
  if type(object) == "userdata" then
    if not tolua.getpeer(object) then tolua.setpeer(object, {}) end
    object = tolua.getpeer(object)
  end
  local meta = getmetatable(object) or {}
  while meta.__index and meta.__index ~= index do
    object, meta = meta, getmetatable(meta) or {}
  end
  meta.__index = index
  setmetatable(object, meta)
end

---@return string? # the name given to the innermost `require` that is under way
local function loading_module()
  for level = 2, math.huge do
    local info = debug.getinfo(level, "f")
    if not info then return nil end
    if info.func == require then return (select(2, debug.getlocal(level, 1))) end
  end
end

---Require a module. ".Name" is beside the module that is loading, and each further dot goes up.
---@param name string
---@param from string? the module to start from, needed once it has finished loading
---@return any
function globals.import(name, from)
  local dots, rest = string.match(name, "^(%.*)(.*)$")
  if dots == "" then return _G.require(name) end
  from = from or loading_module()
  if not from then
    fail("import('" .. name .. "'): no module is loading; give the name of this one as argument 2")
  end
  local path = {}
  for part in string.gmatch(from, "[^./]+") do
    path[#path + 1] = part
  end
  local folder = table.concat(path, ".", 1, math.max(#path - #dots, 0))
  return _G.require(folder == "" and rest or folder .. "." .. rest)
end

---Round to the nearest whole number, and halves upwards.
---@type fun(value: any): integer
function maths.round(value) return math.floor(globals.checknumber(value) + 0.5) end

maths.angle2radian, maths.radian2angle = math.rad, math.deg

---Seed `math.random` from the clock of `socket.gettime`.
function maths.newrandomseed() math.randomseed(require("lunarcade.cocos.lib.clock")() * 1000) end

provide(_G, globals)
provide(math, maths)

-- cocos2d-x lets a nil through in these two, where the engine's own stop at it.
if rawget(_G, "class") == engine.class then
  function class(name, ...)
    local bases = {}
    for index, base in ipairs({ ... }) do
      bases[index] = base
    end
    return engine.class(name, unpack(bases))
  end
end

if rawget(_G, "handler") == engine.handler then
  function handler(object, method)
    return function(...) return method(object, ...) end
  end
end
