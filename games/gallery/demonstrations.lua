-- A use of every action, by name. Each gets the ship and its stage, and returns an action for the ship.

local p = cc.p
local ZIGZAG = { p(0, 0), p(-110, 110), p(110, 110), p(-110, -110), p(110, -110), p(0, 0) }

---@param ... cc.Action
---@return cc.Action
local function sequence(...) return cc.Sequence:create(...) end

---@param action cc.Action
---@return cc.Action
local function thereAndBack(action) return sequence(action, cc.DelayTime:create(0.4), action:reverse()) end

---@return cc.Action
local function hop() return cc.JumpBy:create(0.5, p(0, 0), 80, 1) end

---@param stage cc.Node
---@param text string
---@return cc.Label
local function note(stage, text)
  local label = cc.Label:createWithSystemFont(text, "Arial", 24)
  label:setPositionY(-90)
  stage:addChild(label)
  return label
end

---Put a progress timer in the ship's place, and return an action that runs another on it.
---@param ship cc.Sprite
---@param shape integer
---@param action cc.Action
---@return cc.Action
local function reveal(ship, shape, action)
  local timer = cc.ProgressTimer:create(cc.Sprite:createWithSpriteFrame(ship:getSpriteFrame()))
  timer:setType(shape)
  timer:setBarChangeRate(p(1, 0))
  ship:setOpacity(40)
  ship:getParent():addChild(timer)
  return cc.TargetedAction:create(timer, action)
end

---@type table<string, fun(ship: cc.Sprite, stage: cc.Node): cc.Action>
return {
  MoveTo = function() return cc.MoveTo:create(1, p(110, 140)) end,
  MoveBy = function() return thereAndBack(cc.MoveBy:create(1, p(-110, 140))) end,
  RotateTo = function() return cc.RotateTo:create(1, 270) end,
  RotateBy = function() return thereAndBack(cc.RotateBy:create(1, 270)) end,
  ScaleTo = function() return cc.ScaleTo:create(1, 2.5) end,
  ScaleBy = function() return thereAndBack(cc.ScaleBy:create(1, 3, 0.5)) end,
  SkewTo = function() return cc.SkewTo:create(1, 40, 0) end,
  SkewBy = function() return thereAndBack(cc.SkewBy:create(1, 0, 40)) end,
  ResizeTo = function() return cc.ResizeTo:create(1, cc.size(260, 75)) end,
  ResizeBy = function() return thereAndBack(cc.ResizeBy:create(1, cc.size(0, 150))) end,
  TintTo = function() return cc.TintTo:create(1, 255, 60, 60) end,
  TintBy = function() return thereAndBack(cc.TintBy:create(1, -200, 0, -200)) end,
  JumpTo = function() return cc.JumpTo:create(1.5, p(120, -100), 70, 3) end,
  JumpBy = function() return thereAndBack(cc.JumpBy:create(1, p(-120, 0), 70, 2)) end,
  BezierTo = function() return cc.BezierTo:create(1.5, { p(-250, 200), p(250, 250), p(0, -140) }) end,
  BezierBy = function() return thereAndBack(cc.BezierBy:create(1, { p(0, 250), p(120, -250), p(120, 0) })) end,
  CardinalSplineTo = function() return cc.CardinalSplineTo:create(3, ZIGZAG, 0) end,
  CardinalSplineBy = function() return thereAndBack(cc.CardinalSplineBy:create(2, ZIGZAG, 1)) end,
  CatmullRomTo = function() return cc.CatmullRomTo:create(3, ZIGZAG) end,
  CatmullRomBy = function() return thereAndBack(cc.CatmullRomBy:create(2, ZIGZAG)) end,
  FadeOut = function() return cc.FadeOut:create(1) end,
  FadeTo = function() return cc.FadeTo:create(1, 70) end,
  FadeIn = function(ship)
    ship:setOpacity(0)
    return cc.FadeIn:create(1)
  end,
  Blink = function() return cc.Blink:create(2, 6) end,
  DelayTime = function() return sequence(hop(), cc.DelayTime:create(1), hop()) end,
  Animate = function()
    local walk = cc.Animation:create(nil, 0.08, 4)
    for frame = 0, 7 do
      walk:addSpriteFrameWithFile(":resources:images/animated_characters/robot/robot_walk" .. frame .. ".png")
    end
    return cc.Animate:create(walk)
  end,
  ActionFloat = function(_, stage)
    local label = note(stage, "")
    return cc.ActionFloat:create(2, 0, 100, function(value) label:setString(("%.1f"):format(value)) end)
  end,
  ActionTween = function(ship, stage)
    local label = note(stage, "")
    function ship:updateTweenAction(value, key) label:setString(("%s: %.0f"):format(key, value)) end
    return cc.ActionTween:create(2, "fuel", 100, 0)
  end,
  ProgressTo = function(ship) return reveal(ship, cc.PROGRESS_TIMER_TYPE_RADIAL, cc.ProgressTo:create(2, 100)) end,
  ProgressFromTo = function(ship)
    return reveal(ship, cc.PROGRESS_TIMER_TYPE_BAR, cc.ProgressFromTo:create(2, 100, 10))
  end,
  Sequence = function() return sequence(hop(), cc.RotateBy:create(0.6, 360), cc.ScaleTo:create(0.5, 2)) end,
  Spawn = function() return cc.Spawn:create(hop(), cc.RotateBy:create(0.6, 360), cc.ScaleTo:create(0.5, 2)) end,
  Repeat = function() return cc.Repeat:create(hop(), 3) end,
  RepeatForever = function() return cc.RepeatForever:create(cc.RotateBy:create(1, 180)) end,
  ReverseTime = function() return cc.ReverseTime:create(cc.ScaleTo:create(1, 3)) end,
  Speed = function() return cc.Speed:create(hop(), 0.25) end,
  Ease = function() return cc.EaseBounceOut:create(cc.MoveBy:create(1.5, p(0, -170))) end,
  TargetedAction = function(_, stage) return cc.TargetedAction:create(note(stage, "Not the ship"), hop()) end,
  Hide = function() return sequence(hop(), cc.Hide:create()) end,
  Show = function() return sequence(cc.Hide:create(), cc.DelayTime:create(0.7), cc.Show:create()) end,
  ToggleVisibility = function()
    return cc.Repeat:create(sequence(cc.DelayTime:create(0.4), cc.ToggleVisibility:create()), 4)
  end,
  RemoveSelf = function(_, stage)
    return cc.TargetedAction:create(note(stage, "Goodbye"), sequence(hop(), cc.RemoveSelf:create()))
  end,
  FlipX = function(ship)
    ship:setTexture(":resources:images/enemies/fishPink.png")
    return sequence(hop(), cc.FlipX:create(true), hop())
  end,
  FlipY = function() return sequence(hop(), cc.FlipY:create(true), hop()) end,
  Place = function() return sequence(cc.DelayTime:create(0.6), cc.Place:create(p(100, 130))) end,
  CallFunc = function(_, stage) return sequence(hop(), cc.CallFunc:create(function() note(stage, "Landed") end)) end,
  Follow = function(ship, stage)
    note(stage, "The stage moves")
    local x, y = stage:getPosition()
    stage:runAction(cc.Follow:createWithOffset(ship, x - 480, y - 270))
    return thereAndBack(cc.MoveBy:create(1.5, p(0, -200)))
  end,
}
