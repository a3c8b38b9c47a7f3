import pytest

from support.lua import scene_file
from support.sounds import Speaker, level

ENGINES = (
    "simple, engine, audio = cc.SimpleAudioEngine:getInstance(), ccexp.AudioEngine, lunarcade.audio"
)


@pytest.fixture(autouse=True)
def _sounds(lua):
    lua.write("assets/one.wav", level(1))
    lua.write("assets/two.wav", level(2))
    lua(ENGINES)


def test_a_playback_can_be_steered_and_answers_after_its_end(lua):
    lua(
        's = audio.play("two.wav", { volume = 0.5, pitch = 2, onFinish = function() print("end") end })'
    )
    lua("s:fadeTo(1, 1)")
    lua.tick(0.5)
    assert (
        lua("print(s:getPosition(), s:getVolume(), s:getDuration(), #audio.playing())")
        == "1 0.75 2 1"
    )
    assert (
        lua("audio.playing()[1]:pause() print(s:isPlaying(), s:isPaused()) s:resume()")
        == "false true"
    )
    assert lua.tick(0.5) == "end"
    assert lua("s:stop() print(s:isDone(), s:getName(), audio.music())") == "true two.wav nil"


def test_a_scenes_constructor_plays_for_that_scene(lua):
    body = 'function S:ctor() audio.playMusic("two.wav") audio.play("one.wav", { loop = true, keep = true }) end'
    lua.write("scenes/level.lua", scene_file(body))
    lua('director:replaceScene(lunarcade.scene("level"))')
    lua.tick(times=2)
    assert (
        lua("print(audio.music():isPlaying()) director:replaceScene(cc.Scene:create())") == "true"
    )
    lua.tick()
    assert [sound.name for sound in lua.game.audio.playing] == ["one.wav"]


def test_a_sound_goes_with_a_node_that_is_freed_without_ever_running(lua):
    lua('s = audio.play("one.wav", { loop = true, owner = cc.Node:create() })')
    lua.tick()
    assert lua("print(s:isDone())") == "true"


def test_a_task_can_wait_for_a_sound(lua):
    lua(
        'lunarcade.startTask(scene, function() print(lunarcade.waitForSound(audio.play("one.wav"))) end)'
    )
    assert [lua.tick(0.5) for _ in range(2)] == ["", "true"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('audio.play("one.wav", { loops = true })', "there is no option 'loops'"),
        ('audio.play("on.wav")', "no sound 'on.wav'; did you mean 'one.wav'"),
        ('audio.setVolume(1, "sfx")', "a group is 'master', 'effects' or 'music'"),
        ('simple:playEffect("box.png")', "the sound 'box.png' is damaged or not a sound"),
        ("engine:play2d()", "ccexp.AudioEngine:play2d: argument 1 (file)"),
    ],
)
def test_a_mistake_is_named_with_its_line(lua, code, message):
    error = lua.fails(f"{code}\nprint()")
    assert error.startswith("snippet.lua:1:")
    assert message in error


def test_the_cc_engines_play_on_through_a_change_of_scene(lua):
    speaker = Speaker(lua.game)
    lua("""
        simple:setMusicVolume(0.5) simple:playMusic("two.wav", true)
        simple:setEffectsVolume(0.5) simple:playEffect("one.wav", false, 1, -1, 0.5)
        engine:play2d("one.wav", false, 0.1)
        director:replaceScene(cc.Scene:create())
    """)
    lua.tick()
    assert speaker.level() == (0.2125, 0.15)
    lua("simple:stopAllEffects()")
    assert speaker.level() == (0.15, 0.15)
    lua("engine:stopAll()")
    assert speaker.level() == (0.125, 0.125)


def test_simple_music_pauses_ends_and_rewinds(lua):
    state = "print(simple:isMusicPlaying(), simple:willPlayMusic())"
    assert lua(state) == "false false"
    assert lua(f'simple:playMusic("one.wav") simple:pauseMusic() {state}') == "false true"
    lua.tick(2)
    assert lua(f"simple:resumeMusic() {state}") == "true true"
    lua.tick(1)
    assert lua(f"{state} simple:rewindMusic() {state}") == "false true true true"
    assert lua(f"simple:stopMusic(true) simple:rewindMusic() {state}") == "false false"


def test_simple_effects_are_steered_by_id(lua):
    lua('a, b = simple:playEffect("one.wav", true), simple:playEffect("two.wav")')
    a, b = lua.game.audio.playing
    lua("simple:pauseAllEffects() simple:resumeEffect(b) simple:stopEffect(999)")
    assert (a.is_paused, b.is_playing) == (True, True)
    lua("simple:stopEffect(b) simple:resumeAllEffects()")
    assert (a.is_playing, b.done) == (True, True)
    lua('simple:unloadEffect("one.wav")')
    assert a.done
    code = "simple:setMusicVolume(-3) print(simple:getMusicVolume()) cc.SimpleAudioEngine:destroyInstance()"
    assert lua(f"{code} print(cc.SimpleAudioEngine:sharedEngine():getMusicVolume())") == "0 1"


def test_the_new_engine_reports_state_and_calls_back(lua):
    state = "print(engine:getState(id), engine:getCurrentTime(id), engine:getDuration(id), engine:getVolume(id))"
    lua('id = engine:play2d("two.wav", true, 7) engine:setLoop(id, false)')
    lua("engine:setFinishCallback(id, function(n, file) print(n == id, file) end)")
    assert lua(f"engine:setCurrentTime(id, 1.5) engine:pause(id) {state}") == "2 1.5 2 1"
    lua("engine:resumeAll()")
    assert lua.tick(0.5) == "true two.wav"
    assert lua(state) == "-1 0 -1 0"
    assert lua('engine:preload("one.wav", print) engine:preload("none.wav", print)') == "true false"


def test_the_new_engine_keeps_to_its_limits_and_profiles(lua):
    lua("""
        profile = ccexp.AudioProfile:new()
        profile.name, profile.maxInstances, profile.minDelay = "shots", 2, 0.25
        function try(p) print(engine:play2d("two.wav", false, 1, p) ~= cc.AUDIO_INVAILD_ID) end
    """)
    assert [lua("try(profile) try(profile)") + lua.tick(0.25) for _ in range(3)] == [
        "true false", "true false", "false false",
    ]  # fmt: skip
    assert (
        lua('print(engine:getProfile(1).name, engine:getProfile("shots") == profile)')
        == "shots true"
    )
    assert (
        lua("print(engine:setMaxAudioInstance(33), engine:setMaxAudioInstance(3)) try() try()")
        == "false true true false"
    )
    assert lua("engine:setEnabled(false) try() print(engine:getPlayingAudioCount())") == "false 0"
