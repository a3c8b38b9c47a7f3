-- What the player asks of the hero, by keyboard or gamepad.

local Key, Pad = cc.KeyCode, cc.ControllerKey

local controls = {}

---@type fun(arrow: integer, letter: integer, button: integer): number
local function held(arrow, letter, button)
  return (lunarcade.isKeyDown(arrow) or lunarcade.isKeyDown(letter) or lunarcade.isGamepadDown(button)) and 1 or 0
end

---@return number x of a step whose length is at most 1
---@return number y
function controls.direction()
  local x = held(Key.KEY_RIGHT_ARROW, Key.KEY_D, Pad.BUTTON_DPAD_RIGHT)
    - held(Key.KEY_LEFT_ARROW, Key.KEY_A, Pad.BUTTON_DPAD_LEFT)
    + lunarcade.gamepadAxis(Pad.JOYSTICK_LEFT_X)
  local y = held(Key.KEY_UP_ARROW, Key.KEY_W, Pad.BUTTON_DPAD_UP)
    - held(Key.KEY_DOWN_ARROW, Key.KEY_S, Pad.BUTTON_DPAD_DOWN)
    - lunarcade.gamepadAxis(Pad.JOYSTICK_LEFT_Y)
  local length = math.max(1, math.sqrt(x * x + y * y))
  return x / length, y / length
end

return controls
