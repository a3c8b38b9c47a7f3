-- What the gallery's Lua pages have in common. gallery_page.py does the same for the Python ones.

local page = { accent = cc.c3b(255, 200, 80), dim = cc.c3b(140, 150, 190) }

---@param parent cc.Node
---@param text string
---@param size number
---@param x number
---@param y number
---@return cc.Label
function page.text(parent, text, size, x, y)
  local label = cc.Label:createWithSystemFont(text, "Arial Bold", size)
  label:setPosition(x, y)
  label:setColor(page.accent)
  parent:addChild(label)
  return label
end

---Add a menu whose items fill columns from the top left.
---@param parent cc.Node
---@param names string[]
---@param layout { x: number, y: number, rows: integer, dx: number, dy: number, size: number }
---@param chosen fun(name: string)
function page.grid(parent, names, layout, chosen)
  local menu = cc.Menu:create()
  menu:setPosition(layout.x, layout.y)
  for index, name in ipairs(names) do
    local item = cc.MenuItemLabel:create(cc.Label:createWithSystemFont(name, "Arial", layout.size))
    item:setPosition(math.floor((index - 1) / layout.rows) * layout.dx, -((index - 1) % layout.rows) * layout.dy)
    item:registerScriptTapHandler(function()
      local stack = lunarcade.sceneStack()
      if stack[#stack] == parent then chosen(name) end -- and not for a second click in one frame
    end)
    menu:addChild(item)
  end
  parent:addChild(menu)
  return menu
end

---Give a scene a background and a heading, and let Escape or a click on Back close it.
---@param scene cc.Scene
---@param heading string
function page.dress(scene, heading)
  local function leave() lunarcade.close(scene, nil, cc.TransitionSlideInL:create(0.3)) end
  scene:addChild(cc.LayerColor:create(cc.c4b(22, 26, 46, 255)))
  page.text(scene, heading, 30, 480, 505)
  page.grid(scene, { "< Back" }, { x = 60, y = 505, rows = 1, dx = 0, dy = 0, size = 20 }, leave):setColor(page.dim)
  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(function(key)
    if key == cc.KeyCode.KEY_ESCAPE then leave() end
  end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, scene)
end

return page
