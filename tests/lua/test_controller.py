from lunarcade import GamepadAxis, GamepadButton, Key

LISTEN = """
local listener = cc.EventListenerController:create()
for _, name in ipairs({ "CONNECTED", "DISCONNECTED" }) do
  listener:registerScriptHandler(function(pad, event)
    print(name, pad:getDeviceId(), pad:getDeviceName(), pad:isConnected(), event:isConnected())
  end, cc.Handler["EVENT_CONTROLLER_" .. name])
end
for _, name in ipairs({ "KEYDOWN", "KEYUP", "KEYREPEAT", "AXIS" }) do
  listener:registerScriptHandler(function(pad, key, event)
    assert(event:getController() == pad and event:getKeyCode() == key)
    print(name, key, pad:getKeyStatus(key).value)
  end, cc.Handler["EVENT_CONTROLLER_" .. name])
end
dispatcher:addEventListenerWithSceneGraphPriority(listener:clone(), scene)
cc.Controller:startDiscoveryController()
"""


def test_a_controller_listener_hears_a_pad_as_in_cocos2d_x(lua):
    devices = lua.director.input
    devices.connect_gamepad(0, "Pad")
    lua.tick()
    lua(LISTEN)
    assert lua.tick() == "CONNECTED 0 Pad true true"
    devices.press_gamepad(GamepadButton.A)
    devices.move_gamepad_axis(GamepadAxis.LEFT_Y, 1)
    devices.press_gamepad(GamepadButton.RIGHT_TRIGGER)
    assert lua.tick() == "KEYDOWN 1004 1 AXIS 1001 -1 AXIS 1018 1"
    code = """
        local key, pad = cc.ControllerKey, cc.Controller:getControllerByDeviceId(0)
        pad:setTag(7)
        print(cc.Controller:getControllerByTag(7) == pad, #cc.Controller:getAllController())
        print(lunarcade.isGamepadDown(key.BUTTON_A), lunarcade.isGamepadDown(key.BUTTON_A, 1))
        print(pad:getKeyStatus(key.AXIS_RIGHT_TRIGGER).isPressed, lunarcade.gamepadAxis(1001))
    """
    assert lua(code) == "true 1 true false true -1"
    devices.disconnect_gamepad()
    assert lua.tick() == "KEYUP 1004 0 AXIS 1001 0 AXIS 1018 0 DISCONNECTED 0 Pad false false"


def test_typed_text_arrives_as_utf_8(lua):
    lua("dispatcher:addEventListenerWithFixedPriority(lunarcade.textListener(function(text)\n"
        "print(text, #text) end), 1)")  # fmt: skip
    lua.director.input.type_text("ñ")
    assert lua.tick() == "ñ 2"


def test_a_menu_is_given_the_focus(lua):
    lua("""
        local first, second = cc.MenuItemFont:create("1"), cc.MenuItemFont:create("2")
        second:registerScriptTapHandler(function() print("tap", lunarcade.focused() == second) end)
        lunarcade.onFocusChange(second, print)
        menu = cc.Menu:create(first, second)
        menu:alignItemsHorizontally()
        scene:addChild(menu)
        lunarcade.focus(menu)
    """)
    lua.director.input.press_key(Key.RIGHT)
    lua.director.input.press_key(Key.ENTER)
    assert lua.tick() == "true tap true"
    assert lua("print(menu:getChildren()[2]:getChildrenCount()) menu:removeFromParent()") == "1"
    lua.tick(times=2)
    assert lua.game.script_engine.retained_count == 1
    assert "expected a menu" in lua.fails("lunarcade.focus(scene)")
