from lunarcade import CustomListener, Key, MouseButton, Scene

LISTEN = """
function listen(class, node, handlers)
  local listener = class:create()
  for name, callback in pairs(handlers) do
    listener:registerScriptHandler(callback, cc.Handler["EVENT_" .. name])
  end
  dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
  return listener
end
"""


def test_keys_arrive_as_cocos2d_x_codes(lua):
    lua(LISTEN + """
        listen(cc.EventListenerKeyboard, scene, {
          KEYBOARD_PRESSED = function(code, event)
            print(code, lunarcade.isKeyDown(code), event:getCurrentTarget() == scene)
          end,
        })
    """)  # fmt: skip
    for key in Key.A, Key.LEFT, Key.ENTER, Key.ESCAPE, Key.NUM_1:
        lua.director.input.press_key(key)
    assert lua.tick().replace(" true true", "") == "124 26 164 6 77"


def test_touches_are_claimed_swallowed_and_left_to_all_at_once_listeners(lua):
    lua(LISTEN + """
        local front = cc.Node:create()
        scene:addChild(front)
        listen(cc.EventListenerTouchAllAtOnce, front, {
          TOUCHES_ENDED = function(touches) print("rest", #touches) end,
        })
        listen(cc.EventListenerTouchOneByOne, scene, {
          TOUCH_BEGAN = function(touch) return touch:getLocation().x < 50 and 0 end,
          TOUCH_MOVED = function(touch)
            print(touch:getDelta().x, touch:getStartLocation().y, touch:getLocationInView().y)
          end,
        }):setSwallowTouches(true)
    """)  # fmt: skip
    for x in 10, 90:
        lua.director.input.press_button((x, 20))
        lua.director.input.move_mouse((x + 5, 30))
        lua.director.input.release_button((x + 5, 30))
    assert lua.tick() == "5 20 70 rest 1"


def test_the_mouse(lua):
    lua(LISTEN + """
        listen(cc.EventListenerMouse, scene, {
          MOUSE_DOWN = function(e) print(e:getMouseButton(), e:getCursorX(), e:getCursorY()) end,
          MOUSE_SCROLL = function(e) print(e:getScrollY()) end,
        })
    """)  # fmt: skip
    lua.director.input.press_button((3, 4), MouseButton.RIGHT)
    lua.director.input.scroll((3, 4), (0, 1))
    assert lua.tick() == "1 3 4 -1"


def test_a_held_touch_is_let_go_even_with_no_handler_for_cancelling(lua):
    lua(LISTEN + """
        listen(cc.EventListenerTouchOneByOne, scene, {
          TOUCH_BEGAN = function() return true end,
          TOUCH_ENDED = function(_, event) print(event:getEventCode() == cc.EventCode.CANCELLED) end,
        })
    """)  # fmt: skip
    lua.director.input.press_button((1, 1))
    lua.director.push_scene(Scene())
    lua.tick()
    lua.director.input.release_button((1, 1))
    lua.director.pop_scene()
    assert lua.tick(times=2) == "true"


def test_lua_listeners_get_the_very_event_and_can_stop_it(lua):
    assert lua("""
        local event = cc.EventCustom:new("hit")
        event._usedata = { who = scene, act = print }
        dispatcher:addCustomEventListener("hit", function() print("late") end)
        local first = cc.EventListenerCustom:create("hit", function(e)
          print(e == event, e._usedata.who == scene, e:getEventName())
          e:stopPropagation()
        end)
        dispatcher:addEventListenerWithFixedPriority(first, -1)
        dispatcher:dispatchEvent(event)
        first:setEnabled(false)
        dispatcher:dispatchEvent(event)
        dispatcher:removeCustomEventListeners("hit")
        dispatcher:dispatchEvent(event)
    """) == "true true hit late"  # fmt: skip


def test_custom_events_carry_plain_data_between_the_languages(lua):
    heard = []
    lua.scene.add_listener(CustomListener("up", lambda event: heard.append(event.data)))
    lua("""
        dispatcher:addCustomEventListener("down", function(e) dispatcher:dispatchCustomEvent("up", e.data) end)
    """)
    lua.director.events.emit("down", {"list": [1, 2.5, "é"], "flag": False})
    assert heard == [{"list": [1, 2.5, "é"], "flag": False}]


def test_a_kept_node_keeps_its_listeners_as_in_cocos2d_x(lua):
    assert lua("""
        local node = cc.Node:create()
        scene:addChild(node)
        dispatcher:addEventListenerWithSceneGraphPriority(
          cc.EventListenerCustom:create("x", function() print("heard") end), node)
        node:removeFromParent()
        dispatcher:dispatchCustomEvent("x")
        print("back")
        scene:addChild(node)
        dispatcher:dispatchCustomEvent("x")
    """) == "back heard"  # fmt: skip
