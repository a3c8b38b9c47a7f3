-- An overlay that tells how the run ended, and closes with the scene to go to.

local Kit = require("parts.kit")
local art = require("parts.art")
local effects = require("parts.effects")
local record = require("parts.record")
local sounds = require("parts.sounds")
local ui = require("parts.ui")

---@class Result: cc.Scene
local Result = class("Result", cc.Scene)

---@param args { run: Run, isBest: boolean, taken: string[], ranks: table<string, integer> }
function Result:ctor(args)
  local run, color = args.run, args.run.won and art.gold or art.red
  ui.overlay(self)
  local halo = art.glow(color, 900, 110)
  halo:setScaleY(halo:getScaleX() * 0.35)
  halo:setPosition(art.width / 2, 580)
  self:addChild(halo)
  ui.text(self, run.won and "DAWN BREAKS" or "OVERRUN", 88, 580, color)
  for index, fact in ipairs({ { ui.clock(run.seconds), "TIME" }, { run.kills, "SLAIN" }, { run.level, "LEVEL" } }) do
    local x = art.width / 2 + (index - 2) * 240
    effects.spring(ui.text(self, tostring(fact[1]), 52, 450, art.white, x), 0.2 + 0.2 * index)
    ui.text(self, fact[2], 18, 404, art.dim, x)
  end
  local kit = Kit.new()
  kit:display(args.taken, args.ranks)
  kit:setPosition((art.width - #args.taken * Kit.SLOT) / 2, 336)
  self:addChild(kit)
  ui.text(self, args.isBest and "A NEW BEST" or record.describe(record.best()), 22, 256, art.blue)
  ui.menu(self, 140, {
    { "PLAY AGAIN", function() lunarcade.close(self, { scene = "play" }) end },
    { "TITLE", function() lunarcade.close(self, { scene = "title" }) end },
  })
  sounds.play(run.won and "won" or "lost")
end

return Result
