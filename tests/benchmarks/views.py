"""What it costs to run an Arcade view as a scene. Run this with a display, or under xvfb-run."""

import statistics
import time

from lunarcade import Director
from lunarcade.backend.startup import open_window

ROUNDS, FRAMES = 7, 30


def main():
    director = Director()
    director.viewport.set_design((1280, 720))
    director.viewport.window_size = 1280, 720
    window = open_window(director, "views", vsync=False)
    window.lend()
    from arcade.examples.sprite_move_scrolling import GameView

    def as_a_scene():
        window.poll()
        director._run_frame(1 / 60, window.show_frame)

    def in_arcade():
        window.dispatch_events()
        alone.on_update(1 / 60)
        alone.on_draw()
        window.flip()

    def lending():
        for _ in range(2):  # as often as in a frame
            with window._host.lending(False):
                pass

    def milliseconds(frame):
        started = time.perf_counter()
        for _ in range(FRAMES):
            frame()
        window.ctx.finish()
        return (time.perf_counter() - started) / FRAMES * 1000

    hosted, alone = GameView(), GameView()
    hosted.setup()
    alone.setup()
    director.run_with_scene(hosted)
    rounds = []
    for _ in range(ROUNDS):
        with window._host.lending(False):
            plain = milliseconds(in_arcade)
        rounds.append((plain, milliseconds(as_a_scene), milliseconds(lending)))
    plain, scene, lent = map(statistics.median, zip(*rounds, strict=True))
    print(f"in Arcade {plain:.1f} ms, as a scene {scene:.1f} ms: {scene / plain:.2f}x")
    print(f"lending the window, which every game with Python pays for: {lent:.2f} ms a frame")


if __name__ == "__main__":
    main()
