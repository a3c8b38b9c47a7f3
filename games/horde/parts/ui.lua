-- Text, input and menus, the same on every screen.

local art = require("parts.art")

local Key, Pad = cc.KeyCode, cc.ControllerKey

local ui = {}

---Add a line of text, by default centred across the screen.
---@param parent cc.Node
---@param text string
---@param size number
---@param y number
---@param color Color?
---@param x number?
---@return cc.Label
function ui.text(parent, text, size, y, color, x)
  local label = cc.Label:createWithTTF(text, art.font, size)
  label:enableOutline(cc.c4b(8, 12, 26, 255), math.ceil(size / 16))
  label:setPosition(x or art.width / 2, y)
  label:setColor(color or art.white)
  parent:addChild(label)
  return label
end

---@param seconds number
---@return string
function ui.clock(seconds) return ("%d:%02d"):format(math.floor(seconds / 60), math.floor(seconds % 60)) end

---Make a scene an overlay, which dims the game below it.
---@param scene cc.Scene
function ui.overlay(scene)
  lunarcade.setOverlay(scene, true)
  scene:addChild(cc.LayerColor:create(cc.c4b(6, 9, 22, 200)))
end

---Whether a node's scene has not asked for a switch. Until that switch it still gets input, so two
---quick presses could otherwise open a screen twice.
---@param node cc.Node
---@return boolean
function ui.isOnTop(node)
  local stack = lunarcade.sceneStack()
  return stack[#stack] == node:getScene()
end

---Call back when one of some keys or gamepad buttons is pressed while a node runs.
---@param node cc.Node
---@param keys integer[]
---@param buttons integer[]
---@param callback fun()
function ui.onPress(node, keys, buttons, callback)
  local function hear(wanted, code)
    for _, each in ipairs(wanted) do
      if each == code and ui.isOnTop(node) then callback() end
    end
  end
  local keyboard, gamepad = cc.EventListenerKeyboard:create(), cc.EventListenerController:create()
  keyboard:registerScriptHandler(function(key) hear(keys, key) end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  gamepad:registerScriptHandler(function(_, button) hear(buttons, button) end, cc.Handler.EVENT_CONTROLLER_KEYDOWN)
  node:getEventDispatcher():addEventListenerWithSceneGraphPriority(keyboard, node)
  node:getEventDispatcher():addEventListenerWithSceneGraphPriority(gamepad, node)
end

---@param node cc.Node
---@param callback fun()
function ui.onPause(node, callback) ui.onPress(node, { Key.KEY_ESCAPE, Key.KEY_P }, { Pad.BUTTON_START }, callback) end

---Add a menu with the focus. The engine works it by arrows and gamepad; this adds W, A, S, D and hovering.
---@param parent cc.Node
---@param items cc.MenuItem[]
---@param y number
---@return cc.Menu
function ui.choices(parent, items, y)
  local menu = cc.Menu:create()
  for _, item in ipairs(items) do
    menu:addChild(item)
  end
  menu:setPosition(art.width / 2, y)
  parent:addChild(menu)
  lunarcade.focus(items[1])

  local function step(by)
    for index, item in ipairs(items) do
      if item == lunarcade.focused() then return lunarcade.focus(items[index + by] or item) end
    end
    lunarcade.focus(items[1])
  end
  ui.onPress(menu, { Key.KEY_W, Key.KEY_A }, {}, function() step(-1) end)
  ui.onPress(menu, { Key.KEY_S, Key.KEY_D }, {}, function() step(1) end)

  local hover = cc.EventListenerMouse:create()
  hover:registerScriptHandler(function(event)
    local point = menu:convertToNodeSpace(cc.p(event:getCursorX(), event:getCursorY()))
    for _, item in ipairs(items) do
      if cc.rectContainsPoint(item:getBoundingBox(), point) then lunarcade.focus(item) end
    end
  end, cc.Handler.EVENT_MOUSE_MOVE)
  menu:getEventDispatcher():addEventListenerWithSceneGraphPriority(hover, menu)
  return menu
end

---Add a column of words to choose from.
---@param parent cc.Node
---@param y number
---@param entries [string, function][] the text of each item, and what it does
function ui.menu(parent, y, entries)
  local items = {}
  for index, entry in ipairs(entries) do
    local label = cc.Label:createWithTTF(entry[1], art.font, 32)
    label:enableOutline(cc.c4b(8, 12, 26, 255), 2)
    local item = cc.MenuItemLabel:create(label)
    item:setColor(art.dim)
    item:registerScriptTapHandler(function()
      if ui.isOnTop(item) then entry[2]() end
    end)
    lunarcade.setFocusColor(item, nil)
    lunarcade.onFocusChange(item, function(focused) item:setColor(focused and art.gold or art.dim) end)
    items[index] = item
  end
  ui.choices(parent, items, y):alignItemsVerticallyWithPadding(16)
end

---@param name string
---@return function callback that fades to a scene
function ui.goTo(name)
  return function() cc.Director:getInstance():replaceScene(cc.TransitionFade:create(0.5, lunarcade.scene(name))) end
end

return ui
