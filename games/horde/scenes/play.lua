-- The game itself: last through the night, and destroy the Warden.

local Hud = require("parts.hud")
local Waves = require("parts.waves")
local World = require("parts.world")
local art = require("parts.art")
local controls = require("parts.controls")
local effects = require("parts.effects")
local record = require("parts.record")
local sounds = require("parts.sounds")
local ui = require("parts.ui")
local upgrades = require("parts.upgrades")

local director = cc.Director:getInstance()
local CLOSE, WIDE = 1.25, 0.9 -- the zoom at first, and at the peak

---@class Play: cc.Scene
local Play = class("Play", cc.Scene)

function Play:ctor()
  self.world, self.hud, self.over = World.new(), Hud.new(), false
  self.hero = self.world.hero
  self.waves = Waves.new(self.world, function(text)
    self.hud:announce(text)
    sounds.play("alarm")
  end)
  self:addChild(self.world)
  self:addChild(self.hud)
  self:begin()
  self:display()
end

function Play:begin()
  self:grant("BOLTS")
  self.hud:announce("LAST UNTIL THE WARDEN, AT " .. ui.clock(Waves.FINALE))
  ui.onPress(self, { cc.KeyCode.KEY_SPACE }, { cc.ControllerKey.BUTTON_A }, function() self.hero:dash() end)
  ui.onPause(self, function()
    if not self.over then director:pushScene(lunarcade.scene("pause")) end
  end)
end

---@param name string
function Play:grant(name)
  upgrades.grant(self.hero, name)
  self.hud.kit:display(self.hero.taken, self.hero.ranks)
end

---@return number x of the step that the hero is to take
---@return number y
function Play:steer() return controls.direction() end

---@param dt number
function Play:update(dt)
  local world, hero = self.world, self.hero
  world:settle(dt)
  if self.over then return end
  local dx, dy = self:steer()
  hero:walk(dx, dy, dt)
  self.waves:advance(dt)
  if world.boss and world.boss.gone then
    self:finish(true)
  elseif hero.health <= 0 then
    self:finish(false)
  elseif hero.experience >= hero:nextLevelCost() and ui.isOnTop(self) then
    self:levelUp()
  end
  self:display()
end

function Play:display()
  self.world:setZoom(CLOSE + (WIDE - CLOSE) * math.min(self.waves.time / Waves.PEAK, 1))
  self.hud:display(self.world, self.waves.time)
end

function Play:levelUp()
  self.hero:gainLevel()
  local offers = upgrades.offer(self.hero)
  if #offers == 0 then return self.hero:heal(25) end
  director:pushScene(lunarcade.scene("level_up", { level = self.hero.level, offers = offers }))
end

---@param result { upgrade: string?, scene: string? }? what an overlay closed with
function Play:onResult(result)
  if result and result.scene then ui.goTo(result.scene)() end
  if not (result and result.upgrade) then return end
  self:grant(result.upgrade)
  -- A moment's room, to find the keys again.
  self.hero.safeFor = 0.8
  effects.blast(self.world.air, self.hero, art.gold, 130)
  for _, enemy in ipairs(self.world.grid:touching(self.hero.x, self.hero.y, 130)) do
    enemy:shove(self.hero, 600)
  end
end

---@param won boolean
function Play:finish(won)
  local world, hero = self.world, self.hero
  self.over, hero.safeFor = true, math.huge
  if won then
    hero:animate(false)
    for _, body in ipairs(world.bodies) do
      local enemy = body.owner
      lunarcade.after(enemy, 0.2 + 1.2 * math.random(), function() if not enemy.gone then enemy:die() end end)
    end
  else
    hero:fall()
  end
  local run = { won = won, seconds = self.waves.time, kills = world.kills, level = hero.level }
  local args = { run = run, isBest = record.offer(run), taken = hero.taken, ranks = hero.ranks }
  lunarcade.after(self, won and 2.2 or 1.4, function()
    self.hud:setVisible(false)
    director:pushScene(cc.TransitionCrossFade:create(0.4, lunarcade.scene("result", args)))
  end)
end

return Play
