-- Layout parameters, which are plain Lua objects, and the older names of widgets.

local calls = require("lunarcade.bridge.calls")

local Type = ccui.LayoutParameterType

cc.EditBox = ccui.EditBox

local LayoutParameter = ccui.LayoutParameter ---@class ccui.LayoutParameter

---Hand a parameter's values to the widget that has it, if there is one.
---@param parameter ccui.LayoutParameter
local function apply(parameter)
  local widget, margin = parameter._widget, parameter._margin
  if widget and not tolua.isnull(widget) then
    calls.private.placeWidget(widget, margin.left, margin.top, margin.right, margin.bottom, parameter._gravity,
      parameter._align, parameter._name, parameter._target)
  end
end

---@param margin table
---@return { left: number, top: number, right: number, bottom: number }
local function copy_margin(margin)
  return { left = margin.left or 0, top = margin.top or 0, right = margin.right or 0, bottom = margin.bottom or 0 }
end

for class, kind in pairs({
  [LayoutParameter] = Type.none, [ccui.LinearLayoutParameter] = Type.linear,
  [ccui.RelativeLayoutParameter] = Type.relative,
}) do
  ---@return ccui.LayoutParameter
  function class.create()
    return setmetatable({
      _type = kind, _margin = copy_margin({}), _gravity = 0, _align = 0, _name = "", _target = "",
    }, class)
  end
end

---@return integer # one of ccui.LayoutParameterType
function LayoutParameter:getLayoutType() return self._type end

---@param margin { left: number?, top: number?, right: number?, bottom: number? }
function LayoutParameter:setMargin(margin)
  if type(margin) ~= "table" then
    calls.fail("ccui.LayoutParameter:setMargin: argument 1 (margin) must be a table, got " .. type(margin))
  end
  self._margin = copy_margin(margin)
  apply(self)
end

---@return { left: number, top: number, right: number, bottom: number }
function LayoutParameter:getMargin() return copy_margin(self._margin) end

---@return ccui.LayoutParameter
function LayoutParameter:clone()
  local copy = setmetatable({}, getmetatable(self))
  for key, value in pairs(self) do
    copy[key] = value
  end
  copy._widget = nil
  return copy
end

---@param class table
---@param name string what follows get and set
---@param field string
local function accessors(class, name, field)
  class["get" .. name] = function(self) return self[field] end
  class["set" .. name] = function(self, value)
    self[field] = value
    apply(self)
  end
end

accessors(ccui.LinearLayoutParameter, "Gravity", "_gravity")
accessors(ccui.RelativeLayoutParameter, "Align", "_align")
accessors(ccui.RelativeLayoutParameter, "RelativeName", "_name")
accessors(ccui.RelativeLayoutParameter, "RelativeToWidgetName", "_target")

local Widget = ccui.Widget ---@class ccui.Widget

---Say where the widget goes in a layout. Later changes to the parameter count too.
---@param parameter ccui.LayoutParameter
function Widget:setLayoutParameter(parameter)
  if not tolua.iskindof(parameter, "ccui.LayoutParameter") then
    calls.fail("ccui.Widget:setLayoutParameter: argument 1 (parameter) must be a ccui.LayoutParameter, got "
      .. tolua.type(parameter))
  end
  self._layoutParameter, parameter._widget = parameter, self
  apply(parameter)
end

---@return ccui.LayoutParameter?
function Widget:getLayoutParameter()
  local parent = self:getParent()
  local kind = not self._layoutParameter and parent and parent.getLayoutType and parent:getLayoutType()
  if kind and kind ~= ccui.LayoutType.ABSOLUTE then
    local class = kind == ccui.LayoutType.RELATIVE and ccui.RelativeLayoutParameter or ccui.LinearLayoutParameter
    self:setLayoutParameter(class:create())
  end
  return self._layoutParameter
end
