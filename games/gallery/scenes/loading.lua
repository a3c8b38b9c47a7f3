-- Show a bar while the next scene's images load, so that the switch to it does not stall.

local page = require("page")

---@class Loading: cc.Scene
local Loading = class("Loading", cc.Scene)

function Loading:ctor()
  page.dress(self, "Loading")
  local track, bar = cc.LayerColor:create(cc.c4b(34, 40, 68, 255), 600, 24), cc.Sprite:create()
  bar:setTextureRect(cc.rect(0, 0, 600, 24))
  bar:setColor(page.accent)
  local timer = cc.ProgressTimer:create(bar)
  timer:setType(cc.PROGRESS_TIMER_TYPE_BAR)
  timer:setMidpoint(cc.p(0, 0.5))
  timer:setBarChangeRate(cc.p(1, 0))
  timer:setPosition(480, 270)
  track:setPosition(180, 258)
  self:addChild(track)
  self:addChild(timer)

  local loading = lunarcade.preload(":resources:images/cards")
  lunarcade.startTask(self, function()
    repeat
      lunarcade.wait()
      timer:setPercentage(100 * loading.progress)
    until loading.done
    if lunarcade.sceneStack()[2] == self then -- unless the player has gone back already
      cc.Director:getInstance():replaceScene(cc.TransitionCrossFade:create(0.3, lunarcade.scene("cards")))
    end
  end)
end

return Loading
