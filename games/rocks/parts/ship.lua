-- The player's ship: it turns, thrusts and knows when it may fire.

local art = require("parts.art")
local effects = require("parts.effects")
local space = require("parts.space")

local Key, down = cc.KeyCode, lunarcade.isKeyDown
local TURN, THRUST, DRAG, RELOAD, SHIELD_TIME = 250, 460, 0.9, 0.17, 3

---@class Ship: Body
local Ship = class("Ship", cc.Node)

function Ship:ctor()
  self.vx, self.vy, self.radius = 0, 0, 16
  self.reload, self.shieldTime, self.spreadTime = 0, SHIELD_TIME, 0
  self:setPosition(space.width / 2, space.height / 2)

  self.exhaust = effects.exhaust()
  self.exhaust:setPosition(0, -26)
  self:addChild(self.exhaust)
  self.flame = art.glow(art.fire, 34)
  self.flame:setPosition(0, -26)
  self:addChild(self.flame)
  self.shield = art.glow(art.blue, 130)
  self:addChild(self.shield)
  local hull = cc.Sprite:create(art.ship)
  hull:setScale(0.52)
  self:addChild(hull)
end

---Obey the keys for one frame.
---@param dt number
---@return boolean fires
function Ship:fly(dt)
  local left, right = down(Key.KEY_LEFT_ARROW) or down(Key.KEY_A), down(Key.KEY_RIGHT_ARROW) or down(Key.KEY_D)
  self:setRotation(self:getRotation() + ((right and TURN or 0) - (left and TURN or 0)) * dt)

  local thrusting = down(Key.KEY_UP_ARROW) or down(Key.KEY_W)
  local ax, ay = space.heading(self:getRotation(), thrusting and THRUST or 0)
  self.vx = self.vx + (ax - self.vx * DRAG) * dt
  self.vy = self.vy + (ay - self.vy * DRAG) * dt
  space.drift(self, dt)
  self.flame:setScale(0.8, thrusting and space.between(1.6, 2.4) or 0.6)
  self.exhaust:setEmissionRate(thrusting and 120 or 0)

  self.reload = self.reload - dt
  self.shieldTime, self.spreadTime = math.max(0, self.shieldTime - dt), math.max(0, self.spreadTime - dt)
  self.shield:setOpacity(math.min(self.shieldTime, 1) * (150 + 60 * math.sin(self.shieldTime * 12)))
  if self.reload > 0 or not down(Key.KEY_SPACE) then return false end
  self.reload = RELOAD
  return true
end

return Ship
