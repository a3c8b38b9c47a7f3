-- The framework's methods on ccui widgets. Each callback gets { name, target }.

local classes = require("lunarcade.bridge.objects").classes

local SCROLLS = [[SCROLL_TO_TOP SCROLL_TO_BOTTOM SCROLL_TO_LEFT SCROLL_TO_RIGHT SCROLLING BOUNCE_TOP BOUNCE_BOTTOM
  BOUNCE_LEFT BOUNCE_RIGHT CONTAINER_MOVED AUTOSCROLL_ENDED]]

---@param class_name string
---@param method string
---@param listen string the widget's own method, whose callback gets the widget and a number
---@param events string the names of those numbers, from 0
local function name_events(class_name, method, listen, events)
  local class, names = classes["ccui." .. class_name], {}
  if not class then return end
  for name in string.gmatch(events, "%S+") do
    names[#names + 1] = name
  end
  class[method] = function(self, callback)
    self[listen](self, function(widget, number)
      local event = { name = names[number + 1], target = widget }
      if method == "onTouch" then event.x, event.y = 0, 0 end -- all that cocos2d-x tells
      callback(event)
    end)
    return self
  end
end

name_events("Widget", "onTouch", "addTouchEventListener", "began moved ended cancelled")
name_events("CheckBox", "onEvent", "addEventListener", "selected unselected")
name_events("Slider", "onEvent", "addEventListener", "ON_PERCENTAGE_CHANGED")
name_events("TextField", "onEvent", "addEventListener", "ATTACH_WITH_IME DETACH_WITH_IME INSERT_TEXT DELETE_BACKWARD")
name_events("ScrollView", "onEvent", "addEventListener", SCROLLS)
name_events("ScrollView", "onScroll", "addEventListener", SCROLLS)
name_events("ListView", "onEvent", "addEventListener", "ON_SELECTED_ITEM_START ON_SELECTED_ITEM_END")
name_events("ListView", "onScroll", "addScrollViewEventListener", SCROLLS)
name_events("PageView", "onEvent", "addEventListener", "TURNING")

local EditBox = classes["ccui.EditBox"]
if EditBox then
  ---@param callback fun(event: { name: string, target: ccui.EditBox })
  function EditBox:onEditHandler(callback)
    self:registerScriptEditBoxHandler(function(name, box) callback({ name = name, target = box }) end)
    return self
  end

  function EditBox:removeEditHandler()
    self:unregisterScriptEditBoxHandler()
    return self
  end
end
