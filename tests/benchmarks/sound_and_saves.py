"""Time the mixer against real time, beside a busy game, and a save in every frame.

python tests/benchmarks/sound_and_saves.py
"""

import tempfile
import time
from pathlib import Path

from lunarcade import Game, audio
from lunarcade.assets.sounds import RATE
from lunarcade.audio.mixer import Mixer
from lunarcade.backend.audio import PERIOD_MILLISECONDS, PERIODS, open_device
from lunarcade.saves import store

EFFECT, MUSIC = ":resources:sounds/laser1.ogg", ":resources:music/funkyrobot.mp3"
SECONDS, FRAMES = 3, 2000


def sound(game, effects, pitch):
    """Mix on a device's thread while the game's thread never lets go of the GIL by itself."""
    times = []

    def open_null(mixer):
        def mix(count):
            started = time.perf_counter()
            rows = Mixer.mix(mixer, count)
            times.append((time.perf_counter() - started, count / RATE))
            return rows

        mixer.mix = mix
        return open_device(mixer, "Benchmark", ["NULL"])

    game.audio._open_device = open_null
    audio.play_music(MUSIC)
    for _ in range(effects):
        audio.play(EFFECT, loop=True, pitch=pitch)
    times.clear()
    end = time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        pass
    spent, heard = zip(*times, strict=True)
    print(
        f"music and {effects} effects at pitch {pitch}: mixing takes {sum(spent) / sum(heard):.3f} "
        f"of real time, and at worst {max(spent) * 1000 / (PERIODS * PERIOD_MILLISECONDS):.2f} "
        "of the device's buffer"
    )


def saves(game):
    def per_frame(work, frames):
        started = time.perf_counter()
        for frame in range(frames):
            work(frame)
            game.director.tick(1 / 60)
        return (time.perf_counter() - started) / frames * 1e6

    data = {f"key {n}": n for n in range(1000)}
    game.saves.update(data)
    path = game.saves.path.with_name("direct.json")
    idle = per_frame(lambda frame: None, FRAMES)
    saving = per_frame(lambda frame: game.saves.set("frame", frame), FRAMES) - idle
    direct = per_frame(lambda frame: store.write(path, store.serialise(store.Saved(1, data))), 200)
    print(
        f"a value set in every frame, among 1,000: {saving:.0f} us a frame, "
        f"{saving / (direct - idle):.3f} of writing the file in every frame"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scenes").mkdir()
        Path(folder, "game.toml").write_text('entry = "main"')
        Path(folder, "scenes", "main.py").write_text(
            "import lunarcade\nclass Main(lunarcade.Scene): pass"
        )
        for measure, *args in (
            (sound, 8, 1),
            (sound, 63, 1),
            (sound, 16, 4),
            (sound, 63, 1.5),
            (saves,),
        ):
            with Game(folder, save_dir=folder) as game, game.director._as_current():
                game.start()
                measure(game, *args)


if __name__ == "__main__":
    main()
