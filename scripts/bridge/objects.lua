-- The engine's classes, and the Lua objects that stand for nodes.
--
-- A node is a userdata, and its own fields live in a peer table, as under tolua. That is the shape
-- which the class() bundled with cocos2d-x games expects: given a table it would edit the
-- metatable, which nodes share. Everything is found by the userdata in ordinary tables, so LuaJIT
-- compiles the look-ups, and freeing a node is a matter of clearing its entries.

local fail = require("lunarcade.bridge.trace").fail

local getmeta, setmeta, setmetatable, tostring = debug.getmetatable, debug.setmetatable, setmetatable, tostring
local new_object = newproxy or function() return {} end

local objects = {}

local classes = {} ---@type table<string, table>
local class_names = setmetatable({}, { __mode = "k" }) ---@type table<table, string>
local nodes = {} ---@type table<integer, cc.Node>
local handles = {} ---@type table<cc.Node, integer>
local rows = require("lunarcade.bridge.rows")
local by_row = {} ---@type table<integer, cc.Node>
local peers = {} ---@type table<cc.Node, table>
local traits = require("lunarcade.bridge.store").traits
objects.classes, objects.handles, objects.peers = classes, handles, peers
objects.class_names, objects.by_row = class_names, by_row

---Whether a freed node answers nil for all but its engine methods, as cocos2d-x games expect.
objects.forgets_fields = false

-- Two metatables per class: a node with no fields of its own finds its methods without a call.
local bare, peered = {}, {}

---LuaJIT compiles a shared metatable's functions away. PUC Lua calls them, so there a node with
---fields is quicker with a metatable of its own.
---@param shared table
---@param peer table
---@return table
local function own_metatable(shared, peer)
  local class = shared.class
  local function find(_, key)
    local value = peer[key]
    if value == nil then return class[key] end
    return value
  end
  return { __index = find, __newindex = peer, __tostring = shared.__tostring, class = class }
end

---@param node cc.Node
---@param peer table?
function objects.set_peer(node, peer)
  local name = objects.class_name(node)
  peers[node] = peer
  setmeta(node, not peer and bare[name] or jit and peered[name] or own_metatable(peered[name], peer))
end

---@param node cc.Node
---@param key any
---@param value any
local function set_field(node, key, value)
  if not peers[node] then objects.set_peer(node, {}) end
  peers[node][key] = value
end

---@param class table
---@param name string
---@param parent string?
function objects.define_class(class, name, parent)
  classes[name], class_names[class] = class, name
  class[".isclass"], class.__index = true, class
  setmetatable(class, classes[parent])
end

---Make a class's two metatables. Most classes never have a node, so this waits for the first.
---@param name string
---@return table bare
local function add_metatables(name)
  local class = classes[name]
  local function describe(node)
    return name .. ": " .. tostring(handles[node])
  end
  local function find(node, key)
    local value = peers[node][key]
    if value == nil then return class[key] end
    return value
  end
  bare[name] = { __index = class, __newindex = set_field, __tostring = describe, class = class }
  peered[name] = { __index = find, __newindex = set_field, __tostring = describe, class = class }
  return bare[name]
end

---Return the name of the engine class that a value is, or is an instance of.
---@param value any
---@return string?
function objects.class_name(value)
  local meta = getmeta(value)
  return class_names[value] or class_names[handles[value] and meta.class or meta]
end

---Whether an engine class is another, or derives from it.
---@param class table?
---@param ancestor table?
---@return boolean
function objects.derives(class, ancestor)
  while class and class ~= ancestor do
    class = getmetatable(class)
  end
  return class ~= nil
end

local views = {} ---@type { trait: integer, needed: integer, rows: table }[]

---Return what gives the rows of the nodes that have a trait, or of those that lack it.
---PUC Lua goes by the traits that a node had when Python last named it.
---@param trait integer one bit, or 0 for all nodes
---@param needed integer that bit, or 0
---@return table<cc.Node, integer>
function objects.rows_with(trait, needed)
  if trait == 0 then return rows end
  if traits then
    local band = require("bit").band
    return setmetatable({}, {
      __index = function(_, node)
        local row = rows[node]
        if row and band(traits[row], trait) == needed then return row end
      end,
    })
  end
  for _, view in ipairs(views) do
    if view.trait == trait and view.needed == needed then return view.rows end
  end
  views[#views + 1] = { trait = trait, needed = needed, rows = {} }
  return views[#views].rows
end

---Return the one object for a handle, making it on first sight.
---@param handle integer
---@param row integer
---@param own_traits integer
---@param class_name string
---@return cc.Node
function objects.node(handle, row, own_traits, class_name)
  local node = nodes[handle]
  if not node then
    node = new_object()
    setmeta(node, bare[class_name] or add_metatables(class_name))
    nodes[handle], handles[node], rows[node], by_row[row] = node, handle, row, node
  end
  for index = 1, #views do
    local view = views[index]
    view.rows[node] = own_traits % (2 * view.trait) - own_traits % view.trait == view.needed and row or nil
  end
  return node
end

local tombs = {} ---@type table<string, table<table, table>> the metatables of freed nodes, by reason and class
local epitaphs = {} ---@type table<table, string> what each of them says

---@param reason string
---@param class table
---@return table
local function add_tomb(reason, class)
  local text = "a " .. class_names[class] .. " that was freed because " .. reason
    .. "; call retain() on it to keep it, or check tolua.isnull() first"
  local function refuse(_, key)
    if objects.forgets_fields and class[key] == nil then return nil end
    fail("cannot use '" .. tostring(key) .. "' of " .. text)
  end
  local meta = { __index = refuse, __newindex = refuse }
  tombs[reason] = tombs[reason] or {}
  tombs[reason][class], epitaphs[meta] = meta, text
  return meta
end

---@param handle integer
---@param reason string
function objects.free(handle, reason)
  local node = nodes[handle]
  if not node then return end
  local class, known = getmeta(node).class, tombs[reason]
  setmeta(node, known and known[class] or add_tomb(reason, class))
  if by_row[rows[node]] == node then by_row[rows[node]] = nil end
  nodes[handle], handles[node], rows[node] = nil, nil, nil
  for index = 1, #views do
    views[index].rows[node] = nil
  end
  if peers[node] then peers[node] = nil end -- even storing nil would make room for the key
end

---If the value is a freed node, say what it was and what freed it.
---@param value any
---@return string?
function objects.freed(value)
  return epitaphs[getmeta(value)]
end

return objects
