import io
import zipfile

import numpy as np
import pytest

from lunarcade import audio
from support.mods import mod
from support.sounds import Speaker, level, wav

SOUNDS = {"assets/game.wav": level(1)}
OWN = {"assets/own.wav": level(1, 0.125)}


def test_a_mod_reaches_only_its_own_sounds_and_they_stop_when_it_is_unloaded(play):
    main = """
        mod.on("go", function()
          local simple = cc.SimpleAudioEngine:getInstance()
          lunarcade.audio.stopAll() simple:stopMusic() simple:stopEffect(1) simple:stopEffect(2)
          lunarcade.audio.setVolume(0.5)
          simple:playMusic("own.wav", true)
          print(#lunarcade.audio.playing())
        end)
    """
    game = play(SOUNDS, mod("m", main, files=OWN))
    speaker = Speaker(game.game)
    with game.director._as_current():
        audio.play_music("game.wav"), audio.play("game.wav")
        game.emit("go")
        assert (game.printed(), speaker.level()[0]) == ("1", 0.5625)
        audio.set_volume(0, "music")  # the player's choice binds the mod
        assert speaker.level()[0] == 0.25
        audio.set_volume(1, "music")
    game.disable("m")
    game.tick()
    assert (speaker.level()[0], game.reports) == (0.5, [])


def test_effects_make_room_for_each_other_but_too_many_loops_cost_the_mod(play):
    main = 'for _ = 1, 40 do lunarcade.audio.play("own.wav", { loop = %s }) end'
    game = play(mod("shots", main % "false", files=OWN), mod("loops", main % "true", files=OWN))
    assert game.states() == {"shots": "enabled", "loops": "failed"}
    assert "over its budget of 16 sounds at once" in game.reports[0]
    assert len(game.game.audio.playing) == 16


def test_an_error_in_a_sounds_callback_is_the_mods(play):
    main = 'lunarcade.audio.play("own.wav", { onFinish = function() error("oops") end })'
    game = play(mod("m", main, files=OWN))
    game.tick(61)
    assert "failed in a sound's callback" in game.reports[0]


def test_a_damaged_override_costs_the_mod_and_the_game_plays_its_own(play):
    game = play(SOUNDS, mod("m", files={"assets/game.wav": b"damaged"}))
    with game.director._as_current():
        assert audio.play("game.wav").sound.duration == 1
    assert "the sound 'game.wav' is damaged" in game.reports[0]


def test_music_streams_from_a_zip(play):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("mod.toml", 'id = "m"\nversion = "1"')
        archive.writestr("assets/game.wav", wav(np.full(11 * 8000, 0.5), 8000))
    game = play(SOUNDS, {"mods/m.zip": packed.getvalue()})
    speaker = Speaker(game.game)
    with game.director._as_current():
        audio.play_music("game.wav")
    assert speaker.level() == (0.5, 0.5)


@pytest.mark.parametrize(
    "code",
    [
        'lunarcade.saves.get("best")',
        'lunarcade.saves.slot("main")',
        'cc.UserDefault:getIntegerForKey("best")',
        'cc.UserDefault:setIntegerForKey("best", 0)',
        "cc.UserDefault:getInstance():getXMLFilePath()",
        'lunarcade.saves.set("best", 0)',
    ],
)
def test_a_mod_gets_neither_the_games_saves_nor_user_default(play, code):
    game = play(mod("m", code))
    assert "not available to mods" in game.reports[0]
