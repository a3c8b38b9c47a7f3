"""A scene, played by the engine's own loop: `on_lunarcade.py GAME VM SCENE COUNT`."""

import sys
import tempfile
import time

from conversation import STEP, converse

from lunarcade import Game, Sprite
from lunarcade.core.lifecycle import parents_first
from lunarcade.game.aid import Aid
from lunarcade.play.player import Options, Player

folder, vm, scene, count = sys.argv[1:]


class Stopwatch(Aid):
    def open(self, window):
        from lunarcade.backend import quads

        self._window, self._talk, self._in_driver = window, None, 0
        self._started = time.thread_time()
        # All but these counts as before the driver.
        for owner, name in (
            (quads, "upload"),
            (window.renderer.trees._caller, "draw"),
            (type(window.ctx.screen), "clear"),
            (window, "flip"),
        ):
            setattr(owner, name, self._timed(getattr(owner, name)))

    def _timed(self, call):
        def timed(*args, **options):
            started = time.thread_time()
            call(*args, **options)
            self._in_driver += time.thread_time() - started

        return timed

    def before_frame(self, dt):
        return STEP

    def after_frame(self):
        before = time.thread_time() - self._started - self._in_driver
        self._window.ctx.finish()
        if self._talk is not None:
            settled = game.director.frame_count > 3
            if scene == "still" and settled and self._window.renderer.trees.uploads:
                sys.exit("a frame of still sprites was recomputed and uploaded")
            self._talk.send(before)
        elif game.director.frame_count == 1:
            args = {"count": int(count)} if int(count) else None
            game.director.replace_scene(game.scene(scene, args))
        else:
            self._talk = converse(self._centres, self._picture)
            next(self._talk)
        self._started, self._in_driver = time.thread_time(), 0

    def _centres(self):
        nodes = parents_first(game.director.running_scene)
        return (node.to_world((1, 1)) for node in nodes if isinstance(node, Sprite))

    def _picture(self):
        with self._window._host.lending(False):
            return self._window.renderer.capture(game.director)


with tempfile.TemporaryDirectory() as saves:
    game = Game(folder, lua=vm, seed=1, save_dir=saves)
    sys.exit(Player(game, Options(uncapped=True, aids=[Stopwatch()], frames=2**62)).play())
