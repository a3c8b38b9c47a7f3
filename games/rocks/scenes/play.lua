-- The game itself: clear waves of rocks. Quick hits build a combo, and gems give a spread shot.

local Backdrop = require("parts.backdrop")
local Hud = require("parts.hud")
local Rock = require("parts.rock")
local Ship = require("parts.ship")
local art = require("parts.art")
local effects = require("parts.effects")
local enemies = require("parts.enemies")
local record = require("parts.record")
local space = require("parts.space")
local ui = require("parts.ui")

local director = cc.Director:getInstance()
local LIVES, LASER_SPEED, COMBO_TIME, MAX_COMBO, GEM_CHANCE = 3, 720, 1.3, 8, 0.12

---@class Play: cc.Scene
local Play = class("Play", cc.Scene)

function Play:ctor()
  self.score, self.lives, self.wave, self.combo, self.comboTime, self.shake = 0, LIVES, 0, 1, 0, 0
  self.bestBefore = record.best()
  self.world, self.hud = cc.Node:create(), Hud.new(LIVES)
  self.rocks, self.lasers, self.gems = cc.Node:create(), cc.Node:create(), cc.Node:create()
  self:addChild(Backdrop.new())
  self:addChild(self.world)
  self:addChild(self.hud)
  self.world:addChild(self.gems)
  self.world:addChild(self.rocks)
  self.world:addChild(self.lasers)

  ui.onKey(self, function(key)
    local pauses = key == cc.KeyCode.KEY_P or key == cc.KeyCode.KEY_ESCAPE
    if pauses then director:pushScene(cc.TransitionCrossFade:create(0.15, lunarcade.scene("pause"))) end
  end)
  lunarcade.mods.offerLayer("hud", self.hud)
  self:launchShip()
  self:nextWave()
  self.hud:display(self.score, self.combo, self.lives)
end

---@param choice string what the pause screen closed with
function Play:onResult(choice)
  if choice == "quit" then director:replaceScene(cc.TransitionFade:create(0.5, lunarcade.scene("title"))) end
end

function Play:launchShip()
  self.ship = Ship.new()
  self.world:addChild(self.ship, 1)
  effects.spring(self.ship)
end

function Play:nextWave()
  self.wave = self.wave + 1
  self.pace = 1 + 0.12 * self.wave
  self.hud:announce("WAVE " .. self.wave)
  effects.sound("phaseJump1")
  local x, y = space.width / 2, space.height / 2
  if self.ship then x, y = self.ship:getPosition() end
  for _ = 1, 3 + self.wave do
    local dx, dy = space.heading(space.between(0, 360), space.between(200, 270))
    self.rocks:addChild(Rock.new("big", (x + dx * 1.6) % space.width, (y + dy) % space.height, self.pace))
  end
  for _, enemy in ipairs(enemies.forWave(self.wave, self)) do
    self.rocks:addChild(enemy)
  end
  lunarcade.mods.emit("wave", { number = self.wave })
end

---@param degrees number
function Play:fire(degrees)
  local laser = cc.Sprite:create(art.laser)
  local x, y = self.ship:getPosition()
  local dx, dy = space.heading(degrees, 1)
  laser.vx, laser.vy, laser.radius, laser.life = dx * LASER_SPEED, dy * LASER_SPEED, 8, 0.7
  laser:setPosition(x + dx * 26, y + dy * 26)
  laser:setRotation(degrees - 90)
  laser:setScale(0.7)
  self.lasers:addChild(laser)
end

---@param x number
---@param y number
function Play:dropGem(x, y)
  local gem = cc.Sprite:create(art.gem)
  gem.vx, gem.vy = space.heading(space.between(0, 360), 30)
  gem.radius, gem.life = 26, 9
  gem:setPosition(x, y)
  gem:setScale(0.45)
  local glow = art.glow(art.gold, 220, 130)
  glow:setPosition(gem:getAnchorPointInPoints())
  gem:addChild(glow, -1)
  self.gems:addChild(gem)
  effects.pulse(glow, 1.4, 0.8)
  gem:runAction(cc.Sequence:create(cc.DelayTime:create(gem.life - 2), cc.Blink:create(2, 8)))
end

---@param rock Rock|Enemy
function Play:smash(rock)
  local x, y = rock:getPosition()
  local size = cc.clampf(rock.radius, 4, 60) -- a mod may have chosen it
  rock.hits = (rock.hits or 1) - 1
  if rock.hits > 0 then return effects.explosion(self.world, x, y, 8, art.gold) end
  local score = { points = rock.points * self.combo, combo = self.combo, kind = rock.kind or "rock" }
  local points = math.floor(cc.clampf(lunarcade.mods.emit("score", score).points, 0, 1e6))
  self.score, self.shake = self.score + points, math.max(self.shake, size / 8)
  record.offer(self.score) -- at once, so that it counts however the game is left
  self.combo, self.comboTime = math.min(self.combo + 1, MAX_COMBO), COMBO_TIME
  effects.explosion(self.world, x, y, size, art.fire)
  effects.caption(self.world, x, y, tostring(points))
  if rock.breaksInto then
    self.rocks:addChild(Rock.new(rock.breaksInto, x, y, self.pace))
    self.rocks:addChild(Rock.new(rock.breaksInto, x, y, self.pace))
  elseif math.random() < GEM_CHANCE then
    self:dropGem(x, y)
  end
  rock:removeFromParent()
  if self.rocks:getChildrenCount() == 0 then lunarcade.after(self, 1, handler(self, self.nextWave)) end
end

function Play:crash()
  local x, y = self.ship:getPosition()
  effects.explosion(self.world, x, y, 60, art.blue)
  self.ship:removeFromParent()
  self.ship, self.lives, self.combo, self.shake = nil, self.lives - 1, 1, 16
  lunarcade.startTask(self, function()
    lunarcade.wait(1.3)
    if self.lives > 0 then return self:launchShip() end
    local over = lunarcade.scene("game_over", { score = self.score, wave = self.wave, best = self.bestBefore })
    director:replaceScene(cc.TransitionTurnOffTiles:create(0.8, over))
  end)
end

---Move the children of a node, and remove those whose time is up.
---@param group cc.Node
---@param dt number
---@return Body[] # the ones that are left
local function age(group, dt)
  local left = {}
  for _, body in ipairs(group:getChildren()) do
    body.life = body.life - dt
    space.drift(body, dt)
    if body.life > 0 then left[#left + 1] = body else body:removeFromParent() end
  end
  return left
end

---@param body Body
---@param rocks Rock[]
---@return Rock?
local function struck(body, rocks)
  for _, rock in ipairs(rocks) do
    if space.touching(body, rock) and rock:getParent() then return rock end
  end
end

---@param dt number
---@param rocks Rock[]
---@param gems Body[]
function Play:updateShip(dt, rocks, gems)
  local ship = self.ship
  if ship:fly(dt) then
    effects.sound("laser2", 0.2)
    for _, offset in ipairs(ship.spreadTime > 0 and { -12, 0, 12 } or { 0 }) do
      self:fire(ship:getRotation() + offset)
    end
  end
  for _, gem in ipairs(gems) do
    if space.touching(ship, gem) then
      ship.spreadTime = 8
      effects.sound("upgrade1")
      effects.caption(self.world, gem:getPositionX(), gem:getPositionY(), "SPREAD SHOT")
      gem:removeFromParent()
    end
  end
  local rock = ship.shieldTime == 0 and struck(ship, rocks)
  if rock then
    self:smash(rock)
    self:crash()
  end
end

---@param dt number
function Play:update(dt)
  local rocks, gems = self.rocks:getChildren(), age(self.gems, dt)
  for _, laser in ipairs(age(self.lasers, dt)) do
    local rock = struck(laser, rocks)
    if rock then
      laser:removeFromParent()
      self:smash(rock)
    end
  end
  if self.ship then self:updateShip(dt, rocks, gems) end

  self.comboTime, self.shake = self.comboTime - dt, math.max(0, self.shake - 30 * dt)
  if self.comboTime <= 0 then self.combo = 1 end
  self.world:setPosition(space.heading(space.between(0, 360), self.shake))
  self.hud:display(self.score, self.combo, self.lives)
end

return Play
