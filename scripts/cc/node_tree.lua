-- Make, adopt and remove plain sprites through the journal, without a call to Python for each.
--
-- A call is put off only if it cannot fail and would run none of the game's code, so no game can
-- tell. Any other goes to the binding that it replaces.

local store = require("lunarcade.bridge.store")
if not store.standing then return end

local bit = require("bit")
local journal = require("lunarcade.bridge.journal")
local objects = require("lunarcade.bridge.objects")
local rows = require("lunarcade.bridge.rows")
local columns = require("lunarcade.bridge.calls").private.columns()

local type, select, band, bor, tobit = type, select, bit.band, bit.bor, bit.tobit
local handles, standing, sit_out = objects.handles, store.standing, journal.sit_out
local read_size, write_size = store.column(columns.SIZE)
local read_anchor, write_anchor = store.column(columns.ANCHOR)
local BRANCH, ATTENDED, MINDING = columns.BRANCH, columns.ATTENDED, columns.MINDING

local Node = cc.Node ---@class cc.Node
local Sprite = cc.Sprite ---@class cc.Sprite

---@param value any
---@return boolean
local function is_idle_leaf(value)
  local row = rows[value]
  return row ~= nil and band(standing[row], BRANCH + ATTENDED) == 0
end

---@param value any
---@return boolean
local function is_nil_or_whole(value)
  return value == nil or type(value) == "number" and tobit(value) == value
end

---@param value any
---@return boolean
local function is_nil_or_boolean(value)
  return value == nil or type(value) == "boolean"
end

---Make a sprite by a binding, and keep it as the model for more.
---@param create function
---@param name string
---@return cc.Sprite?
local function first_of(create, name)
  local known = journal.knowledge or { orphans = {} } -- making a sprite changes none of it
  journal.flush(true)
  local sprite = create(Sprite, name)
  if not is_idle_leaf(sprite) then return sprite end
  local row, model = rows[sprite], { handle = handles[sprite] }
  model.width, model.height = read_size(row)
  model.anchor_x, model.anchor_y = read_anchor(row)
  known[create] = known[create] or {}
  known[create][name], known.orphans[sprite], journal.knowledge = model, true, known
  return sprite
end

---Copy the sprite that was last made from a name, unless Python has run since, and may have
---changed what the name means.
---@param create function
---@param name string
---@return cc.Sprite?
local function another(create, name)
  local known = journal.knowledge
  local model = known and known[create] and known[create][name]
  if not model then return first_of(create, name) end
  local handle, row = journal.make(model.handle)
  if not handle then return create(Sprite, name) end
  write_size(row, model.width, model.height)
  write_anchor(row, model.anchor_x, model.anchor_y)
  local copy = objects.node(handle, row, "cc.Sprite")
  known.orphans[copy] = true
  return copy
end

---@param create function
---@return function
local function copying(create)
  return function(...)
    local class, name = ...
    if sit_out() or select("#", ...) ~= 2 or class ~= Sprite or type(name) ~= "string" then return create(...) end
    return another(create, name)
  end
end

Sprite.create = copying(Sprite.create)
Sprite.createWithSpriteFrameName = copying(Sprite.createWithSpriteFrameName)

---Whether a value is a node that adopts and removes children in the ordinary way.
---@param value any
---@return boolean
local function is_plain_parent(value)
  local row = rows[value]
  return row ~= nil and band(standing[row], MINDING) == 0
end

local add_child, remove_child = Node.addChild, Node.removeChild

---@param ... any the parent, the child, and perhaps a z order and a tag
---@return cc.Node
function Node.addChild(...)
  local parent, child, z, tag = ...
  local known = journal.knowledge
  if not (known and known.orphans[child] and is_idle_leaf(child) and parent ~= child and is_plain_parent(parent)
    and select("#", ...) <= 4 and is_nil_or_whole(z) and is_nil_or_whole(tag)) then
    return add_child(...)
  end
  local row = rows[parent]
  known.orphans[child], standing[row] = nil, bor(standing[row], BRANCH)
  journal.adopt(handles[child], handles[parent], z, tag)
  return parent
end

---@param ... any the parent, the child, and perhaps whether to clean it up
---@return cc.Node
function Node.removeChild(...)
  local parent, child, cleanup = ...
  if sit_out() or not (is_idle_leaf(child) and is_plain_parent(parent)
    and select("#", ...) <= 3 and is_nil_or_boolean(cleanup)) then
    return remove_child(...)
  end
  journal.remove(handles[child], handles[parent], cleanup ~= false)
  return parent
end

---@param remove function takes the node, and perhaps whether to clean it up
---@return function
local function put_off(remove)
  return function(...)
    local node, cleanup = ...
    if sit_out() or not (is_idle_leaf(node) and select("#", ...) <= 2 and is_nil_or_boolean(cleanup)) then
      return remove(...)
    end
    journal.remove(handles[node], nil, cleanup ~= false)
    return node
  end
end

Node.removeFromParent = put_off(Node.removeFromParent)
Node.removeFromParentAndCleanup = put_off(Node.removeFromParentAndCleanup)
