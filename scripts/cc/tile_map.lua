-- A map's object groups, which are plain tables, and the other names of its classes.

local private = require("lunarcade.bridge.calls").private

local FLAGS = 268435456 -- a gid's bits from this one up say how the tile is mirrored

local Group = cc.TMXObjectGroup ---@class cc.TMXObjectGroup

---@return string
function Group:getGroupName() return self._name end

---@return table[]
function Group:getObjects() return self._objects end

---@param name string
---@return table # an empty table if there is no such object
function Group:getObject(name)
  for _, object in ipairs(self._objects) do
    if object.name == name then return object end
  end
  return {}
end

---@return table<string, any>
function Group:getProperties() return self._properties end

---@param name string
---@return any
function Group:getProperty(name) return self._properties[name] end

---@return Point
function Group:getPositionOffset() return self._offset end

---@return cc.TMXObjectGroup[]
function cc.TMXTiledMap:getObjectGroups()
  local groups = private.objectGroups(self)
  for _, group in ipairs(groups) do
    setmetatable(group, Group)
  end
  return groups
end

---@param name string
---@return cc.TMXObjectGroup?
function cc.TMXTiledMap:getObjectGroup(name)
  for _, group in ipairs(self:getObjectGroups()) do
    if group._name == name then return group end
  end
end

---@param cell Point the column, and the row from the top
---@return integer gid # 0 for an empty cell
---@return integer flags # a sum of cc.TMX_TILE_*
function cc.TMXLayer:getTileGIDAt(cell)
  local both = private.tileGid(self, cell)
  return both % FLAGS, both - both % FLAGS
end

ccexp.TMXTiledMap, ccexp.TMXLayer = cc.TMXTiledMap, cc.TMXLayer
