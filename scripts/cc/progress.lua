-- Set the percentages of progress timers in bulk, before Python next runs.

local calls = require("lunarcade.bridge.calls")
local handles = require("lunarcade.bridge.objects").handles
local store = require("lunarcade.bridge.store")

local FULL = 2 ^ 13 -- numbers, at which they do not wait any longer

local waiting, count = {}, 0 -- a handle and a percentage for each call
local is_timer = setmetatable({}, { __mode = "k" }) ---@type table<cc.ProgressTimer, boolean>

local function hand_over()
  local total = count
  count = 0
  if total > 0 then calls.private.setPercentages(store.packed(waiting, total)) end
end

calls.replace(cc.ProgressTimer, "setPercentage", function(bound)
  return function(self, percentage)
    local handle = is_timer[self] and handles[self]
    if handle and type(percentage) == "number" and count < FULL then
      if count == 0 then store.before_python(hand_over) end
      waiting[count + 1], waiting[count + 2], count = handle, percentage, count + 2
    else
      bound(self, percentage)
      is_timer[self] = true
    end
    return self
  end
end)
