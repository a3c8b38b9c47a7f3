-- The part of `display` that sets the design resolution and measures the screen.

local fail = require("lunarcade.bridge.trace").fail

local director = cc.Director:getInstance()
local view = director:getOpenGLView()

local display = {}

---Each place has a point on the screen under its name, and an anchor under the name in capitals.
local PLACES = {
  center = { 0.5, 0.5 },
  left_top = { 0, 1 }, left_center = { 0, 0.5 }, left_bottom = { 0, 0 },
  right_top = { 1, 1 }, right_center = { 1, 0.5 }, right_bottom = { 1, 0 },
  center_top = { 0.5, 1 }, center_bottom = { 0.5, 0 },
}

for name, place in pairs(PLACES) do
  display[string.upper(name)] = cc.p(place[1], place[2])
end

local function measure()
  setmetatable(display, nil)
  local size = director:getWinSize()
  local width, height = size.width, size.height
  display.sizeInPixels, display.contentScaleFactor = view:getFrameSize(), director:getContentScaleFactor()
  display.size, display.width, display.height = size, width, height
  display.left, display.cx, display.right = 0, width / 2, width
  display.bottom, display.cy, display.top = 0, height / 2, height
  display.c_left, display.c_right, display.c_bottom, display.c_top = -width / 2, width / 2, -height / 2, height / 2
  for name, place in pairs(PLACES) do
    display[name] = cc.p(place[1] * width, place[2] * height)
  end
  display.top_center, display.top_bottom = display.center_top, display.center_bottom
end

---@class DesignResolution
---@field width number
---@field height number
---@field autoscale "FIXED_WIDTH"|"FIXED_HEIGHT"|"SHOW_ALL"|"NO_BORDER"|"EXACT_FIT"|"FILL_ALL"
---@field callback (fun(window: Size): table?)? returns fields to use in place of these

---Set the design resolution, and measure the screen again.
---@param design DesignResolution?
function display.setAutoScale(design)
  if type(design) ~= "table" then return end
  local window = view:getFrameSize()
  for key, value in pairs(type(design.callback) == "function" and design.callback(window) or {}) do
    design[key] = value
  end
  local width, height = tonumber(design.width) or 0, tonumber(design.height) or 0
  if width <= 0 or height <= 0 then
    fail(("display.setAutoScale: the design's width and height must be above 0, got %s and %s")
      :format(tostring(design.width), tostring(design.height)))
  end
  local mode = string.upper(tostring(design.autoscale))
  -- The fixed modes take the window's shape once, and keep that size when it is resized.
  local fitted = ({
    FIXED_WIDTH = cc.size(width, window.height * width / window.width),
    FIXED_HEIGHT = cc.size(window.width * height / window.height, height),
    FILL_ALL = window,
  })[mode]
  if fitted then
    view:setDesignResolutionSize(fitted.width, fitted.height, cc.ResolutionPolicy.SHOW_ALL)
  elseif mode == "SHOW_ALL" or mode == "NO_BORDER" or mode == "EXACT_FIT" then
    view:setDesignResolutionSize(width, height, cc.ResolutionPolicy[mode])
  else
    _G.printLog("ERR", "display.setAutoScale: there is no autoscale '%s', so the design is unchanged", mode)
  end
  measure()
end

-- A game that gives no design here may yet set one itself, so the screen is measured on first use.
setmetatable(display, {
  __index = function(_, key)
    measure()
    return display[key]
  end,
})
display.setAutoScale(rawget(_G, "CC_DESIGN_RESOLUTION"))

return display
