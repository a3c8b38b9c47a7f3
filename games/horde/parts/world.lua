-- Everything that scrolls, in layers, and what its inhabitants need to know of each other.

local Grid = require("parts.grid")
local Ground = require("parts.ground")
local Hero = require("parts.hero")
local plane = require("parts.plane")

---@class World: lunarcade.Camera
local World = class("World", function() return lunarcade.Camera:create() end)

local AREA = cc.rect(-2000, -1500, 4000, 3000)

function World:ctor()
  self.area, self.kills = AREA, 0
  self.bodies, self.grid = {}, Grid.new({})
  self.boss = nil ---@type Warden?
  self:addChild(Ground.new(AREA))
  self.floor = self:addLayer()
  self.pickups = self:addLayer()
  self.crowd = self:addLayer() -- sorted by y
  self.air = self:addLayer()
  self.captions = self:addLayer()
  self.hero = Hero.new(self)
  self.crowd:addChild(self.hero)
  self:follow(self.hero, { lag = 0.35 })
end

---@return cc.Node
function World:addLayer()
  local layer = cc.Node:create()
  self:addChild(layer)
  return layer
end

---Forget the enemies that are gone, and keep the others from standing in each other.
---@param dt number
function World:settle(dt)
  local living = {}
  for _, body in ipairs(self.bodies) do
    if not body.owner.gone then living[#living + 1] = body end
  end
  self.bodies, self.grid = living, Grid.new(living)
  self.grid:separate(math.min(24 * dt, 0.8))
end

---@param kind table a class of enemy
---@param place Place
---@param toughness number what its health is multiplied by
---@return Enemy
function World:spawn(kind, place, toughness)
  local enemy = kind.new(self, place, toughness)
  self.crowd:addChild(enemy)
  self.bodies[#self.bodies + 1] = enemy.body
  return enemy
end

---Return a place just out of sight.
---@param angle number? its direction from the hero; by default any
---@return Place
function World:outskirts(angle)
  local view = self:getView()
  local dx, dy = plane.polar(angle or plane.between(0, 2 * math.pi), 1)
  local distance = math.min(view.width / 2 / math.abs(dx), view.height / 2 / math.abs(dy)) + plane.between(70, 130)
  return cc.p(self.hero.x + dx * distance, self.hero.y + dy * distance)
end

return World
