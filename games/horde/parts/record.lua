-- The best run, which is saved. A win beats a loss; a quicker win is better, and so is a later loss.

local ui = require("parts.ui")

local record = {}

---@alias Run { won: boolean, seconds: number, kills: integer, level: integer }

---@return Run?
function record.best() return lunarcade.saves.get("best") end

---@param run Run
---@return boolean kept whether it is the best so far
function record.offer(run)
  local best = record.best()
  if best and best.won and not (run.won and run.seconds < best.seconds) then return false end
  if best and not run.won and run.seconds <= best.seconds then return false end
  lunarcade.saves.set("best", { won = run.won, seconds = run.seconds, kills = run.kills, level = run.level })
  return true
end

---@param run Run
---@return string
function record.describe(run)
  return ("BEST: %s %s, %d SLAIN"):format(run.won and "WON IN" or "LASTED", ui.clock(run.seconds), run.kills)
end

return record
