"""What cocos2d-x has and the engine lacks."""

import pytest


@pytest.mark.parametrize(
    ("call", "feature"),
    [
        ("cc.CSLoader:createNode", "Cocos Studio files"),
        ("ccs.GUIReader:getInstance", "Cocos Studio files"),
        ("sp.SkeletonAnimation:create", "Spine"),
        ("cc.Sprite3D:create", "3D"),
        ("cc.OrbitCamera:create", "OrbitCamera"),
        ("cc.Waves3D:create", "grid effects"),
        ("cc.XMLHttpRequest:new", "networking"),
        ("cc.GLProgram:createWithByteArrays", "custom GL programs"),
        ("gl.createBuffer", "custom GL programs"),
    ],
)
def test_a_feature_that_is_out_of_scope_is_named(lua, call, feature):
    expected = f"snippet.lua:1: {call} is not implemented: Lunarcade has no support for {feature}"
    assert expected in lua.fails(f"local made = {call}()")


def test_a_lacking_method_of_a_class_that_we_have_is_named(lua):
    message = lua.fails("local sprite = cc.Sprite:create(); sprite:setGLProgram(nil)")
    assert "cc.Node:setGLProgram is not implemented" in message
    assert "custom GL programs" in message


def test_helpers_and_constants_can_be_attached_to_a_lacking_class(lua):
    assert lua("""
        function cc.Terrain.helper() return 7 end
        cc.Terrain.Kind = cc.Terrain.Kind or { FLAT = 1 }
        print(cc.Terrain.helper(), cc.Terrain.Kind.FLAT)
    """) == "7 1"  # fmt: skip


def test_deriving_from_a_lacking_class_fails_only_once_an_object_is_made(lua):
    lua('_G.Hero = class("Hero", sp.SkeletonAnimation)')
    assert "Spine" in lua.fails("local hero = Hero.new()")


def test_a_games_own_fields_stay_nil(lua):
    code = "local s = cc.Sprite:create(); print(s.speed, s.update, s.draw, s.isDirty, cc.mine)"
    assert lua(code) == "nil nil nil nil nil"


def test_every_transition_class_with_a_create_can_be_made(lua):
    assert lua("""
        local made = 0
        for name, class in pairs(cc) do
          if name:find("^Transition") and class.create then made = made + class:create(1):getDuration() end
        end
        print(made)
    """) == "33"  # fmt: skip
