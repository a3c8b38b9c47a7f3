-- Text, keys and menus, the same on every screen.

local art = require("parts.art")
local space = require("parts.space")

local Key = cc.KeyCode

local ui = {}

---Add a line of text, centred across the screen.
---@param parent cc.Node
---@param text string
---@param size number
---@param y number
---@param color Color?
---@return cc.Label
function ui.text(parent, text, size, y, color)
  local label = cc.Label:createWithTTF(text, art.font, size)
  label:setPosition(space.width / 2, y)
  label:setColor(color or art.white)
  parent:addChild(label)
  return label
end

---Return a callback that does nothing once its scene has asked for a switch. Until that switch
---the scene still gets input, so two quick presses could otherwise open a screen twice.
---@param node cc.Node
---@param callback function
---@return function
local function whileOnTop(node, callback)
  return function(...)
    local stack = lunarcade.sceneStack()
    if stack[#stack] == node:getScene() then callback(...) end
  end
end

---Listen to the keyboard while a node runs.
---@param node cc.Node
---@param pressed fun(key: integer)
function ui.onKey(node, pressed)
  local listener = cc.EventListenerKeyboard:create()
  listener:registerScriptHandler(whileOnTop(node, pressed), cc.Handler.EVENT_KEYBOARD_PRESSED)
  node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, node)
end

---Add a menu that works with the mouse, and with the arrow keys and Enter.
---@param parent cc.Node
---@param y number
---@param entries [string, function][] the text of each item, and what it does
---@return cc.Menu
function ui.menu(parent, y, entries)
  local menu, items, chosen = cc.Menu:create(), {}, 1
  local function choose(index)
    chosen = (index - 1) % #items + 1
    for place, item in ipairs(items) do
      item:setColor(place == chosen and art.gold or art.dim)
    end
  end

  for index, entry in ipairs(entries) do
    items[index] = cc.MenuItemLabel:create(cc.Label:createWithTTF(entry[1], art.font, 28))
    items[index]:registerScriptTapHandler(whileOnTop(menu, entry[2]))
    menu:addChild(items[index])
  end
  menu:alignItemsVerticallyWithPadding(14)
  menu:setPosition(space.width / 2, y)
  parent:addChild(menu)
  choose(1)

  ui.onKey(menu, function(key)
    if key == Key.KEY_UP_ARROW or key == Key.KEY_W then
      choose(chosen - 1)
    elseif key == Key.KEY_DOWN_ARROW or key == Key.KEY_S then
      choose(chosen + 1)
    elseif key == Key.KEY_ENTER or key == Key.KEY_KP_ENTER then
      items[chosen]:activate()
    end
  end)

  local hover = cc.EventListenerMouse:create()
  hover:registerScriptHandler(function(event)
    local point = menu:convertToNodeSpace(cc.p(event:getCursorX(), event:getCursorY()))
    for index, item in ipairs(items) do
      if cc.rectContainsPoint(item:getBoundingBox(), point) then choose(index) end
    end
  end, cc.Handler.EVENT_MOUSE_MOVE)
  menu:getEventDispatcher():addEventListenerWithSceneGraphPriority(hover, menu)
  return menu
end

return ui
