-- Dodge falling rocks for as long as you can. The best time is saved.

local Key, down = cc.KeyCode, lunarcade.isKeyDown
local ART, FONT = ":resources:images/space_shooter/", ":resources:fonts/ttf/Kenney/Kenney_Future.ttf"
local ROCKS = { "big1", "big3", "big4", "med1", "med2", "small1" }
local SPEED = 380

local screen = cc.Director:getInstance():getWinSize()

---@class Storm: cc.Scene
local Storm = class("Storm", cc.Scene)

function Storm:ctor()
  self.saved = mod.loadData(1) or { best = 0 }
  self:addChild(cc.LayerColor:create(cc.c4b(26, 10, 24, 255)))
  self.rocks, self.ship = cc.Node:create(), cc.Sprite:create(ART .. "playerShip1_blue.png")
  self.ship:setScale(0.52)
  self:addChild(self.rocks)
  self:addChild(self.ship)
  self.clock, self.message = self:text(28, screen.height - 30), self:text(30, screen.height / 2)
  self:addStars()
  self:begin()

  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(function(key)
    if key == Key.KEY_ESCAPE then lunarcade.close(self, nil, cc.TransitionFade:create(0.5)) end
    if key == Key.KEY_ENTER and self.crashed then self:begin() end
  end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self)
end

---@param size number
---@param y number
---@return cc.Label
function Storm:text(size, y)
  local label = cc.Label:createWithTTF("", FONT, size)
  label:setAlignment(cc.TEXT_ALIGNMENT_CENTER)
  label:setPosition(screen.width / 2, y)
  self:addChild(label, 1)
  return label
end

function Storm:addStars()
  for _ = 1, 40 do
    local streak = cc.LayerColor:create(cc.c4b(255, 190, 170, math.random(30, 110)), 2, math.random(8, 30))
    local x, seconds = math.random() * screen.width, 0.8 + math.random()
    streak:setPosition(x, screen.height)
    local fall = cc.MoveTo:create(seconds, cc.p(x, -30))
    streak:runAction(cc.RepeatForever:create(cc.Sequence:create(fall, cc.Place:create(cc.p(x, screen.height)))))
    self:addChild(streak)
  end
end

function Storm:begin()
  self.time, self.untilNext, self.crashed = 0, 0.5, false
  self.rocks:removeAllChildren()
  self.ship:setPosition(screen.width / 2, 70)
  self.ship:setVisible(true)
  self.message:setString("")
end

function Storm:dropRock()
  local rock = cc.Sprite:create(ART .. "meteorGrey_" .. ROCKS[math.random(#ROCKS)] .. ".png")
  local seconds = (1.6 + 1.6 * math.random()) / (1 + self.time / 40)
  local fall = cc.MoveBy:create(seconds, cc.p(math.random(-120, 120), -screen.height - 140))
  rock:setPosition(math.random() * screen.width, screen.height + 70)
  rock:setColor(cc.c3b(255, 200, 170))
  rock:runAction(cc.Sequence:create(
    cc.Spawn:create(fall, cc.RotateBy:create(seconds, math.random(-300, 300))), cc.RemoveSelf:create()))
  self.rocks:addChild(rock)
end

function Storm:crash()
  local record = self.time > self.saved.best
  if record then
    self.saved.best = self.time
    mod.saveData(self.saved)
  end
  self.crashed = true
  self.ship:setVisible(false)
  self.message:setString((record and "A NEW BEST" or ("BEST %.1f"):format(self.saved.best))
    .. "\n\nENTER: AGAIN     ESCAPE: BACK")
end

---@param dt number
function Storm:update(dt)
  if self.crashed then return end
  self.time, self.untilNext = self.time + dt, self.untilNext - dt
  self.clock:setString(("%.1f"):format(self.time))
  if self.untilNext <= 0 then
    self.untilNext = 0.05 + 3 / (10 + self.time)
    self:dropRock()
  end

  local left, right = down(Key.KEY_LEFT_ARROW) or down(Key.KEY_A), down(Key.KEY_RIGHT_ARROW) or down(Key.KEY_D)
  local direction = (right and 1 or 0) - (left and 1 or 0)
  self.ship:setPositionX(cc.clampf(self.ship:getPositionX() + direction * SPEED * dt, 26, screen.width - 26))
  self.ship:setRotation(direction * 12)
  local ship = cc.p(self.ship:getPosition())
  for _, rock in ipairs(self.rocks:getChildren()) do
    local reach = 0.42 * rock:getContentSize().width + 14
    if cc.pGetDistance(ship, cc.p(rock:getPosition())) < reach then return self:crash() end
  end
end

return Storm
