-- Packages, and components: packages whose methods can be bound to any object.

local fail = require("lunarcade.bridge.trace").fail

cc.loaded_packages = {}

---@type fun(name: string, package: table)
function cc.register(name, package) cc.loaded_packages[name] = package end

---Return packages by name. One that is not registered is the module "packages.NAME.init".
---@param name string
---@param ... string
---@return table ...
function cc.load(name, ...)
  if type(name) ~= "string" then fail("cc.load wants the name of a package, got " .. type(name)) end
  local package = cc.loaded_packages[name] or require("packages." .. name .. ".init")
  cc.register(name, package)
  if ... then return package, cc.load(...) end
  return package
end

---Give an object an instance of each component that it lacks, after those in their `depends`.
---@generic T
---@param target T a table or a node
---@param ... string
---@return T
function cc.bind(target, ...)
  if type(target) ~= "table" and type(target) ~= "userdata" then
    fail("cc.bind: argument 1 must be a table or a node, got " .. type(target))
  end
  target.components_ = target.components_ or {}
  for _, name in ipairs({ ... }) do
    if not target.components_[name] then
      local class = cc.load(name)
      cc.bind(target, unpack(class.depends or {}))
      target.components_[name] = class:create()
      target.components_[name]:bind(target)
    end
  end
  return target
end

---@generic T
---@param target T
---@param ... string
---@return T
function cc.unbind(target, ...)
  for _, name in ipairs(target.components_ and { ... } or {}) do
    local component = target.components_[name] or fail("cc.unbind: '" .. tostring(name) .. "' is not bound")
    component:unbind(target)
    target.components_[name] = nil
  end
  return target
end

---Give an object methods that call those of a component.
---@type fun(target: any, component: table, names: string[])
function cc.setmethods(target, component, names)
  for _, name in ipairs(names) do
    target[name] = function(_, ...) return component[name](component, ...) end
  end
end

---@type fun(target: any, names: string[])
function cc.unsetmethods(target, names)
  for _, name in ipairs(names) do
    target[name] = nil
  end
end
