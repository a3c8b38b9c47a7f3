-- The name and the menu, over the horde on its march.

local Ground = require("parts.ground")
local art = require("parts.art")
local effects = require("parts.effects")
local kinds = require("enemies.kinds")
local plane = require("parts.plane")
local record = require("parts.record")
local ui = require("parts.ui")

---@class Title: cc.Scene
local Title = class("Title", cc.Scene)

local MARCHERS = { kinds.Zombie, kinds.Zombie, kinds.Zombie, kinds.Slime, kinds.Slime, kinds.Robot }

function Title:ctor()
  local meadow = cc.Node:create()
  meadow:addChild(Ground.new(cc.rect(-1000, -1000, 3400, 2600)), -art.height)
  self:addChild(meadow)
  for _ = 1, 90 do
    self:addMarcher(meadow, MARCHERS[math.random(#MARCHERS)])
  end
  self:addChild(art.vignette(art.ink, 255))

  local halo = art.glow(art.red, 1000, 130)
  halo:setScaleY(halo:getScaleX() * 0.4)
  halo:setPosition(art.width / 2, 570)
  effects.pulse(halo, 1.15, 3)
  self:addChild(halo)
  effects.spring(ui.text(self, "HORDE", 160, 580))
  local best = record.best()
  ui.text(self, best and record.describe(best) or "ONE NIGHT. A THOUSAND OF THEM.", 22, 472, art.blue)
  ui.menu(self, 335, {
    { "PLAY", ui.goTo("play") },
    { "WATCH THE PEAK", ui.goTo("peak") },
    { "QUIT", function() cc.Director:getInstance():endToLua() end },
  })
  self:addChild(cc.LayerColor:create(cc.c4b(8, 12, 26, 220), art.width, 44))
  ui.text(self, "ARROWS OR WASD: MOVE      SPACE: DASH      P: PAUSE      WEAPONS FIRE BY THEMSELVES", 16, 22, art.dim)
end

---@param parent cc.Node
---@param kind Enemy
function Title:addMarcher(parent, kind)
  local marcher, y = cc.Sprite:create(kind.frames[1]), plane.between(30, 170)
  local x, far, speed = math.random() * art.width, art.width + 60, kind.pace * plane.between(0.6, 1)
  marcher:setAnchorPoint(0.5, 0)
  marcher:setScale(kind.size * (2 - y / 220))
  marcher:setFlippedX(kind.facesLeft or false)
  marcher:setPosition(x, y)
  art.addShadow(marcher, 90)
  marcher:runAction(art.loop(kind.frames, kind.frameTime * plane.between(1, 1.3)))
  marcher:scheduleUpdate(function(dt)
    x = x > far and -60 or x + speed * dt
    marcher:setPositionX(x)
  end)
  parent:addChild(marcher, -math.floor(y))
end

return Title
