import numpy as np
import pytest

from lunarcade import AssetError, audio, preload
from lunarcade.assets import sounds
from lunarcade.assets.files import arcade_resources
from lunarcade.assets.library import current_assets
from support.sounds import RATE, hertz_of, level, tone, wav

pytestmark = pytest.mark.usefixtures("game")


def shipped(name):
    return (arcade_resources() / "assets" / "sounds" / name).read_bytes()


@pytest.mark.parametrize(
    ("bits", "floats", "rate"),
    [
        (8, False, 8000), (16, False, 11_025), (24, False, 96_000), (32, False, 44_100),
        (32, True, 48_000), (64, True, 12_345),
    ],
)  # fmt: skip
def test_every_kind_of_wav_keeps_its_pitch_length_and_sides(add, speaker, bits, floats, rate):
    left, right = tone(0.5, 440, rate), tone(0.5, 660, rate)
    for name, samples, heard in ("a", left, [440, 440]), ("b", np.c_[left, right], [440, 660]):
        playback = audio.play(add(f"{name}.wav", wav(samples, rate, bits, floats)))
        mixed = speaker.hear(0.6)[: RATE // 2]
        assert [hertz_of(side) for side in mixed.T] == heard
        assert mixed.std() == pytest.approx(0.5 / 2**0.5, rel=0.05)
        assert playback.sound.duration == pytest.approx(0.5, abs=0.001)


def test_an_ogg_and_an_mp3_of_one_sound_agree_whatever_they_are_called(add):
    ogg, mp3 = (
        audio.load(add(f"é 音 {kind}.WAV", shipped(f"laser1.{kind}")))._samples[:, 0]
        for kind in ("ogg", "mp3")
    )
    spectra = [np.abs(np.fft.rfft(samples, 2 * RATE)) for samples in (ogg, mp3)]
    assert len(ogg) == pytest.approx(len(mp3), abs=RATE / 10)
    assert np.corrcoef(spectra)[0, 1] > 0.95


def test_long_music_is_streamed_and_can_seek(speaker):
    music = audio.play_music(":resources:music/funkyrobot.mp3")
    assert music.sound.duration > 60
    assert music.sound._bytes_held == 0
    straight = speaker.hear(2.5)[2 * RATE + 480 :]
    music.position = 2
    assert straight.std() > 0.01
    assert speaker.hear(0.5)[480:] == pytest.approx(straight, abs=1e-3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged or not a sound"),
        (b"<html>Not found</html>", "damaged or not a sound"),
        (level(1)[:30], "damaged or not a sound"),
        (level(1)[:1000], "cut short"),
        (wav([0.1], rate=0), "damaged or not a sound"),
        (shipped("laser1.ogg")[:2000], "damaged or not a sound"),
        (shipped("laser1.ogg")[:12_000], "cut short"),
        (b"OggS" + bytes(24) + b"OpusHead" + bytes(99), "is Opus; use WAV"),
        (b"MThd" + bytes(99), "is MIDI"),
        (b"\0\0\0 ftypM4A " + bytes(99), "is AAC"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_by_name(add, content, cause):
    with pytest.raises(AssetError, match=rf"'bad\.ogg'.*{cause}"):
        audio.play(add("bad.ogg", content))


def test_a_wav_written_to_a_pipe_has_no_length_and_plays(add):
    content = bytearray(level(0.5))
    content[4:8] = content[40:44] = b"\xff" * 4
    assert audio.load(add("piped.wav", content)).duration == 0.5


def test_sizes_are_bounded(add, monkeypatch):
    assert audio.load(add("slow.wav", wav(np.zeros(50_000), rate=100)))._bytes_held == 0
    monkeypatch.setattr(sounds, "MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(AssetError, match=r"'big\.wav' is larger than 1 MiB"):
        audio.load(add("big.wav", level(13)))


def test_the_wrong_letter_case_finds_a_sound_with_one_warning(caplog):
    assert [audio.load("ONE.wav").duration for _ in range(2)] == [1, 1]
    assert caplog.messages == ["'ONE.wav' is really spelt 'one.wav'"]


def test_preloading_takes_sounds_by_name_and_by_folder(game, add, tick):
    (game._folder / "assets" / "level").mkdir()
    add("level/a.WAV", level(0.1)), add("level/b.ogg", b"damaged")
    job = preload(["one.wav", "box.png", "level"])
    assert [tick() or job.progress for _ in range(3)] == [0.25, 0.5, 0.75]
    with pytest.raises(AssetError, match=r"level/b\.ogg"):
        tick()
    current_assets().locate("level/a.WAV", "sound").unlink()
    assert audio.play("level/a.WAV").is_playing
    with pytest.raises(AssetError, match=r"no sound 'none\.mp3'"):
        preload("none.mp3")


@pytest.mark.parametrize("kind", ["ogg", "mp3", "wav"])
def test_a_stream_gives_the_samples_of_the_decoded_file_from_any_place(
    add, speaker, monkeypatch, kind
):
    whole = audio.load(f":resources:sounds/laser1.{kind}")
    monkeypatch.setattr(sounds, "MAX_DECODED_SECONDS", 0)
    stream = audio.play(add(f"stream.{kind}", shipped(f"laser1.{kind}")))
    assert stream.sound.duration == pytest.approx(whole.duration, abs=0.001)
    for row in 3000, 0, len(whole._samples) - 2000:
        stream.position = row / RATE
        heard = np.clip(speaker.mixer.mix(1500)[480:], -1, 1)
        assert heard == pytest.approx(whole._samples[row + 480 : row + 1500], abs=0.02)
    stream.position = whole.duration - 1e-6
    assert not speaker.mixer.mix(1500)[480:].any()
