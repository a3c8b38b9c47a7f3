"""`require "cocos.init"`: display, transition, node helpers, packages and mvc."""

import pytest

from lunarcade.core.viewport import ResolutionPolicy
from support.sounds import level


@pytest.fixture
def framed(lua):
    lua('require "cocos.init"')
    return lua


def test_nothing_is_loaded_unasked_and_the_framework_can_be_declined(lua):
    assert lua("print(display, string.split, ccp)") == "nil nil nil"
    lua('CC_USE_FRAMEWORK = false require "cocos.init"')
    assert lua("print(display, cc.Node.addTo, math.round(2.5), ccp(1, 2).y)") == "nil nil 3 2"


def test_a_games_own_copy_of_a_module_wins(lua):
    lua.write("cocos/framework/audio.lua", "return { own = true }")
    lua.write("cocos/framework/extends/NodeEx.lua", "function cc.Node:hide() return 'own' end")
    lua.write("cocos/cocos2d/json.lua", "return { encode = function() return 'own' end }")
    lua('function dump() return "own" end require "cocos/init"')
    assert lua("print(audio.own, scene:hide(), json.encode(1), dump())") == "true own own own"


def test_the_design_resolution_follows_the_window(lua):
    assert lua("""
        CC_DESIGN_RESOLUTION = { width = 100, height = 300, autoscale = "SHOW_ALL",
          callback = function(window) return window.width == 200 and { autoscale = "fixed_height" } end }
        require "cocos.init"
        print(display.width, display.cy, display.c_left, display.right_top.x, display.sizeInPixels.width)
        display.setAutoScale({ width = 50, height = 50, autoscale = "EXACT_FIT" })
        print(display.center.x, display.LEFT_TOP.y)
    """) == ("600 150 -300 600 200 25 1")
    assert lua.director.viewport.policy is ResolutionPolicy.EXACT_FIT


def test_new_globals_can_be_forbidden_without_stopping_later_modules(lua):
    lua('CC_DISABLE_GLOBAL = true require "cocos.init"')
    assert "snippet.lua:1: new globals are forbidden; make 'lives'" in lua.fails("lives = 3")
    assert lua('cc.exports.lives = 3 lives = 2 require "socket" print(cc.exports.lives)') == "2"


def test_display_makes_sprites_layers_and_animations(framed):
    assert framed("""
        local sprite = display.newSprite("box.png", 5, 6):addTo(scene, 2, 7):hide():rotate(9)
        print(sprite:getPositionY(), sprite:getLocalZOrder(), sprite:getTag(), sprite:isVisible())
        local sliced = display.newSprite("box.png", { scale9 = true, size = cc.size(90, 40) })
        print(tolua.type(sliced), sliced:getContentSize().width)
        print(display.newLayer(cc.c4f(0.5, 0, 0, 1), cc.size(8, 9)):getColor().r)
        local texture = display.loadImage("box.png")
        for n = 1, 3 do
          local frame = display.newSpriteFrame(texture, cc.rect(0, 0, n, n))
          cc.SpriteFrameCache:getInstance():addSpriteFrame(frame, "f" .. n)
        end
        local animation, first = display.newAnimation("f%d", 1, 3, true, 0.5)
        print(first:getContentSize().width, animation:getDuration())
        print(display.newSprite("#f2"):getContentSize().width, display.getImage("box.png") ~= nil)
        first:addTo(scene):playAnimationOnce(animation, { onComplete = function() print("end") end })
    """) == ("6 2 7 false ccui.Scale9Sprite 90 128 3 1.5 2 true")
    assert framed.tick(1, times=3) == "end"
    assert "has a frame 'f4'" in framed.fails('display.newFrames("f%d", 3, 2)')


def test_every_named_transition_runs_a_scene(framed):
    framed("""
        for name in pairs(display.SCENE_TRANSITIONS) do display.wrapScene(display.newScene(), name) end
        display.runScene(display.newScene("Next"), "fade", 0.5, display.COLOR_RED)
    """)
    framed.tick()
    assert framed.director.in_transition
    assert "no transition 'melt'" in framed.fails('display.wrapScene(display.newScene(), "melt")')


def test_an_action_takes_a_delay_an_ease_and_an_ending(framed):
    framed("""
        node = display.newNode():move(0, 7):addTo(scene)
        node:moveTo({ x = 100, time = 1, delay = 1, easing = { "in", 2 }, removeSelf = true,
          onComplete = function(done) print(done:getPosition()) end })
        node:scaleTo({ scaleY = 3, time = 1 }):fadeTo({ opacity = -5, time = 1, easing = "backOut" })
    """)
    framed.tick()
    framed.tick(1.5)
    state = "print(node:getPositionX(), node:getScaleX(), node:getScaleY(), node:getOpacity())"
    assert framed(state) == "25 1 3 0"
    assert framed.tick(1) == "100 7"
    assert framed("transition.stopTarget(node) print(tolua.isnull(node))") == "true"


def test_events_reach_listeners_in_order_until_stopped(framed):
    assert framed("""
        local bell = cc.bind({}, "event")
        bell:addEventListener("ring", function(event)
          print("a", event.name, event.target == bell)
          bell:removeEventListenersByTag("gone")
        end)
        bell:addEventListener("RING", function() print("removed") end, "gone")
        local _, handle = bell:addEventListener("Ring", function(event) print("b") event:stop() end)
        bell:addEventListener("ring", function() print("c") end)
        bell:dispatchEvent({ name = "ring" })
        bell:removeEventListener(handle):dispatchEvent({ name = "ring" })
        print(bell:removeAllEventListeners():hasEventListener("ring"))
        print(cc.unbind(bell, "event").dispatchEvent)
    """) == ("a RING true b a RING true c false nil")


def test_an_app_shows_its_views_and_does_not_hide_their_errors(framed):
    view = """
        local View = class("View", cc.load("mvc").ViewBase)
        local word, up = import(".Word"), import("..Up")
        function View:onEnter() cc.Node.onEnter(self) print(self:getName(), word, up) end
        return View
    """
    framed.write("app/views/MainScene.lua", view)
    framed.write("app/views/Word.lua", "return 'beside'")
    framed.write("app/Up.lua", "return 'above'")
    framed.write("app/views/Broken.lua", "\nerror('oops')")
    framed('app = class("App", cc.load("mvc").AppBase):create() app:run()')
    assert framed.tick() == "MainScene beside above"
    assert "Broken.lua:2: oops" in framed.fails('app:enterScene("Broken")')
    assert "no view 'Absent' in app.views" in framed.fails('app:enterScene("Absent")')


def test_layers_and_widgets_name_their_touches(framed):
    framed("""
        display.newLayer():addTo(scene):onTouch(function(event)
          print(event.name, event.x)
          return true
        end)
        display.newLayer():addTo(scene):onTouch(function(event)
          for _, point in pairs(event.points) do print("several", point.y) end
        end, true)
        ccui.CheckBox:create("box.png", "box.png"):move(150, 50):addTo(scene)
          :onTouch(function(event) print("box", event.name) end)
          :onEvent(function(event) print(event.name, event.target:isSelected()) end)
    """)

    def click(point):
        framed.director.input.press_button(point)
        framed.director.input.release_button(point)
        return framed.tick(times=2)

    assert click((10, 20)) == "began 10 several 20 ended 10 several 20"
    assert click((150, 50)) == "box began box ended selected true"


def test_audio_loops_music_and_forgives_a_missing_handle(framed):
    framed.write("assets/beep.wav", level(0.1))
    assert framed('audio.playMusic("beep.wav") audio.stopSound(audio.playSound("beep.wav"))') == ""
    framed.tick(5, times=2)
    assert framed("audio.setSoundsVolume('0.5') print(audio.getSoundsVolume())") == "0.5"
    assert framed("print(audio.isMusicPlaying()) audio.stopSound()").startswith("true [ERR]")
