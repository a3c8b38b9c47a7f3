-- Call a run of per-frame updates in one loop. lua/updates.py is the other half.

local calls = require("lunarcade.bridge.calls")
local trace = require("lunarcade.bridge.trace")
local references = require("lunarcade.bridge.wire").references

local entries, number_at = calls.entries, calls.number_at

local packed, ids, count = "", {}, 0
local done, seconds, skipped = 0, 0, {}

---@param run string? the ids of the functions. Without it, the last run goes on
---@param dt number?
---@return true
function entries.run_updates(run, dt)
  if run and run ~= packed then
    packed, count = run, #run / 8
    for index = 1, count do
      ids[index] = number_at(run, 8 * index - 7)
    end
  end
  if run then done, seconds, skipped = 0, dt, next(skipped) and {} or skipped end
  for index = done + 1, count do
    local id = ids[index]
    if id ~= 0 and not skipped[id] then
      local update = references[id]
      done, trace.latest = index, update
      update(seconds)
    end
  end
  done = count
  return true
end

---@return boolean
function entries.updates_remain() return done < count end

---@type fun(id: integer, skips: boolean)
function entries.skip_update(id, skips) skipped[id] = skips end

---@type fun(dt: number)
function entries.retime_updates(dt) seconds = dt end
