"""Each kind of node goes with its scene at once, without waiting for the cycle collector."""

import gc

import pytest

from lunarcade.core import table

KINDS = {
    "menu": 'cc.Menu:create(cc.MenuItemFont:create("Go"))',
    "toggle": 'cc.Menu:create(cc.MenuItemToggle:create(cc.MenuItemFont:create("On")))',
    "letter": 'cc.Label:createWithSystemFont("Go", "Arial", 9); node:getLetter(0)',
    "slices": 'ccui.Scale9Sprite:create("box.png")',
    "clip": "cc.ClippingNode:create(cc.DrawNode:create())",
    "texture": "cc.RenderTexture:create(8, 8); node:begin(); self:visit(); node:endToLua()",
    "particles": "cc.ParticleFire:create()",
    "camera": "lunarcade.Camera:create(); node:addChild(cc.ParallaxNode:create())",
    "map": 'cc.TMXTiledMap:create(":resources:tiled_maps/map.json")',
    "body": "cc.Node:create(); self:initWithPhysics(); "
    "node:setPhysicsBody(cc.PhysicsBody:createCircle(4))",
    "button": 'lunarcade.button("Go", function() return self end)',
    "check box": 'lunarcade.checkBox("On", true)',
    "field": 'lunarcade.textField("Name", function() return self end)',
    "slider": "ccui.Slider:create(); node:addEventListener(function() return self end)",
    "list": "ccui.ListView:create(); node:pushBackCustomItem(ccui.Text:create())",
    "box": "ccui.VBox:create(); node:addChild(ccui.ImageView:create())",
    "bar": "ccui.LoadingBar:create()",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_replaced_scene_gives_back_its_rows(start_game, kind):
    game = start_game({
        "scenes/main.lua": f"""
            local S = class("S", cc.Scene)
            function S:ctor() local node; node = {KINDS[kind]}; self:addChild(node) end
            return S
        """
    })  # fmt: skip

    def rows_after_two_more():
        for _ in range(2):
            game.director.replace_scene(game.scene("main"))
            game.director.tick(0.01)
            game.director.tick(0.01)
        return table.rows_in_use()

    gc.disable()
    try:
        assert rows_after_two_more() == rows_after_two_more()
    finally:
        gc.enable()
