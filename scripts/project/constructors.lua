-- `new` on the classes of nodes. Only projects have it, since other games may call a field so.

---Make a node that starts out retained, as one from C++'s `new` does.
---@param ... any as for the class's `create`
---@return cc.Node
function cc.Node:new(...)
  if type(self) ~= "table" or not self[".isclass"] then
    require("lunarcade.bridge.trace").fail("new must be called on a class of nodes, with a colon")
  end
  local node = self:create(...)
  node:retain()
  return node
end
