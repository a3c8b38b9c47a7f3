-- The programs of ../../../effects.py, in its order. The scene's `count` says which to play.

local Effects = class("Effects", cc.Scene)

local p, GREEN, DARK = cc.p, cc.c4f(0, 1, 0, 1), cc.c4f(0.3, 0, 0, 1)

---@type fun(index: integer, frame: integer): number, number
local function place(index, frame) return 10 + index * 37 % 780, 10 + (index * 91 + frame) % 580 end

---@param draw fun(pen: cc.DrawNode, x: number, y: number)
---@return function program
local function redrawn(draw)
  return function(scene)
    local pen = cc.DrawNode:create()
    scene:addChild(pen)
    return function(frame)
      pen:clear()
      for index = 1, 400 do
        draw(pen, place(index, frame))
      end
    end
  end
end

---@param count integer
---@param make fun(): cc.Node
---@param update fun(node: cc.Node, index: integer, frame: integer)
---@return function program
local function each(count, make, update)
  return function(scene)
    local nodes = {}
    for index = 1, count do
      nodes[index] = make()
      nodes[index]:setPosition(place(index, 0))
      scene:addChild(nodes[index])
    end
    return function(frame)
      for index, node in ipairs(nodes) do
        update(node, index, frame)
      end
    end
  end
end

---@param kind integer
---@return function program
local function timers(kind)
  return each(200, function()
    local timer = cc.ProgressTimer:create(cc.Sprite:create("f0.png"))
    timer:setType(kind):setScale(4)
    if kind == cc.PROGRESS_TIMER_TYPE_BAR then timer:setMidpoint(p(0, 0.5)):setBarChangeRate(p(1, 0)) end
    return timer
  end, function(timer, index, frame) timer:setPercentage((index + frame) % 100) end)
end

local PROGRAMS = {
  redrawn(function(pen, x, y) pen:drawSolidCircle(p(x, y), 6, 0, 24, GREEN) end),
  redrawn(function(pen, x, y) pen:drawDot(p(x, y), 5, GREEN) end),
  redrawn(function(pen, x, y) pen:drawLine(p(x, y), p(x + 14, y + 9), GREEN) end),
  redrawn(function(pen, x, y) pen:drawRect(p(x, y), p(x + 16, y + 8), GREEN) end),
  redrawn(function(pen, x, y) pen:drawCircle(p(x, y), 6, 0, 24, false, GREEN) end),
  redrawn(function(pen, x, y)
    pen:drawSolidPoly({ p(x, y), p(x + 8, y), p(x + 11, y + 7), p(x + 4, y + 12), p(x - 3, y + 7) }, 5, GREEN)
  end),
  each(500, function()
    local enemy = cc.Sprite:create("f0.png")
    enemy.bar = cc.DrawNode:create()
    enemy:addChild(enemy.bar)
    return enemy
  end, function(enemy, index, frame)
    enemy:setPosition(place(index, frame))
    enemy.bar:clear()
    enemy.bar:drawSolidRect(p(0, 6), p(16, 9), DARK)
    enemy.bar:drawSolidRect(p(0, 6), p((index + frame) % 16, 9), GREEN)
  end),
  timers(cc.PROGRESS_TIMER_TYPE_BAR),
  timers(cc.PROGRESS_TIMER_TYPE_RADIAL),
  each(50, function() return cc.MotionStreak:create(0.5, 0, 4, cc.c3b(255, 255, 255), "f0.png") end,
    function(streak, index, frame)
      streak:setPosition(10 + index * 15, 300 + 200 * math.sin(index + frame / 60))
    end),
  function(scene)
    local floor, brush = cc.RenderTexture:create(800, 600), cc.Sprite:create("f0.png")
    scene:addChild(floor:setPosition(400, 300))
    brush:retain()
    return function(frame)
      floor:begin()
      for index = 1, 50 do
        brush:setPosition(place(index, frame)):visit()
      end
      floor:endToLua()
    end
  end,
}

---@param args { count: integer }
function Effects:ctor(args) self.frame, self.program = 0, PROGRAMS[args.count](self) end

function Effects:update()
  self.frame = self.frame + 1
  self.program(self.frame)
end

return Effects
