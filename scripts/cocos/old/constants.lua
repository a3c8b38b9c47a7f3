-- The global constants of cocos2d-x 2, such as kCCTextAlignmentLeft and GL_ONE.

local enum = require("lunarcade.cocos.enum")
local provide = require("lunarcade.cocos.provide")

local counted = enum.counted

---@type fun(name: string): string
local function camel_case(name)
  return (string.gsub(string.lower("_" .. name), "_(.)", string.upper))
end

-- Families in which today's name gives the old one: TOUCHES_ONE_BY_ONE was kCCTouchesOneByOne.
local OLD_PREFIXES = {
  LANGUAGE_ = "kLanguage",
  PLATFORM_OS_ = "kTarget",
  TMX_TILE_ = "kCCTMXTile",
  SCROLLVIEW_DIRECTION_ = "kCCScrollViewDirection",
}
for prefix in string.gmatch([[TEXT_ALIGNMENT_ VERTICAL_TEXT_ALIGNMENT_ NODE_ ACTION_ LABEL_ MENU_ TOUCHES_ PARTICLE_
  TRANSITION_ORIENTATION_ POSITION_TYPE_ PROGRESS_TIMER_TYPE_ CONTROL_STEPPER_PART_ FLIPED_ FLIPPED_]], "%S+") do
  OLD_PREFIXES[prefix] = "kCC" .. camel_case(string.sub(prefix, 1, -2))
end

for name, value in pairs(cc) do
  for prefix, old in pairs(type(value) == "number" and OLD_PREFIXES or {}) do
    if string.sub(name, 1, #prefix) == prefix then
      provide(_G, { [old .. camel_case(string.sub(name, #prefix + 1))] = value })
    end
  end
end

for prefix, values in pairs({
  GL_ = gl,
  kTarget = { MacOS = cc.PLATFORM_OS_MAC, BlackBerry = cc.PLATFORM_OS_BLACKBERRY },
  kResolution = counted("ExactFit NoBorder ShowAll FixedHeight FixedWidth"),
  kCCDirectorProjection = { ["2D"] = 0, ["3D"] = 1, Custom = 2, Default = 1 },
  kCCImageFormat = counted("JPEG PNG"),
  kCCTableViewFill = counted("TopDown BottomUp"),
  kCCTexture2DPixelFormat_ = counted("Default BGRA8888 RGBA8888 RGB888 RGB565 A8 I8 AI88 RGBA4444 RGB5A1 PVRTC4"),
  CCControlState = enum.flags("Normal Highlighted Disabled Selected"),
  CCControlEvent = enum.flags([[TouchDown TouchDragInside TouchDragOutside TouchDragEnter TouchDragExit
    TouchUpInside TouchUpOutside TouchCancel ValueChanged]]),
  BRIGHT_ = counted("NONE NORMAL HIGHLIGHT", -1),
  UI_TEX_TYPE_ = counted("LOCAL PLIST"),
  TOUCH_EVENT_ = counted("BEGAN MOVED ENDED CANCELED"),
  SIZE_ = counted("ABSOLUTE PERCENT"),
  POSITION_ = counted("ABSOLUTE PERCENT"),
  LAYOUT_ = counted("ABSOLUTE LINEAR_VERTICAL LINEAR_HORIZONTAL RELATIVE"),
  LAYOUT_COLOR_ = counted("NONE SOLID GRADIENT"),
  LAYOUT_PARAMETER_ = counted("NONE LINEAR RELATIVE"),
  CHECKBOX_STATE_EVENT_ = counted("SELECTED UNSELECTED"),
  LoadingBarType = counted("Left Right"),
  TEXTFIELD_EVENT_ = counted("ATTACH_WITH_IME DETACH_WITH_IME INSERT_TEXT DELETE_BACKWARD"),
  SCROLLVIEW_DIR_ = counted("NONE VERTICAL HORIZONTAL BOTH"),
  SCROLLVIEW_EVENT_ = counted([[SCROLL_TO_TOP SCROLL_TO_BOTTOM SCROLL_TO_LEFT SCROLL_TO_RIGHT SCROLLING BOUNCE_TOP
    BOUNCE_BOTTOM BOUNCE_LEFT BOUNCE_RIGHT CONTAINER_MOVED AUTOSCROLL_ENDED]]),
  LISTVIEW_DIR_ = counted("NONE VERTICAL HORIZONTAL"),
  LISTVIEW_MOVE_DIR_ = counted("NONE UP DOWN LEFT RIGHT"),
  PAGEVIEW_EVENT_ = counted("TURNING"),
}) do
  enum.prefixed(_G, prefix, values)
end
