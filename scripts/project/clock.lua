-- Without a window, have `os` tell the frames' time. Projects seed their random numbers from it and
-- count down by it, and a run with a seed must repeat.

local private = require("lunarcade.bridge.calls").private
local now = require("lunarcade.cocos.lib.clock")

local date, floor, time = os.date, math.floor, os.time

local started, is_real = private.timeOfDay()
if is_real then return end

---@type fun(when: table?): integer
function os.time(when) return when and time(when) or floor(now()) end

---@type fun(format: string?, when: integer?): string|table
function os.date(format, when) return date(format or "%c", when or floor(now())) end

---@type fun(): number
function os.clock() return now() - started end
