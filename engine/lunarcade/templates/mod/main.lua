-- Every fifth hit is worth triple, and a row of stars counts towards it.
--
-- It uses the event "score" and the layer "hud", which Rocks offers. In a game that offers
-- neither, it does nothing.

local EVERY, BONUS = 5, 3

local hits = 0
local stars = {} ---@type cc.Sprite[]

local function showHits()
  for index, star in ipairs(stars) do
    if not tolua.isnull(star) then star:setOpacity(index <= hits and 255 or 60) end
  end
end

mod.onLayer("hud", function(layer)
  hits = 0
  for index = 1, EVERY - 1 do
    stars[index] = cc.Sprite:create(":resources:images/items/star.png")
    stars[index]:setPosition(34 * index, 32)
    stars[index]:setScale(0.45)
    layer:addChild(stars[index], 0, "hit")
  end
  showHits()
end)

mod.on("score", function(score)
  if type(score) ~= "table" or type(score.points) ~= "number" then return end
  hits = (hits + 1) % EVERY
  showHits()
  if hits == 0 then score.points = score.points * BONUS end
  return score
end)
