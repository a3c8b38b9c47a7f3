-- The sound effects. Each rests for a few frames after it plays, or a crowd would be a roar.

local plane = require("parts.plane")

local sounds = {}

---@type table<string, { file: string, volume: number, rest: integer?, pitch: number? }>
local EFFECTS = {
  shot = { file = ":resources:sounds/laser2.wav", volume = 0.1, rest = 8, pitch = 1.3 },
  kill = { file = ":resources:sounds/hit3.wav", volume = 0.16, rest = 6 },
  blast = { file = ":resources:sounds/explosion2.wav", volume = 0.3, rest = 10 },
  thunder = { file = ":resources:sounds/laser4.wav", volume = 0.18, rest = 10 },
  gem = { file = ":resources:sounds/coin1.wav", volume = 0.13, rest = 5, pitch = 1.4 },
  gift = { file = ":resources:sounds/upgrade4.wav", volume = 0.4 },
  level = { file = ":resources:sounds/upgrade1.wav", volume = 0.4 },
  hurt = { file = ":resources:sounds/hurt2.wav", volume = 0.5 },
  dash = { file = ":resources:sounds/jump3.wav", volume = 0.3 },
  alarm = { file = ":resources:sounds/phaseJump1.wav", volume = 0.5, pitch = 0.7 },
  won = { file = ":resources:sounds/secret4.wav", volume = 0.6 },
  lost = { file = ":resources:sounds/gameover3.wav", volume = 0.6 },
}

local restsUntil = {} ---@type table<string, integer>

---@param name string
function sounds.play(name)
  local effect, frame = EFFECTS[name], cc.Director:getInstance():getTotalFrames()
  if frame < (restsUntil[name] or 0) then return end
  restsUntil[name] = frame + (effect.rest or 1)
  lunarcade.audio.play(effect.file, { volume = effect.volume, pitch = (effect.pitch or 1) * plane.between(0.92, 1.08) })
end

return sounds
