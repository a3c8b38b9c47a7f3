-- The constants of `ccui`. The odd spellings are cocos2d-x's.

local enum = require("lunarcade.cocos.enum")

local counted = enum.counted

enum.grouped(ccui, {
  BrightStyle = counted("none normal highlight", -1),
  TextureResType = counted("localType plistType"),
  TouchEventType = counted("began moved ended canceled"),
  SizeType = counted("absolute percent"),
  PositionType = counted("absolute percent"),
  TextType = counted("SYSTEM TTF"),
  CheckBoxEventType = counted("selected unselected"),
  RadioButtonEventType = counted("selected unselected"),
  RadioButtonGroupEventType = counted("select_changed"),
  TextFiledEventType = counted("attach_with_ime detach_with_ime insert_text delete_backward"),
  SliderEventType = counted("percentChanged slideBallDown slideBallUp slideBallCancel"),
  LoadingBarDirection = counted("LEFT RIGHT"),
  LayoutBackGroundColorType = counted("none solid gradient"),
  LayoutType = counted("ABSOLUTE VERTICAL HORIZONTAL RELATIVE"),
  LayoutParameterType = counted("none linear relative"),
  LinearGravity = counted("none left top right bottom centerVertical centerHorizontal"),
  RelativeAlign = counted([[alignNone alignParentTopLeft alignParentTopCenterHorizontal alignParentTopRight
    alignParentLeftCenterVertical centerInParent alignParentRightCenterVertical alignParentLeftBottom
    alignParentBottomCenterHorizontal alignParentRightBottom locationAboveLeftAlign locationAboveCenter
    locationAboveRightAlign locationLeftOfTopAlign locationLeftOfCenter locationLeftOfBottomAlign
    locationRightOfTopAlign locationRightOfCenter locationRightOfBottomAlign locationBelowLeftAlign
    locationBelowCenter locationBelowRightAlign]]),
  ScrollViewDir = counted("none vertical horizontal both"),
  ScrollViewMoveDir = counted("none up down left right"),
  ScrollviewEventType = counted([[scrollToTop scrollToBottom scrollToLeft scrollToRight scrolling bounceTop
    bounceBottom bounceLeft bounceRight containerMoved autoscrollEnded]]),
  ListViewDirection = counted("none vertical horizontal"),
  ListViewMoveDirection = counted("none up down left right"),
  ListViewEventType = counted("ONSELECTEDITEM_START ONSELECTEDITEM_END"),
  ListViewGravity = counted("left right centerHorizontal top bottom centerVertical"),
  PageViewEventType = counted("turning"),
  PageViewDirection = counted("NONE VERTICAL HORIZONTAL BOTH"),
  PVTouchDir = counted("touchLeft touchRight touchUp touchDown"),
})

-- As early versions spelt them.
enum.grouped(ccui, {
  LoadingBarType = { left = 0, right = 1, LEFT = 0, RIGHT = 1 },
  LayoutType = counted("absolute linearVertical linearHorizontal relative"),
  ListViewEventType = counted("onsSelectedItem"),
})
