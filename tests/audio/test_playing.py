"""What a game can tell of its sounds, with no device."""

import math

import pytest

from lunarcade import LunarcadeError, Node, Scene, audio, transitions
from lunarcade.audio.desk import GAME_VOICES
from support.sounds import wav


def test_a_sound_ends_in_the_frame_that_its_length_is_reached(game, tick):
    finished = []
    sound = audio.play("half.wav", on_finish=lambda: finished.append(game.director.frame_count))
    tick(1 / 60, 29)
    assert (sound.is_playing, sound.position) == (True, pytest.approx(29 / 60))
    tick(1 / 60, 3)
    assert (sound.done, finished, game.audio.playing) == (True, [30], [])
    assert game.audio.played == ["half.wav"]


def test_the_frame_that_starts_a_sound_does_not_count(game, tick):
    game.director.running_scene.schedule_once(lambda dt: audio.play("half.wav"), 0)
    while not game.audio.played:
        tick(5)
    assert [sound.position for sound in game.audio.playing] == [0]


def test_loop_pitch_pause_and_seek_move_the_position(tick):
    sound = audio.play("one.wav", loop=True, pitch=2)
    tick(0.625)
    assert sound.position == 0.25
    sound.pause()
    tick(0.1)
    assert (sound.position, sound.is_playing, sound.is_paused) == (0.25, False, True)
    sound.resume()
    sound.position, sound.loop = 0.75, False
    tick(0.125)
    assert sound.done


def test_sound_goes_on_while_the_game_is_paused_or_slowed(game, tick):
    sound = audio.play("one.wav")
    game.director.time_scale = 0.1
    tick(0.25)
    game.director.pause()
    tick(0.25)
    assert sound.position == 0.5


def test_a_fade_is_even_and_a_faded_stop_calls_nobody_back(tick):
    finished = []
    sound = audio.play("two.wav", on_finish=lambda: finished.append(1))
    sound.fade_to(0, 1)
    tick(0.25)
    assert sound.volume == 0.75
    sound.stop(fade=0.5)
    tick(0.25)
    sound.stop(fade=10)  # cannot put the end off
    assert sound.is_playing
    tick(0.25)
    assert (sound.done, finished) == (True, [])


def test_a_task_can_await_a_sound(game, tick):
    results = []

    async def story():
        results.append(await audio.play("half.wav"))
        results.append(await audio.play("two.wav"))

    game.director.running_scene.start_task(story())
    tick(0.25, 4)
    audio.stop_all()
    tick()
    assert results == [True, False]


def test_a_callback_that_raises_stops_no_other_sound(game, tick):
    audio.play("half.wav", on_finish=lambda: 1 / 0)
    audio.play("half.wav", on_finish=lambda: audio.play("one.wav"))
    with pytest.raises(ZeroDivisionError):
        tick(0.5)
    assert [sound.name for sound in game.audio.playing] == ["one.wav"]


def test_an_empty_sound_ends_even_if_it_loops(add, tick):
    sound = audio.play(add("empty.wav", wav([])), loop=True)
    tick()
    assert sound.done


class Noisy(Scene):
    def __init__(self, when):
        super().__init__()
        self.when = when
        self.note("init")

    def note(self, moment):
        if moment == self.when:
            self.sound = audio.play("one.wav", loop=True)

    def on_enter(self):
        self.note("enter")

    def on_update(self, dt):
        self.note("update")
        self.when = None


@pytest.mark.parametrize("when", ["init", "enter", "update"])
@pytest.mark.parametrize("fade", [None, transitions.Fade(0.5)])
def test_a_sound_lasts_until_the_cleanup_of_the_scene_that_played_it(game, tick, when, fade):
    director = game.director
    director.replace_scene(scene := Noisy(when), fade)
    tick(0.25, 5)
    director.push_scene(Scene())
    tick()
    assert scene.sound.is_playing
    director.remove_scene(scene)
    tick()
    assert scene.sound.done


def test_a_sound_does_not_pass_to_a_scene_that_arrives_in_the_same_frame(game, tick):
    before = audio.play("one.wav")
    game.director.replace_scene(Scene())
    after, kept = audio.play("one.wav"), audio.play("one.wav", keep=True)
    tick()
    assert (before.done, after.done, kept.is_playing) == (True, True, True)


def test_a_node_can_own_a_sound(game):
    ship = game.director.running_scene.add_child(Node())
    engine = audio.play("one.wav", loop=True, owner=ship)
    ship.remove_from_parent()
    assert engine.done
    assert audio.play("one.wav", owner=ship).done
    assert ship._own_attachments == ()


def test_kept_music_goes_on_through_scenes_and_is_not_restarted(game, tick):
    music = audio.play_music("two.wav", keep=True)
    game.director.replace_scene(Scene())
    tick(0.5)
    assert audio.play_music("two.wav", keep=True) is music is game.audio.music
    assert music.position == 0.5


def test_an_overlay_that_asks_for_the_same_track_does_not_take_it_away(game, tick):
    music = audio.play_music("two.wav")
    game.director.push_scene(Scene())
    tick()
    audio.play_music("two.wav")
    game.director.pop_scene()
    tick()
    assert music.is_playing


def test_a_new_track_replaces_the_old_but_a_missing_one_does_not(tick):
    old = audio.play_music("two.wav")
    with pytest.raises(LunarcadeError, match=r"no sound 'on\.wav'; did you mean 'one\.wav'"):
        audio.play_music("on.wav")
    new = audio.play_music("one.wav", fade=0.5)
    assert (old.is_playing, audio.music()) == (True, new)
    tick(0.5)
    assert audio.playing() == [new]


@pytest.mark.parametrize("how", ["end", "restart"])
def test_everything_stops_with_the_game(game, tick, how):
    music = audio.play_music("two.wav", keep=True)
    getattr(game.director, how)()
    tick()
    assert music.done


def test_at_the_limit_the_oldest_effect_gives_way_but_no_loop_does():
    loop, first = audio.play("one.wav", loop=True), audio.play("one.wav")
    for _ in range(GAME_VOICES - 1):
        audio.play("one.wav", loop=True)
    assert (loop.done, first.done, audio.play("one.wav").done) == (False, True, True)
    assert audio.play_music("two.wav").is_playing
    assert len(audio.playing()) == GAME_VOICES


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"volume": math.nan}, "a volume is a number from 0 to 1"),
        ({"pitch": "high"}, "a pitch is a number"),
        ({"fade": -1}, "a fade"),
        ({"owner": "me"}, "owner is a node"),
        ({"on_finish": lambda sound: None}, "on_finish is called with"),
    ],
)
def test_a_wrong_option_is_refused_and_plays_nothing(game, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        audio.play("one.wav", **options)
    assert game.audio.played == []


pytestmark = pytest.mark.usefixtures("game")
