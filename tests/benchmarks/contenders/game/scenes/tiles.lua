-- A board of 900 tiles, as in a match-three. About ten a frame shrink, and then fall in as new ones.

local Tiles = class("Tiles", cc.Scene)

---@return string
local function any_image() return "f" .. math.random(0, 3) .. ".png" end

---@param tile cc.Sprite
local function pop(tile)
  local x, y = tile:getPosition()
  tile.busy = true
  tile:runAction(cc.Sequence:create(cc.ScaleTo:create(0.2, 0), cc.CallFunc:create(function()
    tile:setTexture(any_image())
    tile:setScale(2)
    tile:setPosition(x, y + 60)
    local fall = cc.EaseSineOut:create(cc.MoveTo:create(0.4, cc.p(x, y)))
    tile:runAction(cc.Sequence:create(fall, cc.CallFunc:create(function() tile.busy = false end)))
  end)))
end

function Tiles:ctor()
  self.tiles = {}
  for index = 0, 899 do
    local tile = cc.Sprite:create(any_image())
    tile:setScale(2)
    tile:setPosition(110 + index % 30 * 20, 530 - math.floor(index / 30) * 17)
    self:addChild(tile)
    self.tiles[index + 1] = tile
  end
end

function Tiles:update()
  for _ = 1, 15 do
    local tile = self.tiles[math.random(#self.tiles)]
    if not tile.busy then pop(tile) end
  end
end

return Tiles
