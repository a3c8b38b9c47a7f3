-- Build what a game sees: the bindings that Python declares, then the parts written in Lua.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local wire = require("lunarcade.bridge.wire")

local send, answer = calls.send, calls.answer

if jit then jit.off(true, true) end -- as in bridge/calls.lua

---@param id integer
---@param owner string
---@param ... any
---@return table?
local function make_value(id, owner, ...)
  -- Python has one class where Lua has several, as for the eases. The call says which is meant.
  local status, class_name = send(id, ...)
  if not status then return nil end -- a cocos2d-x project has asked for an asset that is missing
  local class, called_on = objects.classes[answer(status, class_name)], objects.classes[owner]
  return (wire.value(objects.derives(called_on, class) and called_on or class, id, ...))
end

local CONSTANT, STATIC, VALUE, DEEP, CHAINS, RETURNS = -1, 1, 2, 4, 8, 16

---@type fun(flags: integer, flag: integer): boolean
local function has(flags, flag) return flags % (2 * flag) >= flag end

---@param id integer
---@param owner string a class, or a table such as "lunarcade"
---@param name string
---@param flags integer
---@return function
local function stub(id, owner, name, flags)
  local is_static, makes_value = has(flags, STATIC), has(flags, VALUE)
  local chains, returns = has(flags, CHAINS), has(flags, RETURNS)
  if makes_value and not is_static then return function(...) return make_value(id, owner, ...) end end
  if not is_static then
    return function(...)
      local status, a, b, c, d = send(id, ...)
      if status and not chains then return answer(status, a, b, c, d) end
      if status then answer(status, a, b, c, d) end
      if chains then return (...) elseif returns then return nil end
    end
  end
  return function(self, ...) -- a class or its only instance, which is dropped
    if type(self) ~= "table" or not self[".isclass"] then
      calls.fail(owner .. ":" .. name .. " must be called with a colon, not a dot")
    end
    if makes_value then return make_value(id, owner, ...) end
    local status, a, b, c, d = send(id, ...)
    if status and not chains then return answer(status, a, b, c, d) end
    if status then answer(status, a, b, c, d) end
    if chains then return self elseif returns then return nil end
  end
end

local waiting = {} ---@type table<string, string> the declarations of tables that are not built yet
local built = { _G = _G, private = calls.private } ---@type table<string, table>

---Return the class or table at a dotted path, building it if need be.
---@param path string
---@return table?
local function build(path)
  local declaration = waiting[path]
  if not declaration then return built[path] end
  waiting[path] = nil
  local holder = built[path] or {}
  local container, key = string.match(path, "^(.*)%.([^.]*)$")
  if not built[path] then rawset(build(container or "_G"), key or path, holder) end
  built[path] = holder
  local parent, members = string.match(declaration, "^([^ ]*) (.*)")
  if parent ~= "-" then objects.define_class(holder, path, parent) end
  for kind, name, number in string.gmatch(members, "([^ ]*) ([^ ]*) ([^ ]*) ") do
    kind, number = tonumber(kind), tonumber(number)
    if kind == CONSTANT then
      holder[name] = number
    else
      calls.deep[number], holder[name] = has(kind, DEEP) or nil, stub(number, path, name, kind)
      if calls.ids then calls.ids[holder[name]] = number end
    end
  end
  return holder
end

local function build_all()
  while next(waiting) do
    build((next(waiting)))
  end
end

---@param listing string a line per class or table, as `listing` in lua/declare.py writes it
---@param parts string[] the modules that add to the bindings
---@param lazily boolean whether a cc or ccui class waits for its first use. It makes a mod load faster
calls.entries.install = function(listing, parts, lazily)
  local outside_cc = {}
  local at = 1
  while at < #listing do -- plain searches, which are many times as fast as a pattern
    local space, line_end = string.find(listing, " ", at, true), string.find(listing, "\n", at, true)
    local path = string.sub(listing, at, space - 1)
    waiting[path], at = string.sub(listing, space + 1, line_end - 1), line_end + 1
    local waits = string.sub(path, 1, 3) == "cc." or string.sub(path, 1, 5) == "ccui."
    if not waits then outside_cc[#outside_cc + 1] = path end
  end
  setmetatable(objects.classes, { __index = function(_, name) return waiting[name] and build(name) end })
  for _, path in ipairs(outside_cc) do
    build(path)
  end
  if lazily then
    for prefix, space in pairs({ ["cc."] = cc, ["ccui."] = ccui }) do
      setmetatable(space, {
        __index = function(_, key) return type(key) == "string" and build(prefix .. key) or nil end,
        __pairs = function(self)
          build_all()
          return next, self
        end,
      })
    end
  else
    build_all()
  end
  for _, part in ipairs(parts) do
    require("lunarcade." .. part)
  end
  for name in pairs(package.loaded) do
    package.preload[name] = string.find(name, "^lunarcade%.") == nil and package.preload[name] or nil
  end
  collectgarbage("restart")
end

local number_at = calls.number_at

---Drop what Python no longer refers to.
---@param references string packed ids
---@param handles table<string, string> the same for nodes, by why they were freed
calls.entries.sweep = function(references, handles)
  for at = 1, #references, 8 do
    wire.references[number_at(references, at)] = nil
  end
  for reason, list in next, handles do
    for at = 1, #list, 8 do
      objects.free(number_at(list, at), reason)
    end
  end
end

---@return number[] # the live heap in kilobytes, and how many values Python refers to
calls.entries.measure = function()
  if jit then jit.flush() end -- compiled code is on the heap too, up to LuaJIT's own limit
  collectgarbage()
  collectgarbage()
  local count = 0
  for _ in pairs(wire.references) do
    count = count + 1
  end
  return { collectgarbage("count"), count }
end
