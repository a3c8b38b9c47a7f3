-- 2,000 lamps that each step and flicker on a timer of their own, half from each of two kinds.

local Timers = class("Timers", cc.Scene)

function Timers:ctor()
  local scheduler = cc.Director:getInstance():getScheduler()
  for index = 1, 2000 do
    local lamp = cc.Sprite:create("f0.png")
    lamp:setPosition(math.random() * 800, math.random() * 600)
    self:addChild(lamp)
    local function flicker()
      lamp:setOpacity(math.random(100, 255))
      lamp:setPositionX((lamp:getPositionX() + 4) % 800)
    end
    local interval = 0.1 + math.random() * 0.4
    if index % 2 == 0 then
      schedule(lamp, flicker, interval)
    else
      scheduler:scheduleScriptFunc(flicker, interval, false)
    end
  end
end

return Timers
