-- The worst moment of the night, held for ever. The pilot plays a well armed hero who cannot die.

local Play = require("scenes.play")
local Waves = require("parts.waves")
local art = require("parts.art")
local kinds = require("enemies.kinds")
local pilot = require("parts.pilot")
local plane = require("parts.plane")
local ui = require("parts.ui")

---@class Peak: Play
local Peak = class("Peak", Play)

local KIT = { { "BOLTS", 5 }, { "SAWS", 5 }, { "BOMBS", 4 }, { "LIGHTNING", 4 }, { "MIGHT", 2 }, { "MAGNET", 1 } }

function Peak:begin()
  for _, entry in ipairs(KIT) do
    for _ = 1, entry[2] do
      self:grant(entry[1])
    end
  end
  self.hero.level, self.waves.time = 21, Waves.PEAK
  self.waves:replenish(60, function()
    local x, y = plane.polar(plane.between(0, 2 * math.pi), math.sqrt(plane.between(170 ^ 2, 620 ^ 2)))
    return cc.p(1.25 * x, 0.85 * y)
  end)
  self.world:spawn(kinds.Brute, cc.p(-620, 260), self.waves:toughness())
  ui.text(self.hud, "ESCAPE: BACK", 16, 24, art.dim)
  local Key, Pad = cc.KeyCode, cc.ControllerKey
  ui.onPress(self, { Key.KEY_ESCAPE, Key.KEY_ENTER }, { Pad.BUTTON_START, Pad.BUTTON_B }, ui.goTo("title"))
end

function Peak:steer()
  self.waves.time, self.hero.health = Waves.PEAK, self.hero.maxHealth
  if pilot.wantsToDash(self.world) then self.hero:dash() end
  return pilot.direction(self.world)
end

function Peak:levelUp() self.hero.experience = 0 end

return Peak
