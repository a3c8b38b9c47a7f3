import pytest

from lunarcade import Scene
from support.mods import mod

MAIN = """
mod.onLayer("hud", function(layer)
  local listener = cc.EventListenerCustom:create("director_projection_changed", function() print("!") end)
  layer:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, layer)
end)
"""


@pytest.mark.parametrize(("overlay", "heard"), [(False, ["", "!"]), (True, ["!", ""])])
def test_a_mods_layer_in_a_covered_scene_hears_of_a_resize(play, overlay, heard):
    game, cover = play(mod("m", MAIN)), Scene()
    cover.overlay = overlay
    game.director.push_scene(cover)
    game.tick()
    game.director.viewport.window_size = 300, 100
    under = game.tick()
    game.director.pop_scene()
    assert [under, game.tick(2)] == heard
