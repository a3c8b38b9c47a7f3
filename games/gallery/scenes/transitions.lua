-- Every transition, and two that this file makes up. Each leads to a Python scene.

local page = require("page")

local SECONDS = 1

local RIPPLE = [[
vec4 transition(vec2 uv) {
  vec2 away = (uv - 0.5) * vec2(ratio, 1.0);
  vec2 bent = uv + away * sin(length(away) * 40.0 - progress * 30.0) * 0.3 * progress * (1.0 - progress);
  return mix(getFromColor(bent), getToColor(bent), smoothstep(0.2, 0.8, progress));
}
]]

---@type table<string, fun(scene: cc.Scene): cc.TransitionScene>
local OUR_OWN = {
  ["Doors (in Lua)"] = function(scene)
    return lunarcade.transition(SECONDS, scene, function(progress, width, height)
      return {
        { picture = "new", scale = 0.7 + 0.3 * progress },
        { picture = "old", rect = cc.rect(0, 0, width / 2, height), x = -progress * width / 2 },
        { picture = "old", rect = cc.rect(width / 2, 0, width / 2, height), x = progress * width / 2 },
      }
    end)
  end,
  ["Ripple (a shader)"] = function(scene) return lunarcade.shaderTransition(SECONDS, scene, RIPPLE) end,
}

---@class Transitions: cc.Scene
local Transitions = class("Transitions", cc.Scene)

function Transitions:ctor()
  page.dress(self, "Transitions")
  local names = {}
  for name, class in pairs(cc) do
    if name:match("^Transition") and class.create then names[#names + 1] = name:sub(11) end
  end
  table.sort(names)
  names[#names + 1] = "Doors (in Lua)"
  names[#names + 1] = "Ripple (a shader)"
  page.grid(self, names, { x = 120, y = 420, rows = 9, dx = 240, dy = 46, size = 22 }, function(name)
    local card = lunarcade.scene("postcard", { name = name })
    local transition = OUR_OWN[name] and OUR_OWN[name](card) or cc["Transition" .. name]:create(SECONDS, card)
    cc.Director:getInstance():pushScene(transition)
  end)
end

return Transitions
