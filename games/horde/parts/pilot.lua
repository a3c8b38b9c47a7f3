-- Plays in the player's place: it shies from enemies and shots, and goes for pickups.

local plane = require("parts.plane")

local pilot = {}

local WARY = 130

---@param world World
---@return number x of a step of length 1
---@return number y
function pilot.direction(world)
  local hero = world.hero
  local x, y = -hero.x / 5000, -hero.y / 4000
  local function pull(place, strength)
    local dx, dy = plane.towards(hero, place)
    x, y = x + dx * strength, y + dy * strength
  end

  for _, enemy in ipairs(world.grid:touching(hero.x, hero.y, WARY)) do
    local gap = select(3, plane.towards(hero, enemy.body)) - enemy.body.radius
    pull(enemy.body, -(50 / math.max(gap, 10)) ^ 2)
  end
  for _, node in ipairs(world.air:getChildren()) do
    if node.hostile then pull(node, -(60 / select(3, plane.towards(hero, node))) ^ 3) end
  end
  local goal, least = world.boss and world.boss.body, world.boss and 150 or math.huge
  for _, pickup in ipairs(world.pickups:getChildren()) do
    local distance = select(3, plane.towards(hero, pickup)) / (pickup.value and 1 or 4)
    if distance < least then goal, least = pickup, distance end
  end
  if goal then pull(goal, 0.9) end

  local dx, dy = plane.towards(cc.p(0, 0), cc.p(x, y))
  return dx, dy
end

---@param world World
---@return boolean
function pilot.wantsToDash(world) return #world.grid:touching(world.hero.x, world.hero.y, 22) > 1 end

return pilot
