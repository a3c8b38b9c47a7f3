-- What a level-up can give: a weapon's next level, or a charm's.

local art = require("parts.art")

local upgrades = {}

local MOST_WEAPONS, OFFERED = 4, 3

---@class Upgrade
---@field title string
---@field icon string
---@field color Color
---@field levels { text: string }[]
---@field apply fun(hero: Hero)? a charm has this, and a weapon is a class

---@type fun(title: string, icon: string, text: string, apply: fun(hero: Hero)): Upgrade
local function charm(title, icon, text, apply)
  local level = { text = text }
  return { title = title, icon = icon, color = art.green, levels = { level, level, level, level }, apply = apply }
end

---@type Upgrade[]
local ALL = {
  (require("weapons.bolts")),
  (require("weapons.saws")),
  (require("weapons.bombs")),
  (require("weapons.lightning")),
  (require("weapons.torch")),
  (require("weapons.stars")),
  charm("MIGHT", "sword.png", "All weapons do 20% more damage", function(hero) hero.might = hero.might + 0.2 end),
  charm("HASTE", "clock.png", "All weapons fire 15% faster", function(hero) hero.haste = hero.haste + 0.15 end),
  charm("BOOTS", "boot.png", "Run 12% faster", function(hero) hero.speed = hero.speed * 1.12 end),
  charm("MAGNET", "magnet.png", "Draw gems from further away", function(hero) hero.reach = hero.reach + 50 end),
  charm("HEART", "heart.png", "25 more health, and heal 50", function(hero)
    hero.maxHealth = hero.maxHealth + 25
    hero:heal(50)
  end),
}

---@type table<string, Upgrade>
upgrades.named = {}
for _, upgrade in ipairs(ALL) do
  upgrades.named[upgrade.title] = upgrade
end

---Pick a few upgrades that the hero can still take. One is a weapon's, while any is left.
---@param hero Hero
---@return { name: string, rank: integer }[]
function upgrades.offer(hero)
  local armed, open, weapons = 0, {}, 0
  for _ in pairs(hero.weapons) do
    armed = armed + 1
  end
  for _, upgrade in ipairs(ALL) do
    local rank = (hero.ranks[upgrade.title] or 0) + 1
    if rank <= #upgrade.levels and (upgrade.apply or rank > 1 or armed < MOST_WEAPONS) then
      open[#open + 1] = { name = upgrade.title, rank = rank }
      if not upgrade.apply then weapons = #open end
    end
  end
  local offers = {}
  for index = 1, math.min(OFFERED, #open) do
    offers[index] = table.remove(open, math.random(index == 1 and weapons > 0 and weapons or #open))
  end
  return offers
end

---@param hero Hero
---@param name string
function upgrades.grant(hero, name)
  local upgrade, rank = upgrades.named[name], (hero.ranks[name] or 0) + 1
  hero.ranks[name] = rank
  if rank == 1 then hero.taken[#hero.taken + 1] = name end
  if upgrade.apply then return upgrade.apply(hero) end
  if rank == 1 then
    hero.weapons[name] = upgrade.new(hero.world)
    hero:addChild(hero.weapons[name])
  end
  hero.weapons[name]:setLevel(rank)
end

return upgrades
