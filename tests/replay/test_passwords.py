"""A recording is the same whichever password was typed, and still replays."""

import gzip
import json
import shutil
import textwrap

import pytest

from lunarcade import Game, Key
from lunarcade.play.player import Options, Player
from lunarcade.replay.file import Recording
from lunarcade.replay.recorder import Recorder
from lunarcade.testing import screenshots
from support.lua import scene_file
from support.mods import mod

SECRETS = "WiW9ml", "iq7JzK"
CLICK, SUBMIT = ("--click", "3:480,270"), ("--press", "40:ENTER")
LOGIN = """
import lunarcade as l

class Login(l.Scene):
    def __init__(self):
        super().__init__()
        self.field = self.add_child(l.ui.TextField(
            on_submit=self.submit, position=(480, 270), {options}))
        self.echo = self.add_child(l.Label(""))
        self.add_listener(l.KeyListener(self.press))
        {start}

    def press(self, event):
        if event.key == l.Key.F1:
            {f1}

    def on_update(self, dt):
        self.echo.text = self.field.text[::-1]

    def submit(self, field):
        print("got", field.text)
        {then}
        self.director.replace_scene(l.Scene())
"""


def login(options="password=True", start="", f1="pass", then=""):
    return {"scenes/main.py": LOGIN.format(options=options, start=start, f1=f1, then=then)}


def typed(text, start=10, step=4, key_lag=0):
    """Return the flags that type as a keyboard does: Shift, the key and the text."""
    flags = []
    for frame, character in zip(range(start, 1000, step), text, strict=False):
        flags += ["--press", f"{frame}:LSHIFT"] * character.isupper()
        flags += ["--press", f"{frame + key_lag}:{character}", "--type", f"{frame}:{character}"]
    return flags


def told(tape, flags, secrets=SECRETS):
    """Record each secret, check that the files are alike, and return what the replay prints."""
    bodies = []
    for secret in secrets:
        assert tape.record("--seed", 1, *flags(secret), frames=50) == 0, tape.err
        assert secret in tape.out
        bodies.append(tape.lines[1:])
    assert bodies[0] == bodies[1]
    assert tape.replay() == 0, tape.err
    return " ".join(tape.out.split())


@pytest.mark.parametrize("key_lag", [-1, 0, 1])
def test_neither_keys_nor_text_nor_checksums_tell(tape, key_lag):
    tape.write(login())
    assert told(tape, lambda s: (*CLICK, *typed(s, key_lag=key_lag), *SUBMIT)) == "got xxxxxx"


@pytest.mark.parametrize("key_lag", [-1, 0, 1])
def test_typing_may_start_with_the_click_and_end_with_the_focus(tape, key_lag):
    tape.write(login(start="self.field.on_change = lambda f: len(f.text) == 6 and f._submit()"))
    flags = lambda s: ("--click", "10:480,270", *typed(s, key_lag=key_lag))  # noqa: E731
    assert told(tape, flags) == "got xxxxxx"


def test_stand_ins_are_allowed_and_edits_repeat(tape):
    tape.write(login("password=True, allowed='123', max_length=5"))
    edits = "--press", "20:LSHIFT", "--press", "21:LEFT", "--press", "22:HOME"
    flags = lambda s: (  # noqa: E731
        *CLICK, "--type", "10:1a2b3123", *edits, "--press", "26:BACKSPACE",
        *typed(s + "a", start=28, step=3), *SUBMIT,
    )  # fmt: skip
    assert told(tape, flags, ["121", "332"]) == "got 333"


SWAP = (
    "old = self.field; self.field = self.add_child(l.ui.TextField(old.text, self.submit, "
    "password=not old.password)); old.remove_from_parent(); self.field.editing = True"
)


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("toggle", ["self.field.password ^= True", SWAP], ids=["set", "swap"])
def test_a_field_that_is_ever_hidden_is_secret_before_and_after(tape, hidden, toggle):
    tape.write(login(f"password={hidden}", f1=toggle))
    assert told(tape, lambda s: (*CLICK, *typed(s), "--press", "20:F1", *SUBMIT)) == "got xxxxxx"


def test_other_fields_and_keys_are_recorded_and_later_drift_is_seen(tape):
    name = "self.name_field = self.add_child(l.ui.TextField(position=(480, 400)))"
    files = login(start=name, then="print(self.name_field.text)")
    tape.write(files)
    flags = lambda s: (  # noqa: E731
        "--click", "2:480,400", *typed("Al", 3, 2), "--click", "9:480,270", *typed(s, 14), *SUBMIT,
        "--press", "45:W",
    )  # fmt: skip
    assert told(tape, flags) == "got xxxxxx Al" and ["key_down", Key.W] in tape.lines
    tape.write({"scenes/main.py": files["scenes/main.py"].replace("l.Scene())", "Login())")})
    assert tape.replay() == 1 and "drifts at frame 40" in tape.err


def test_a_password_that_the_next_scene_shows_is_in_no_checksum(tape):
    show = "s = l.Scene(); s.add_child(l.Label('Hi ' + field.text.upper()))"
    tape.write(login(then=f"{show}; return self.director.replace_scene(s)"))
    told(tape, lambda s: (*CLICK, *typed(s), *SUBMIT))


LUA_FIELDS = {
    "TextField": "f = ccui.TextField:create('password'); f:setPasswordEnabled(true)",
    "textField": "f = lunarcade.textField(); f:setPasswordEnabled(true)",
    "EditBox": "f = ccui.EditBox:create(cc.size(200, 40), ':resources:images/tiles/dirt.png')"
    "; f:setInputFlag(cc.EDITBOX_INPUT_FLAG_PASSWORD)",
}
LUA_REST = """
    f:setPosition(480, 270)
    self:addChild(f)
    self:runAction(cc.Sequence:create(cc.DelayTime:create(0.7), cc.CallFunc:create(function()
      print((f.getString or f.getText)(f))
    end)))
"""


@pytest.mark.parametrize("field", LUA_FIELDS.values(), ids=LUA_FIELDS)
@pytest.mark.parametrize("in_mod", [False, True])
def test_luas_fields(tape, field, in_mod):
    scene = scene_file(f"function S:onEnter() local {field} {LUA_REST} end")
    files = {"scenes/main.lua": scene_file() if in_mod else scene}
    tape.write(files | (mod("m", "") | {"mods/m/scenes/main.lua": scene} if in_mod else {}))
    assert told(tape, lambda s: (*CLICK, *typed(s))).endswith("xxxxxx")


@pytest.mark.parametrize("by_hand", [False, True])
def test_arcades_password_input(tape, by_hand):
    screenshots.renderer()
    scene = f"""
        import arcade, arcade.gui
        from arcade.gui.experimental import UIPasswordInput

        class Login(arcade.View):
            def on_show_view(self):
                self.ui = arcade.gui.UIManager()
                self.field = self.ui.add(UIPasswordInput(x=400, y=250, width=200))
                self.field.activate()
                {by_hand} or self.ui.enable()

            def on_text(self, text):
                {by_hand} and self.ui.on_text(text)

            def on_key_press(self, key, modifiers):
                if key == arcade.key.ENTER:
                    print(self.field.text)
                    self.window.show_view(Level(self))

            def on_draw(self):
                self.ui.draw()

        def Level(login):
            view = arcade.View()
            view.login = login
            return view
    """
    tape.write({"scenes/main.py": textwrap.dedent(scene)})
    assert told(tape, lambda s: (*typed(s), *SUBMIT, "--press", "45:W")) == "xxxxxx"
    assert ["key_down", Key.W] in tape.lines


def test_a_saved_password_that_a_field_is_given_leaves_the_saves(tape):
    start = "self.field.text = l.saves.get('pass', '')"
    tape.write(login(start=start, then="l.saves.set('pass', field.text)"))
    assert tape.run(*CLICK, "--type", '10:pa"ß', *SUBMIT, "--frames", 45) == 0
    assert tape.record(*CLICK, *SUBMIT, frames=45) == 0 and 'pa"ß' in tape.out
    saved = [content for content in Recording(tape.path).files.values() if b"pass" in content]
    assert [json.loads(content)["data"] for content in saved] == [{"pass": "xxxx"}]
    assert (tape.replay(), tape.out) == (0, "got xxxx\n")


def test_pasted_text_is_left_out(write_game, tmp_path):
    class Window:
        def get_clipboard_text(self):
            return game.director._witnessed("clipboard", "hunter2\n")

    game, options = Game(write_game(login()), save_dir=tmp_path), Options(True, 20)
    game.director.input._clipboard = Window()
    options.aids.append(Recorder(game, tmp_path / "run.rec"))
    options.script.click(3, (480, 270))
    options.script.press(10, Key.LCTRL)
    options.script.press(11, Key.V)
    assert Player(game, options).play() == 0
    text = gzip.decompress((tmp_path / "run.rec").read_bytes())
    assert b'["clipboard","xxxxxxx"]' in text and b"hunter" not in text
    assert text.index(b'["key_down",%d]' % Key.LCTRL) < text.index(b'["key_down",%d]' % Key.V)


@pytest.mark.parametrize("hidden", [True, False])
def test_the_file_is_clean_and_replays_at_the_moment_of_a_kill(tape, hidden):
    cut = tape.path.with_name("cut.rec")
    copy = f"__import__('shutil').copy({str(tape.path)!r}, {str(cut)!r})"
    change = f"lambda f: [setattr(f, 'password', True), {copy}, print(f.text)]"
    tape.write(login(f"password={hidden}, on_change={change}"))
    tape.record(*CLICK, "--press", "3:Q", "--type", "3:qz")
    text = Recording(cut)._text.partition(b"\n")[2]
    assert b"qz" not in text and b"key_down" not in text
    shutil.copy(cut, tape.path)
    assert (tape.replay(), tape.out) == (0, "xx\n") and "cut off" in tape.err


def test_a_later_run_that_takes_the_name_keeps_it(tape):
    take = f"p = __import__('pathlib').Path({str(tape.path)!r}); p.rename(p.with_name('old.rec'))"
    tape.write(login("", f1=f"{take}; p.write_text('later'); self.field.password = True"))
    assert tape.record(*CLICK, "--type", "5:qz", "--press", "8:F1") == 0
    old = Recording(tape.path.with_name("old.rec"))
    assert tape.path.read_text() == "later" and old.length == 10 and b'"xx"' in old._text
