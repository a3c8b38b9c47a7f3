-- The sky and the lettering, which every scene shares.

local look = { width = 960, height = 540, gold = cc.c3b(255, 210, 70) }
look.font = ":resources:fonts/ttf/Kenney/Kenney_Future.ttf"

---@param scene cc.Scene
function look.addSky(scene)
  scene:addChild(cc.LayerGradient:create(cc.c4b(12, 14, 48, 255), cc.c4b(112, 52, 124, 255)))
  for _ = 1, 70 do
    local speck = cc.LayerColor:create(cc.c4b(255, 255, 255, 60), 2, 2)
    speck:setPosition(math.random(look.width), math.random(look.height))
    local seconds = 0.5 + 2 * math.random()
    local twinkle = cc.Sequence:create(cc.FadeTo:create(seconds, 230), cc.FadeTo:create(seconds, 60))
    speck:runAction(cc.RepeatForever:create(twinkle))
    scene:addChild(speck)
  end
end

---@param scene cc.Scene
---@param text string
---@param size number
---@param x number
---@param y number
---@return cc.Label
function look.addText(scene, text, size, x, y)
  local label = cc.Label:createWithTTF(text, look.font, size)
  label:setPosition(x, y)
  scene:addChild(label, 1)
  return label
end

return look
