-- The name that the class had before it moved to ccui.

cc.Scale9Sprite = ccui.Scale9Sprite
