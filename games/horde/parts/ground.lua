-- The meadow at night: grass, what grows on it, and the hedge around it.

local art = require("parts.art")
local effects = require("parts.effects")
local plane = require("parts.plane")

---@class Ground: cc.Node
local Ground = class("Ground", cc.Node)

local MOONLIGHT = cc.c3b(62, 108, 135)
local PLANTS = {
  { image = art.kenney("tiles/grass_sprout"), count = 520, scale = 0.3 },
  { image = art.kenney("tiles/bush"), count = 70, scale = 0.45 },
  { image = art.kenney("tiles/rock"), count = 60, scale = 0.35 },
  { image = art.kenney("tiles/plantPurple"), count = 70, scale = 0.28 },
  { image = art.kenney("tiles/mushroomRed"), count = 70, scale = 0.34 },
}

---@param area { x: number, y: number, width: number, height: number }
function Ground:ctor(area)
  local grass = lunarcade.Backdrop:create(art.kenney("topdown_tanks/tileGrass1"))
  grass:setColor(cc.c3b(150, 98, 175))
  self:addChild(grass)
  local function anywhere() return area.x + math.random() * area.width, area.y + math.random() * area.height end
  for _, plant in ipairs(PLANTS) do
    for _ = 1, plant.count do
      self:plant(plant.image, plant.scale * plane.between(0.7, 1.2), anywhere())
    end
  end
  for _ = 1, 26 do
    self:addTorch(anywhere())
  end
  local tree = art.kenney("topdown_tanks/treeGreen_large")
  for x = area.x, area.x + area.width, 70 do
    self:plant(tree, plane.between(1.4, 1.9), x, area.y - 60)
    self:plant(tree, plane.between(1.4, 1.9), x, area.y + area.height + 80)
  end
  for y = area.y - 60, area.y + area.height + 80, 70 do
    self:plant(tree, plane.between(1.4, 1.9), area.x - 70, y)
    self:plant(tree, plane.between(1.4, 1.9), area.x + area.width + 70, y)
  end
end

---@param image string
---@param scale number
---@param x number
---@param y number
function Ground:plant(image, scale, x, y)
  local sprite = cc.Sprite:create(image)
  sprite:setScale(scale)
  sprite:setFlippedX(math.random() < 0.5)
  sprite:setColor(MOONLIGHT)
  sprite:setPosition(x, y)
  self:addChild(sprite)
end

---@param x number
---@param y number
function Ground:addTorch(x, y)
  local frames = { art.kenney("tiles/torch1"), art.kenney("tiles/torch2") }
  local light, torch = art.glow(art.fire, 260, 110), art.icon(frames[1], 50)
  light:setPosition(x, y + 10)
  torch:setPosition(x, y)
  effects.pulse(light, 1.1, plane.between(0.5, 0.9))
  torch:runAction(art.loop(frames, plane.between(0.15, 0.25)))
  self:addChild(light)
  self:addChild(torch)
end

return Ground
