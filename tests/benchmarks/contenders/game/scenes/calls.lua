-- Make one call many times, for calls.py. It says what to do through custom events.

require("cocos.init")

--- A loop of its own for each call, so that LuaJIT compiles them apart. Results are kept, so that
--- it cannot leave a call out.
local LOOPS = [[
local director, dispatcher, scheduler, files, frames, defaults, noop = ...
local stage, all, results
local function node() return cc.Node:create():addTo(stage) end
local function sprite() return cc.Sprite:create("f0.png"):addTo(stage) end
local function label() return cc.Label:createWithSystemFont("0", "Arial", 12):addTo(stage) end
local function move() return cc.MoveBy:create(1, cc.p(5, 5)) end
local function item() return cc.MenuItemFont:create("Play") end
local function touches()
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:registerScriptHandler(noop, cc.Handler.EVENT_TOUCH_BEGAN)
  return listener
end
local function family()
  local parent = node()
  for tag = 1, 3 do parent:addChild(cc.Node:create():setName("n" .. tag), 0, tag) end
  return parent
end
local function acting() local it = sprite() it:runAction(move()) return it end
local function heard() local it = touches() dispatcher:addEventListenerWithSceneGraphPriority(it, node()) return it end
local frame = frames:getSpriteFrame("frame")
local function animation() return cc.Animation:createWithSpriteFrames({ frame, frame }, 0.1) end
return function(parent, count)
  stage, all, results = parent, {}, {}
  for i = 1, count do all[i], results[i] = %s, false end
end, function(count)
  for i = 1, count do local it = all[i] results[i] = %s end
end
]]

local Calls = class("Calls", cc.Scene)

function Calls:ctor()
  local director, frames = cc.Director:getInstance(), cc.SpriteFrameCache:getInstance()
  local dispatcher, prepare, run = self:getEventDispatcher(), nil, nil
  frames:addSpriteFrame(cc.SpriteFrame:create("f1.png", cc.rect(0, 0, 4, 4)), "frame")

  local function on(name, callback)
    local listener = cc.EventListenerCustom:create(name, function(event) callback(event.data) end)
    dispatcher:addEventListenerWithSceneGraphPriority(listener, self)
  end
  on("choose", function(call)
    prepare, run = assert(loadstring(LOOPS:format(call.subject, call.code)))(
      director, dispatcher, director:getScheduler(), cc.FileUtils:getInstance(), frames,
      cc.UserDefault:getInstance(), function() end
    )
  end)
  on("prepare", function(count)
    self:removeAllChildren()
    prepare(cc.Node:create():addTo(self), count)
  end)
  on("run", function(count) run(count) end)
end

return Calls
