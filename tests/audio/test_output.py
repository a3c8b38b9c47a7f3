"""What reaches the speakers."""

import sys
import threading

import numpy as np
import pytest

from lunarcade import audio
from lunarcade.audio.mixer import BLOCK, Mixer
from lunarcade.backend.audio import open_device
from support.sounds import RATE, hertz_of, level, tone, wav

pytestmark = pytest.mark.usefixtures("game")


def test_sounds_add_up_sample_by_sample_whatever_the_device_asks_for(add, speaker):
    first, second = tone(0.1, 440), tone(0.05, 1000)
    audio.play(add("a.wav", wav(first, bits=32, floats=True)))
    audio.play(add("b.wav", wav(second, bits=32, floats=True)), volume=0.5)
    heard = np.concatenate([speaker.mixer.mix(count) for count in (1, 239, 241, 882, 4000)])
    expected = np.zeros(len(heard))
    expected[: len(first)] += first
    expected[: len(second)] += second / 2
    assert heard == pytest.approx(np.c_[expected, expected], abs=1e-6)


def test_volumes_multiply_and_pan_lowers_the_far_side(speaker):
    sound = audio.play("two.wav", volume=0.5, pan=0.5)
    assert speaker.level() == (0.0625, 0.125)
    audio.set_volume(0, "music")
    audio.set_volume(0.8)
    audio.set_volume(0.5, "effects")
    sound.pan = -1
    assert speaker.level() == (0.05, 0)


def test_the_sum_is_clipped_and_holds_only_numbers(add, speaker):
    junk = np.resize([np.nan, np.inf, -np.inf], 11 * 8000)
    audio.play(add("junk.wav", wav(junk, 8000, 32, floats=True)))
    assert np.abs(speaker.hear(0.1)).max() <= 1
    audio.stop_all()
    for _ in range(6):
        audio.play("one.wav")
    assert speaker.level() == (1, 1)


@pytest.mark.parametrize("pitch", [0.125, 0.5, 1.5, 8])
def test_pitch_changes_the_note_and_the_length_smoothly(add, speaker, pitch):
    audio.play(add("a.wav", wav(tone(pitch / 2, 400))), pitch=pitch)
    heard = speaker.hear(0.6)[:, 0]
    ideal = tone(0.5, 400 * pitch)
    assert hertz_of(heard[: len(ideal)]) == 400 * pitch
    assert heard[: len(ideal) - 16] == pytest.approx(ideal[:-16], abs=0.002)
    assert not heard[len(ideal) + 16 :].any()


@pytest.mark.parametrize("rows", [1, 100, 1000, 11 * RATE])
def test_a_loop_has_no_gap(add, speaker, rows):
    samples = np.linspace(0.1, 0.9, rows)
    sound = audio.play(add("a.wav", wav(samples, bits=32, floats=True)), loop=True)
    sound.position = (start := max(rows - 1500, 0)) / RATE
    expected = samples[np.arange(start, start + 3000) % rows]
    assert speaker.mixer.mix(3000)[BLOCK:, 0] == pytest.approx(expected[BLOCK:], abs=1e-6)


def test_pause_resume_and_stop_do_not_click(speaker, tick):
    sound = audio.play("two.wav")
    heard, levels = [], []
    for step in tick, sound.pause, tick, sound.resume, sound.stop:
        step()
        heard.append(speaker.hear(0.1)[:, 0])
        levels.append(heard[-1][-1])
    assert levels == [0.25, 0, 0, 0.25, 0]
    assert np.abs(np.diff(np.concatenate(heard))).max() < 0.002
    tick()
    assert speaker.mixer._voices == ()


def test_tracks_cross_over(add, speaker, tick):
    audio.play_music("two.wav")
    audio.play_music(add("loud.wav", level(2, 0.75)), fade=1)
    levels = [speaker.level()[0]]
    for _ in range(4):
        tick(0.25)
        levels.append(speaker.level()[0])
    assert levels == [0.25, 0.375, 0.5, 0.625, 0.75]


def test_a_sound_keeps_the_devices_time_until_the_device_goes(speaker, tick):
    sound = audio.play("two.wav")
    speaker.hear(0.5)
    tick(0.01)
    assert sound.position == 0.5
    tick(0.25, 3)
    assert sound.position == 0.5
    tick(0.25, 6)
    assert sound.done


def test_a_stream_whose_file_goes_is_reported_and_the_rest_plays_on(game, add, speaker, caplog):
    audio.play_music(add("long.wav", wav(np.zeros(11 * 8000), 8000)))
    audio.play("one.wav")
    (game._folder / "assets" / "long.wav").unlink()
    assert speaker.level() == (0.25, 0.25)
    assert "'long.wav' cannot be decoded" in caplog.text


def test_the_first_sound_opens_the_device_and_the_games_end_closes_it(game, speaker, tick):
    tick()
    assert speaker.mixer is None
    audio.play("one.wav")
    game.director.end()
    tick()
    assert speaker.closed


def test_a_real_device_thread_plays_a_sound_to_its_end(game, add, tick):
    heard, enough = [], threading.Event()

    def open_null(mixer):
        def mix(count):
            heard.append(Mixer.mix(mixer, count))
            if any(rows.any() for rows in heard) and not heard[-1].any():
                enough.set()
            return heard[-1]

        mixer.mix = mix
        return open_device(mixer, "Test", ["NULL"])

    game.audio._open_device = open_null
    sound = audio.play(add("short.wav", level(0.05)))
    assert enough.wait(30)
    tick()
    assert sound.done
    assert np.concatenate(heard)[:, 0].sum() == 0.25 * round(0.05 * RATE)


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_with_no_device_nothing_is_printed(tmp_path, monkeypatch, capfd):
    (tmp_path / "alsa.conf").write_text("")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    assert open_device(Mixer(), "Test", ["ALSA"]) is None
    assert capfd.readouterr() == ("", "")
