-- Run a project's main file, in the window that it expects.

local calls = require("lunarcade.bridge.calls")
local system = require("lunarcade.std.system")

local globals = _G
local view = cc.Director:getInstance():getOpenGLView()
local get_frame_size, set_frame_size = view.getFrameSize, view.setFrameSize
local set_design = view.setDesignResolutionSize

-- Without a config.json, the window's size was in C++ that is not here. It is taken from the design
-- resolution, until the game has seen it or chosen one.
local is_settled, has_design = calls.private.hasWindowSize(), false

---@param width number
---@param height number
function cc.GLView:setFrameSize(width, height)
  is_settled = true
  set_frame_size(self, width, height)
  if not has_design then set_design(self, width, height, cc.ResolutionPolicy.SHOW_ALL) end
end

---@return Size
function cc.GLView:getFrameSize()
  local design = not is_settled and rawget(globals, "CC_DESIGN_RESOLUTION")
  if type(design) == "table" and design.width and design.height then self:setFrameSize(design.width, design.height) end
  is_settled = true
  return get_frame_size(self)
end

---@param width number
---@param height number
---@param policy integer
function cc.GLView:setDesignResolutionSize(width, height, policy)
  set_design(self, width, height, policy or cc.ResolutionPolicy.EXACT_FIT)
  local frame = get_frame_size(self)
  if not is_settled and height > width then set_frame_size(self, frame.height, frame.width) end
  is_settled, has_design = true, true
end

local standard = {}
for name in pairs(package.loaded) do
  standard[name] = true
end

---@param source string
---@param file string
function calls.entries.run_entry(source, file)
  for name in pairs(package.loaded) do -- after a restart, the game's modules run again
    if not standard[name] and not string.find(name, "^cocos[./]") and not string.find(name, "^lunarcade%.") then
      package.loaded[name] = nil
    end
  end
  system.compile(source, file, globals)()
end
