-- The best score, which is saved between runs.

local record = {}

---@return integer
function record.best() return lunarcade.saves.get("best", 0) end

---@param score integer
function record.offer(score)
  if score > record.best() then lunarcade.saves.set("best", score) end
end

return record
