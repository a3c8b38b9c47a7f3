"""cc.KeyCode. Games hard-code these numbers, so they are cocos2d-x's."""

import string

from lunarcade.core.keys import Key
from lunarcade.lua.declare import constants, lunarcade_api
from lunarcade.lua.host import LuaHost

# In order from 0. After a colon come the keys that send the code, if not the one of that name.
_CODES = f"""
    NONE: PAUSE SCROLL_LOCK:SCROLLLOCK PRINT SYSREQ BREAK ESCAPE BACKSPACE TAB BACK_TAB: RETURN:
    CAPS_LOCK:CAPSLOCK SHIFT:LSHIFT RIGHT_SHIFT:RSHIFT CTRL:LCTRL RIGHT_CTRL:RCTRL
    ALT:LALT,LOPTION RIGHT_ALT:RALT,ROPTION MENU HYPER:LWINDOWS,RWINDOWS,LCOMMAND,RCOMMAND
    INSERT HOME PG_UP:PAGEUP DELETE END PG_DOWN:PAGEDOWN
    LEFT_ARROW:LEFT RIGHT_ARROW:RIGHT UP_ARROW:UP DOWN_ARROW:DOWN NUM_LOCK:NUMLOCK
    KP_PLUS:NUM_ADD KP_MINUS:NUM_SUBTRACT KP_MULTIPLY:NUM_MULTIPLY KP_DIVIDE:NUM_DIVIDE
    KP_ENTER:NUM_ENTER KP_HOME: KP_UP: KP_PG_UP: KP_LEFT: KP_FIVE: KP_RIGHT: KP_END: KP_DOWN:
    KP_PG_DOWN: KP_INSERT: KP_DELETE: F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    SPACE EXCLAM:EXCLAMATION QUOTE:DOUBLEQUOTE NUMBER:HASH DOLLAR PERCENT CIRCUMFLEX:ASCIICIRCUM
    AMPERSAND APOSTROPHE LEFT_PARENTHESIS:PARENLEFT RIGHT_PARENTHESIS:PARENRIGHT ASTERISK PLUS
    COMMA MINUS PERIOD:PERIOD,NUM_DECIMAL,NUM_DELETE SLASH
    0:KEY_0,NUM_0,NUM_INSERT 1:KEY_1,NUM_1,NUM_END 2:KEY_2,NUM_2,NUM_DOWN 3:KEY_3,NUM_3,NUM_NEXT
    4:KEY_4,NUM_4,NUM_LEFT 5:KEY_5,NUM_5,NUM_BEGIN 6:KEY_6,NUM_6,NUM_RIGHT 7:KEY_7,NUM_7,NUM_HOME
    8:KEY_8,NUM_8,NUM_UP 9:KEY_9,NUM_9,NUM_PRIOR
    COLON SEMICOLON LESS_THAN:LESS EQUAL:EQUAL,NUM_EQUAL GREATER_THAN:GREATER QUESTION AT
    {" ".join(f"CAPITAL_{letter}:" for letter in string.ascii_uppercase)}
    LEFT_BRACKET:BRACKETLEFT BACK_SLASH:BACKSLASH RIGHT_BRACKET:BRACKETRIGHT UNDERSCORE GRAVE
    {" ".join(string.ascii_uppercase)}
    LEFT_BRACE:BRACELEFT BAR RIGHT_BRACE:BRACERIGHT TILDE:ASCIITILDE EURO: POUND: YEN: MIDDLE_DOT:
    SEARCH: DPAD_LEFT: DPAD_RIGHT: DPAD_UP: DPAD_DOWN: DPAD_CENTER: ENTER PLAY:
"""
_ALIASES = {"BACK": "ESCAPE", "LEFT_SHIFT": "SHIFT", "LEFT_CTRL": "CTRL", "LEFT_ALT": "ALT"}

_code_of_name: dict[str, int] = {}
_keys_of_code: dict[int, list[Key]] = {}
for _code, _entry in enumerate(_CODES.split()):
    _name, _colon, _keys = _entry.partition(":")
    _code_of_name[_name] = _code
    _keys_of_code[_code] = [Key[key] for key in (_keys if _colon else _name).split(",") if key]
_code_of_name.update({alias: _code_of_name[name] for alias, name in _ALIASES.items()})

CODE_OF_KEY: dict[int, int] = {key: code for code, keys in _keys_of_code.items() for key in keys}

constants("cc.KeyCode", _code_of_name, "KEY_")


@lunarcade_api.function("isKeyDown", mods=True)
def is_key_down(host: LuaHost, code: int) -> bool:
    """Return whether the key with a cc.KeyCode is held now."""
    return any(map(host.director.input.is_key_down, _keys_of_code.get(code, ())))
