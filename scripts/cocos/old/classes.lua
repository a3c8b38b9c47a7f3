-- The names that classes and methods had in cocos2d-x 2 and early in 3.

local objects = require("lunarcade.bridge.objects")
local provide = require("lunarcade.cocos.provide")

local classes = objects.classes

for name, class in pairs(cc) do
  if type(class) == "table" and rawget(class, ".isclass") then provide(_G, { ["CC" .. name] = class }) end
end

provide(_G, {
  CCObject = cc.Ref,
  CCNodeRGBA = cc.Node,
  CCLayerRGBA = cc.Layer,
  CCCallFuncN = cc.CallFunc,
  CCEGLView = cc.GLView,
  CCEditBox = rawget(ccui, "EditBox"),
  CCScale9Sprite = ccui.Scale9Sprite,
  SimpleAudioEngine = cc.SimpleAudioEngine,
})

---By class, pairs of an old name and today's.
local RENAMED = {
  ["cc.Director"] = "sharedDirector getInstance",
  ["cc.Application"] = "sharedApplication getInstance",
  ["cc.FileUtils"] = "sharedFileUtils getInstance  purgeFileUtils destroyInstance",
  ["cc.UserDefault"] = "sharedUserDefault getInstance  purgeSharedUserDefault destroyInstance",
  ["cc.TextureCache"] = [[sharedTextureCache getInstance  purgeSharedTextureCache removeAllTextures
    dumpCachedTextureInfo getCachedTextureInfo]],
  ["cc.SpriteFrameCache"] = [[sharedSpriteFrameCache getInstance  purgeSharedSpriteFrameCache destroyInstance
    spriteFrameByName getSpriteFrame  addSpriteFramesWithFile addSpriteFrames]],
  ["cc.AnimationCache"] = [[sharedAnimationCache getInstance  purgeSharedAnimationCache destroyInstance
    addAnimationsWithFile addAnimations  animationByName getAnimation  removeAnimationByName removeAnimation]],
  ["cc.SimpleAudioEngine"] = [[sharedEngine getInstance  playBackgroundMusic playMusic
    stopBackgroundMusic stopMusic  pauseBackgroundMusic pauseMusic  resumeBackgroundMusic resumeMusic
    preloadBackgroundMusic preloadMusic  isBackgroundMusicPlaying isMusicPlaying
    setBackgroundMusicVolume setMusicVolume  getBackgroundMusicVolume getMusicVolume]],
  ["cc.Animation"] = "addSpriteFrameWithFileName addSpriteFrameWithFile",
  ["cc.ActionManager"] = "numberOfRunningActionsInTarget getNumberOfRunningActionsInTarget",
  ["cc.Node"] = [[boundingBox getBoundingBox  numberOfRunningActions getNumberOfRunningActions
    removeFromParentAndCleanup removeFromParent  setZOrder setLocalZOrder  getZOrder getLocalZOrder
    setVertexZ setPositionZ  getVertexZ getPositionZ  ignoreAnchorPointForPosition setIgnoreAnchorPointForPosition]],
  ["cc.Sprite"] = "setFlipX setFlippedX  setFlipY setFlippedY",
  ["cc.Menu"] = "createWithItem create",
  ["cc.MenuItemFont"] = [[fontSize getFontSize  fontName getFontName  fontSizeObj getFontSizeObj
    fontNameObj getFontNameObj]],
  ["cc.MenuItemToggle"] = "selectedItem getSelectedItem",
  ["cc.ProgressTimer"] = "setReverseProgress setReverseDirection",
  ["cc.RenderTexture"] = "newCCImage newImage",
  ["cc.TMXLayer"] = "tileAt getTileAt  tileGIDAt getTileGIDAt  positionAt getPositionAt  propertyNamed getProperty",
  ["cc.TMXTiledMap"] = [[layerNamed getLayer  propertyNamed getProperty  propertiesForGID getPropertiesForGID
    objectGroupNamed getObjectGroup]],
  ["cc.TMXObjectGroup"] = "propertyNamed getProperty  objectNamed getObject",
  ["cc.Control"] = "addHandleOfControlEvent registerControlEventHandler",
  ["ccui.Widget"] = [[getLeftInParent getLeftBoundary  getBottomInParent getBottomBoundary  getSize getContentSize
    getRightInParent getRightBoundary  getTopInParent getTopBoundary  setSize setContentSize]],
  ["ccui.Text"] = "setText setString  getStringValue getString",
  ["ccui.TextAtlas"] = "setStringValue setString  getStringValue getString",
  ["ccui.TextBMFont"] = "setText setString  getStringValue getString",
  ["ccui.TextField"] = "setText setString  getStringValue getString  addEventListenerTextField addEventListener",
  ["ccui.CheckBox"] = [[addEventListenerCheckBox addEventListener  setSelectedState setSelected
    getSelectedState isSelected]],
  ["ccui.Slider"] = "addEventListenerSlider addEventListener",
  ["ccui.ScrollView"] = "addEventListenerScrollView addEventListener",
  ["ccui.ListView"] = [[addEventListenerListView addEventListener  requestRefreshView forceDoLayout
    refreshView forceDoLayout]],
  ["ccui.PageView"] = [[addEventListenerPageView addEventListener  getCurPageIndex getCurrentPageIndex
    setCurPageIndex setCurrentPageIndex  getPages getItems  getPage getItem]],
}

for name, words in pairs(RENAMED) do
  local class = classes[name]
  for old, new in string.gmatch(class and words or "", "(%S+)%s+(%S+)") do
    -- Looked up in the object's own engine class, which may have a version of its own.
    local function forward(self, ...) return (classes[objects.class_name(self)] or class)[new](self, ...) end
    if class[new] then provide(class, { [old] = forward }) end
  end
end
