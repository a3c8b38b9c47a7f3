-- Make actions without Python, which first sees one when it is run.
--
-- A binding's encoder checks the types. For the rest, each kind has a rule that works out the
-- duration. If that gives none, the binding is called, and words the error or is lenient.

local calls = require("lunarcade.bridge.calls")
local encoders = require("lunarcade.bridge.encoders")
local objects = require("lunarcade.bridge.objects")
local shown = require("lunarcade.cc.shown")
local wire = require("lunarcade.bridge.wire")

local type, getmetatable, max, floor, ENDLESS = type, getmetatable, math.max, math.floor, math.huge
local RECIPE, new_value = wire.RECIPE, wire.value

-- Well within what Python allows, so that the limits themselves are only there.
local MAX_LEVELS, MAX_MEMBERS, MAX_REPEATS = 16, 100000, 10000

---@class ActionRecipe: Recipe
---@field duration number? nil if Python made it
---@field reversible boolean? whether its reverse is known to be of the same class
---@field levels integer how deeply actions are nested in it
---@field kind table? cc.Sequence or cc.Spawn
---@field members integer? how many a sequence or a spawn has, with those of its kind inside it

---@alias Rule fun(...): number|false|nil, boolean?, integer?, integer? the fields of an ActionRecipe

---@param class table
---@param rule Rule
---@param id integer
---@param ... any
---@return cc.Action? action, ActionRecipe? recipe
local function make(class, rule, id, ...)
  if not encoders[id](false, ...) then return nil end
  local duration, reversible, levels, members = rule(...)
  if not duration or levels and levels > MAX_LEVELS then return nil end
  local action, recipe = new_value(class, id, ...)
  recipe.duration, recipe.reversible, recipe.levels, recipe.members = duration, reversible, levels, members
  return action, recipe
end

---@param names string classes, without "cc."
---@param rule Rule
---@param constructor string?
local function define(names, rule, constructor)
  for name in string.gmatch(names, "%S+") do
    local class = cc[name]
    calls.replace(class, constructor or "create", function(bound)
      local id = calls.ids[bound]
      return function(self, ...)
        return type(self) == "table" and self[".isclass"] and make(class, rule, id, ...) or bound(self, ...)
      end
    end)
  end
end

---@type fun(number: number): number|false
local function finite(number) return number >= 0 and number < ENDLESS and number end

---@type fun(rule: Rule): Rule
local function reversible(rule)
  return function(...) return rule(...), true end
end

---@type fun(duration: number, amount: any): number|false
local function turning(duration, amount) return type(amount) == "number" and finite(duration) end

---@type fun(duration: number, points: Point[]): number|false
local function spline(duration, points) return #points > 0 and finite(duration) end

---@type fun(duration: number, points: Point[]): number|false
local function bezier(duration, points) return #points == 3 and finite(duration) end

local function instant() return 0 end

define("MoveTo ScaleTo SkewTo ResizeTo TintTo FadeTo FadeIn FadeOut JumpTo", finite)
define("ProgressTo ProgressFromTo ActionFloat ActionTween", finite)
define("MoveBy SkewBy ResizeBy TintBy DelayTime Blink JumpBy", reversible(finite))
define("ScaleBy", function(duration, x, y) return finite(duration), x ~= 0 and y ~= 0 end)
define("RotateTo", turning)
define("RotateBy", reversible(turning))
define("BezierTo", bezier)
define("BezierBy", reversible(bezier))
define("CardinalSplineTo CardinalSplineBy CatmullRomTo CatmullRomBy", spline)
define("Show Hide", instant)
define("ToggleVisibility RemoveSelf FlipX FlipY Place CallFunc CallFuncN", reversible(instant))
define("Follow", function() return ENDLESS end)
define("Follow", function() return ENDLESS end, "createWithOffset")

---Return a rule for an action around another.
---@param duration_of fun(duration: number, setting: number?): number|false
---@param takes_endless boolean?
---@return Rule
local function wrapping(duration_of, takes_endless)
  return function(action, setting)
    local inner = action[RECIPE]
    if not inner.duration or inner.duration == ENDLESS and not takes_endless then return nil end
    return duration_of(inner.duration, setting), inner.reversible, (inner.levels or 0) + 1
  end
end

local same = wrapping(function(duration) return duration end)
local at_a_rate = wrapping(function(duration, rate) return (rate or 1) > 0 and finite(rate or 1) and duration end)

define("RepeatForever", wrapping(function() return ENDLESS end))
define("Repeat", wrapping(function(duration, times)
  return times >= 0 and times <= MAX_REPEATS and duration * floor(times)
end))
define("Speed", wrapping(function(duration, speed) return speed > 0 and finite(speed) and duration / speed end, true))
define("ReverseTime", function(action)
  local duration, _, levels = same(action)
  return duration, false, levels
end)
define("TargetedAction", function(_, action) return wrapping(function(duration) return duration end, true)(action) end)
for name, class in pairs(objects.classes) do
  if objects.derives(class, cc.ActionEase) and rawget(class, "create") then
    define(string.sub(name, 4), class == cc.EaseBezierAction and same or at_a_rate)
  end
end

---Put in place of each member of a recipe's own kind the members of that, however deep they lie.
---Frameworks build a long sequence by wrapping the one so far, so this waits until it is sent.
---@param recipe ActionRecipe
local function flatten(recipe)
  local flat, waiting = {}, { { [RECIPE] = recipe } }
  while waiting[1] do
    local member = table.remove(waiting)
    local inner = member[RECIPE]
    if inner.members and inner.kind == recipe.kind then
      for index = #inner[1], 1, -1 do
        waiting[#waiting + 1] = inner[1][index]
      end
    else
      flat[#flat + 1] = member
    end
  end
  recipe[1], recipe.finish = flat, nil
end

for _, class in ipairs({ cc.Sequence, cc.Spawn }) do
  local id, is_sequence = calls.ids[class.create], class == cc.Sequence

  ---@type Rule
  local function rule(list)
    local duration, all_reversible, levels, members = 0, true, 1, 0
    for index = 1, #list do
      local inner = list[index][RECIPE]
      if not inner.duration or inner.duration == ENDLESS and not is_sequence then return nil end
      duration = is_sequence and duration + inner.duration or max(duration, inner.duration)
      all_reversible = all_reversible and inner.reversible
      levels = max(levels, (inner.levels or 0) + (inner.kind == class and 0 or 1))
      members = members + (inner.kind == class and inner.members or 1)
    end
    return members <= MAX_MEMBERS and duration, all_reversible, levels, members
  end

  for _, constructor in ipairs({ "create", "createWithTwoActions" }) do
    local bound = class[constructor]
    ---@param ... cc.Action|cc.Action[]
    ---@return cc.Action
    class[constructor] = function(self, ...)
      local list, count = ..., select("#", ...)
      if getmetatable(list) then list, count = { ... }, 1 end
      local is_whole = count == 1 and type(list) == "table" and (list == (...) or #list == select("#", ...))
      local action, recipe
      if is_whole and type(self) == "table" and self[".isclass"] then action, recipe = make(class, rule, id, list) end
      if not action then return bound(self, ...) end
      recipe.kind = class
      for index = 1, #list do
        if list[index][RECIPE].kind == class then recipe.finish = flatten end
      end
      return action
    end
  end
end

local animate = calls.private.animate

---@type fun(frames: cc.SpriteFrame[], units: number[], delay: number, loops: integer, restore: boolean): cc.Animate
function calls.private.animate(frames, units, delay, loops, restore)
  local function rule()
    local total = 0
    for index = 1, #frames do
      if not (finite(units[index]) and shown.learn(frames[index])) then return nil end
      total = total + units[index]
    end
    return finite(delay) and finite(total * delay * floor(loops)), true
  end
  return make(cc.Animate, rule, calls.ids[animate], frames, units, delay, loops, restore)
    or animate(frames, units, delay, loops, restore)
end

local reverse = calls.private.reverse

---@type fun(action: cc.Action): cc.Action
function calls.private.reverse(action)
  local inner = tolua.iskindof(action, "cc.Action") and action[RECIPE]
  if not (inner and inner.reversible) then return reverse(action) end
  local class = tolua.iskindof(action, "cc.ActionEase") and cc.ActionEase or objects.classes[tolua.type(action)]
  local function rule() return inner.duration, true, (inner.levels or 0) + 2 end
  return make(class, rule, calls.ids[reverse], action) or reverse(action)
end
