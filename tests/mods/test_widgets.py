import pytest

from lunarcade import GamepadButton, Key, Menu, MenuItemLabel
from support.hands import Hands
from support.mods import mod

BUTTON = """
mod.onLayer("hud", function(layer)
  local button = lunarcade.button("Go", function() %s end)
  button:setPosition(100, 50)
  layer:addChild(button)
end)
"""


def test_a_mods_button_works_by_pad_and_goes_with_the_mod(play):
    game = play(mod("m", BUTTON % "print('pressed')"))
    game.tick()
    Hands(game.director).tap(GamepadButton.A, GamepadButton.A)
    assert game.printed().endswith("pressed")
    game.disable("m")
    game.tick()
    Hands(game.director).tap(GamepadButton.A, GamepadButton.A)
    assert (game.tick(), game.reports) == ("", [])


def test_an_error_in_a_mods_button_fails_only_the_mod(play):
    game = play(mod("m", BUTTON % "error('broken')"))
    game.tick()
    Hands(game.director).tap(Key.ENTER, Key.ENTER, Key.ENTER)
    assert (game.states(), game.stack()) == ({"m": "failed"}, ["main"])


def test_a_mod_that_uses_the_keyboard_leaves_the_games_menu_working(play):
    listen = """cc.Director:getInstance():getEventDispatcher()
        :addEventListenerWithFixedPriority(cc.EventListenerKeyboard:create(), 1)"""
    game, fired = play(mod("m", listen)), []
    game.hud().add_child(Menu(MenuItemLabel("Play", fired.append), position=(100, 50)))
    Hands(game.director).tap(Key.ENTER, Key.ENTER)
    assert (len(fired), game.reports) == (1, [])


def test_copies_of_widgets_are_charged(play):
    code = "local all, one = {}, ccui.Widget:create() for n = 1, 2001 do all[n] = one:clone() end"
    assert "budget" in play(mod("m", code)).reports[0]


@pytest.mark.parametrize("size", ["0/0", "1/0", "-5", "1e-320", "1e300"])
def test_no_size_of_a_mods_widget_stops_the_game(play, renderer, size):
    code = f"""
        mod.onLayer("hud", function(layer)
          local list = ccui.ListView:create()
          list:setContentSize(200, 100)
          layer:addChild(list)
          for _, widget in ipairs({{ lunarcade.button("A"), lunarcade.textField("B"),
              lunarcade.checkBox("C"), ccui.Slider:create(), ccui.ScrollView:create() }}) do
            widget:ignoreContentAdaptWithSize(false)
            widget:setContentSize(20, {size})
            list:addChild(widget)
            widget:requestFocus()
          end
        end)
    """
    game = play(mod("m", code))
    hands = Hands(game.director)
    hands.tap(Key.TAB, Key.DOWN, Key.ENTER, Key.UP, Key.RIGHT)
    hands.drag((10, 90), (10, 20), dt=0.1)
    renderer.capture(game.director)
    assert game.stack() == ["main"]
