-- Steer the ship under the falling stars. Each one that is missed costs a life.

local look = require("look")

local Key, down = cc.KeyCode, lunarcade.isKeyDown
local SHIP_SPEED, FALL_SPEED, POINTS = 620, 170, 1

---@class Play: cc.Scene
local Play = class("Play", cc.Scene)

function Play:ctor()
  self.score, self.lives = 0, 3
  look.addSky(self)
  self.status = look.addText(self, "", 24, look.width / 2, 505)
  self:showStatus()

  self.ship = cc.Sprite:create(":resources:images/space_shooter/playerShip1_orange.png")
  self.ship:setPosition(look.width / 2, 60)
  self:addChild(self.ship)

  self.stars = cc.Node:create()
  self:addChild(self.stars)
  lunarcade.every(self, 1.1, function() self:addStar(math.random(60, look.width - 60), look.height + 30) end)

  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(function(key) self:onKey(key) end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self)
end

---@param key integer
function Play:onKey(key)
  if key == Key.KEY_P then
    lunarcade.setTimeScale(self, 1 - lunarcade.getTimeScale(self))
    self:showStatus()
  end
end

---@param x number
---@param y number
function Play:addStar(x, y)
  local star = cc.Sprite:create(":resources:images/items/star.png")
  star:setPosition(x, y)
  star:setScale(0.6)
  star:runAction(cc.RepeatForever:create(cc.RotateBy:create(3, 360)))
  self.stars:addChild(star)
end

---@param dt number the seconds since the last frame
function Play:update(dt)
  local push = (down(Key.KEY_RIGHT_ARROW) and 1 or 0) - (down(Key.KEY_LEFT_ARROW) and 1 or 0)
  self.ship:setPositionX(cc.clampf(self.ship:getPositionX() + push * SHIP_SPEED * dt, 50, look.width - 50))
  self.ship:setRotation(push * 10)

  for _, star in ipairs(self.stars:getChildren()) do
    star:setPositionY(star:getPositionY() - (FALL_SPEED + 4 * self.score) * dt)
    if lunarcade.overlaps(self.ship, cc.p(star:getPosition())) then
      self:catch(star)
    elseif star:getPositionY() < -30 then
      self:miss(star)
    end
  end
end

---@param star cc.Node
function Play:catch(star)
  star:removeFromParent()
  self.score = self.score + POINTS
  self:showStatus()
  lunarcade.saves.set("best", math.max(self.score, lunarcade.saves.get("best", 0)))
  lunarcade.audio.play(":resources:sounds/coin1.wav")
  self.ship:runAction(cc.Sequence:create(cc.ScaleTo:create(0.06, 1.2), cc.ScaleTo:create(0.15, 1)))
end

---@param star cc.Node
function Play:miss(star)
  star:removeFromParent()
  self.lives = self.lives - 1
  self:showStatus()
  lunarcade.audio.play(":resources:sounds/hurt3.wav")
  if self.lives == 0 then
    lunarcade.setTimeScale(self, 0)
    cc.Director:getInstance():replaceScene(cc.TransitionFade:create(1, lunarcade.scene("title")))
  end
end

function Play:showStatus()
  local paused = lunarcade.getTimeScale(self) == 0
  self.status:setString(paused and "Paused" or "Score " .. self.score .. "    Lives " .. self.lives)
end

return Play
