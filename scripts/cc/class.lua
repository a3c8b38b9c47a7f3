-- Classes, with the calling conventions that cocos2d-x games use, and tolua's view of objects.

local fail = require("lunarcade.bridge.trace").fail
local objects = require("lunarcade.bridge.objects")

local handles, peers = objects.handles, objects.peers

tolua = {}

---Whether a value is nil, or a node that has been freed.
---@param value any
---@return boolean
function tolua.isnull(value)
  return value == nil or objects.freed(value) ~= nil
end

---Return the table that holds a node's own fields, if it has any.
---@param node cc.Node
---@return table?
function tolua.getpeer(node)
  return peers[node]
end

---@param node cc.Node
---@param peer table?
function tolua.setpeer(node, peer)
  if not handles[node] then
    fail("tolua.setpeer: argument 1 must be a node, got " .. (objects.freed(node) or type(node)))
  elseif peer ~= nil and type(peer) ~= "table" then
    fail("tolua.setpeer: argument 2 must be a table, got " .. type(peer))
  end
  objects.set_peer(node, peer)
end

---Return the name of an object's engine class, or else its Lua type.
---@param value any
---@return string
function tolua.type(value)
  return objects.class_name(value) or type(value)
end

---Whether an object is of an engine class, or of one derived from it.
---@param value any
---@param name string such as "cc.Node"
---@return boolean
function tolua.iskindof(value, name)
  return objects.derives(objects.classes[objects.class_name(value)], objects.classes[name])
end

---Objects always have their real class, so there is nothing to convert.
---@generic T
---@param value T
---@return T
function tolua.cast(value)
  return value
end

---Does nothing: the engine decides when an object is freed.
---@return boolean
function tolua.takeownership() return true end

tolua.releaseownership = tolua.takeownership

---Return a look-up that tries each table in turn. It has no loop, which would end LuaJIT's traces.
---@param sources table[]
---@param from integer? the first to try
---@return table|function|nil
local function first_of(sources, from)
  from = from or 1
  local first = sources[from]
  if from >= #sources then return first end
  local rest = setmetatable({}, { __index = first_of(sources, from + 1) })
  return function(_, key)
    local value = first[key]
    if value == nil then return rest[key] end
    return value
  end
end

---Give an object the methods of a class, ahead of any that it has from another.
---@param object any
---@param cls table
local function classify(object, cls)
  if handles[object] then
    if not peers[object] then objects.set_peer(object, {}) end
    object = peers[object]
  elseif type(object) ~= "table" then
    fail(("class '%s': its base must make a node or a table, but made %s"):format(cls.__cname, type(object)))
  end
  local earlier = getmetatable(object)
  if earlier and earlier ~= cls and type(earlier.__index) == "table" then
    setmetatable(object, { __index = first_of({ cls, earlier.__index }) })
  elseif earlier and earlier ~= cls and earlier.__index then
    local fallback = setmetatable({}, { __index = function(_, key) return earlier.__index(object, key) end })
    setmetatable(object, { __index = first_of({ cls, fallback }) })
  else
    setmetatable(object, cls)
  end
end

---Define a class. `Name.new(...)` and `Name:create(...)` make an instance and call its `ctor`.
---A base's `ctor` is not called for you: use `Name.super.ctor(self)`.
---@param name string
---@param ... table|function Lua classes, and at most one engine class or function that makes a node
---@return table
function class(name, ...)
  if type(name) ~= "string" then fail("class: argument 1 must be a name, got " .. type(name)) end
  local cls, bases = { __cname = name }, {}
  for index = 1, select("#", ...) do
    local base, make = select(index, ...), nil
    if type(base) == "function" then
      make = base
    elseif type(base) ~= "table" then
      fail(("class '%s': a base must be a class or a function, got %s; "
        .. "is its name right, and does its module return it?"):format(name, type(base)))
    elseif base[".isclass"] then
      make = function() return base:create() end
    else
      bases[#bases + 1] = base
    end
    if make and cls.__create then
      fail(("class '%s': only one base can be an engine class or a function"):format(name))
    end
    cls.__create = make or cls.__create
  end
  cls.__index, cls.super, cls.__supers = cls, bases[1], bases[1] and bases
  setmetatable(cls, { __index = first_of(bases) })
  if not cls.ctor then cls.ctor = function() end end

  function cls.new(...)
    local object = {}
    if cls.__create then object = cls.__create(...) end
    classify(object, cls)
    object.class = cls
    object:ctor(...)
    return object
  end

  function cls.create(_, ...)
    return cls.new(...)
  end

  return cls
end

---@param cls table
---@param name string
---@return boolean
local function derives(cls, name)
  if rawget(cls, "__cname") == name then return true end
  for _, base in ipairs(rawget(cls, "__supers") or {}) do
    if derives(base, name) then return true end
  end
  return false
end

---Whether an object is of the class with that name, the game's or the engine's, or derives from it.
---@param object any
---@param name string
---@return boolean
function iskindof(object, name)
  local fields = peers[object] or object
  local cls = type(fields) == "table" and rawget(fields, "class")
  return tolua.iskindof(object, name) or type(cls) == "table" and derives(cls, name)
end

---Bind a method to its object, for use as a callback.
---@param object any
---@param method function
---@return function
function handler(object, method)
  if type(method) ~= "function" then
    fail("handler: argument 2 must be a function, got " .. type(method))
  end
  return function(...)
    return method(object, ...)
  end
end
